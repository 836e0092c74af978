# For tests/shown: reads a page, in which an example is a literal block that starts with "$ ". A
# command goes on in lines that start with "> ", and the other lines are its output.
#   mode=script    prints the commands, each after one that prints MARK
#   mode=check     compares the shown output with that in the file `real`
#   mode=refresh   prints the page with that output
#
# A shown number may be off by 2 in its last decimal. In a page that has the words of LOOSE in a
# comment, it may be off by a quarter and a little more. LOW..HIGH is a range, and * is any
# word.

BEGIN {
    MARK = "@@ next command"
    LOOSE = "The figures depend on the default model"
    WIDTH = 67
    while (real != "" && (getline line <real) > 0)
        if (line == MARK)
            count++
        else if (line != "")
            output[count] = output[count] line "\n"
}

FNR == 1 { roff = FILENAME !~ /\.md$/ }
index($0, LOOSE) { loose = 1 }
/^(\.Ed|```$)/ { finish(); inside = 0 }
inside == 1 { inside = /^\$ / ? 2 : 0 }

inside && /^\$ / {
    finish()
    command = $0
    number++
    if (mode == "script")
        print "printf '\\n" MARK "\\n'"
}

inside && !/^[$>] / { shown = shown $0 "\n"; next }
inside && mode == "script" { print unescape(substr($0, 3)) }
mode == "refresh" { print }
/^(\.Bd -literal|```console)/ { inside = 1 }
END { exit wrong }

function finish(    same)
{
    if (command != "" && mode != "script") {
        same = agree(unescape(shown), output[number])
        if (mode == "refresh")
            printf "%s", same ? shown : escape(lay_out(output[number]))
        else if (!same) {
            printf "%s: %s\nshows:\n%sprints:\n%s", FILENAME, command, shown, output[number]
            wrong = 1
        }
    }
    command = shown = ""
}

function unescape(text)
{
    if (roff) {
        gsub(/\\&/, "", text)
        gsub(/\\e/, "\\", text)
    }
    return text
}

function escape(text)
{
    if (roff) {
        gsub(/\\/, "&e", text)
        text = "\n" text
        gsub(/\n\./, "\n\\\\\\&.", text)
        text = substr(text, 2)
    }
    return text
}

function agree(shown, real,    want, got, words, i)
{
    words = split(shown, want)
    if (split(real, got) != words)
        return 0
    for (i = 1; i <= words; i++)
        if (!matches(want[i], got[i]))
            return 0
    return 1
}

function is_number(word)
{
    return word ~ /^-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?$/
}

function matches(want, got,    bounds)
{
    if (want "" == got "" || want == "*")
        return 1
    if (split(want, bounds, /\.\./) == 2 && is_number(got))
        return got + 0 >= bounds[1] + 0 && got + 0 <= bounds[2] + 0
    if (mode == "refresh")
        return 0
    # In a message or a CSV line, the numbers stand between punctuation.
    while (match(want, /[(),;:]/) && (bounds[1] = RSTART) && match(got, /[(),;:]/)) {
        if (!matches(substr(want, 1, bounds[1] - 1), substr(got, 1, RSTART - 1)))
            return 0
        sub(/^[^(),;:]*./, "", want)
        sub(/^[^(),;:]*./, "", got)
    }
    return want "" == got "" || is_number(want) && is_number(got) && (want - got) ^ 2 <= slack(want) ^ 2
}

function slack(number,    parts)
{
    if (loose)
        return (number ~ /\./ ? 0.05 : 2) + (number < 0 ? -number : number) / 4
    split(number, parts, /e/)
    if (!match(parts[1], /\.[0-9][0-9]+/))
        return 0
    return 2.01 * 10 ^ (parts[2] - (RLENGTH - 1))
}

# Columns are padded as on a terminal, and a long message is folded.
function lay_out(text,    lines, line, fields, field, width, result, i, j)
{
    lines = split(text, line, "\n") - 1
    for (i = 1; i <= lines; i++)
        for (j = split(line[i], field, "\t") - 1; j > 0; j--)
            if (length(field[j]) > width[j])
                width[j] = length(field[j])
    for (i = 1; i <= lines; i++) {
        fields = split(line[i], field, "\t")
        for (j = 1; j < fields; j++)
            result = result sprintf("%-" (width[j] + 2) "s", field[j])
        result = result (line[i] ~ /^nn-[a-z]+: / ? fold(line[i]) : field[fields]) "\n"
    }
    return result
}

function fold(text)
{
    if (length(text) <= WIDTH || !match(substr(text, 1, WIDTH + 1), /.*[^ ] /))
        return text
    return substr(text, 1, RLENGTH - 1) "\n" fold("  " substr(text, RLENGTH + 1))
}
