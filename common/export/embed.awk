# Turns the runtime into the array source_parts; see source.h. A part is one definition.
function finish() {
    if (text != "" && text !~ /#(include|ifndef|endif)/) printf "{\"%s\",\n%s},\n", name, text
    text = name = ""
}

BEGIN { print "#include \"export/source.h\"\nconst struct source_part source_parts[] = {" }
FNR == 1 || (blank && /^[^ ]/) { finish() }
{
    blank = $0 == ""
    comment = $0 ~ /^(\/| )\*/
    line = ""
    for (rest = $0; match(rest, /[A-Za-z0-9_]+|["\\?]/); rest = substr(rest, RSTART + RLENGTH)) {
        word = substr(rest, RSTART, RLENGTH)
        if (word ~ /^model_/) word = "@" substr(word, 7)
        word = (word ~ /^(rt|tokens)_/ ? "@" : word ~ /^(RT|TOKENS)_/ ? "$" : word ~ /^["\\?]/ ? "\\" : "") word
        if (name == "" && word ~ /^[@$]/ && !comment && !(word in seen)) name = word
        if (!comment) seen[word] = 1
        line = line substr(rest, 1, RSTART - 1) word
    }
    text = text "\"" line rest "\\n\"\n"
}
END { finish(); print "{0}};" }
