# What the other scripts share. Each reads a table on stdin, and draws the .png or .svg file that is
# its argument, or with none draws in the terminal:
#
#     nn-roc --curve predictions | gnuplot -c roc.gp roc.png

drawn_as = strlen(picture) > 4 ? picture[strlen(picture) - 3:*] : picture
in_terminal = drawn_as eq ""
if (drawn_as eq ".png") { set terminal pngcairo noenhanced size 800, 640 }
if (drawn_as eq ".svg") { set terminal svg noenhanced size 800, 640 background "white" }
if (in_terminal) { set terminal dumb noenhanced size 79, 32 }
if (!in_terminal && drawn_as ne ".png" && drawn_as ne ".svg") {
    exit error "the picture must be a .png or an .svg"
}

# Labels are cut from the lines by these functions and never evaluated, so quotes, backquotes and
# underscores stay as they are. A tic's label is a format, and must go through tic().
after(text) = text[strstrt(text."\t", "\t") + 1:*]
before(text) = text[1:strstrt(text."\t", "\t") - 1]
replace(text, old, new) = !strstrt(text, old) ? text : \
    text[1:strstrt(text, old) - 1].new.replace(text[strstrt(text, old) + strlen(old):*], old, new)
unquote(text) = text[1:1] eq '"' ? replace(text[2:strlen(text) - 1], '""', '"') : text
field(text, n) = n > 1 ? field(after(text), n - 1) : unquote(before(text))
tic(text) = replace(text, "%", "%%")
count_of(text, letters) = sum [at = 1:strlen(text)] (strstrt(letters, text[at:at]) > 0)
is_number(text) = text eq "nan" || text eq "NA" || (count_of(text, "0123456789") > 0 && \
    count_of(text, "0123456789.e+-") == strlen(text) && \
    strstrt(text[2:*], "-") == strstrt(text, "e-"))

# system() cuts its output at a megabyte, so stdin is read in pieces. Control bytes become "?".
read_piece = 'export LC_ALL=C; dd bs=500k count=1 2>/dev/null | ' . \
    'tr "\r" "\n" | tr "\001-\010\013-\037\177" "[?*]"; echo'
text = ""
piece = system(read_piece)
while (piece ne "") { text = text.piece; piece = system(read_piece) }
set print $input
print text
unset print
if (|$input| < 1 || strlen($input[1]) == 0) { exit error "there is no table on stdin" }
set datafile separator tab

# names[1:columns] is the header, or "column 1" and so on if there is none.
line = $input[1]
columns = int(count_of(line, "\t")) + 1
if (columns < 2) { exit error "the table on stdin needs two columns or more, parted by tabs" }
has_header = line[1:1] eq "#" || !is_number(field(line, 2))
line = line[1:1] eq "#" ? line[2:*] : line
array names[columns]
do for [i = 1:columns] {
    names[i] = has_header ? field(line, 1) : sprintf("column %d", i)
    line = after(line)
}

# $rows gets the rows, up to the header of a second table, which starts at $input[second].
second = 0
set print $rows
do for [i = 1 + has_header:|$input|] {
    line = $input[i]
    if (line[1:1] eq "#" && $input[i] ne $input[1]) { second = i; break }
    if (strlen(line) > 0 && line[1:1] ne "#") { print line }
}
unset print
if (|$rows| < 1) { exit error "the table on stdin has no rows" }

if (!in_terminal) { set grid }

# A script says "eval start_picture" once it has checked its table, so that an error leaves the old
# picture. Without the ./, gnuplot would run a name that starts with |.
start_picture = in_terminal ? "" : 'set output picture[1:1] eq "/" ? picture : "./".picture'
