# What the other scripts share. Each reads a table on stdin, and draws the .png, .svg or .pdf file
# that is its argument. With no argument it draws in the terminal. If black shapes cover a
# picture, install a font for the letters of its labels.
#
#     nn-roc --curve predictions | gnuplot -c roc.gp roc.png

# Lines are cut as bytes, since a table need not be valid UTF-8.
in_utf8 = GPVAL_ENCODING eq "utf8"
if (in_utf8) { set encoding iso_8859_1 }
drawn_as = strlen(picture) > 4 ? picture[strlen(picture) - 3:*] : picture
in_terminal = drawn_as eq ""
if (drawn_as eq ".png") { set terminal pngcairo noenhanced size 800, 640 }
if (drawn_as eq ".svg") { set terminal svg noenhanced size 800, 640 background "white" }
if (drawn_as eq ".pdf") { set terminal pdfcairo noenhanced size 6in, 4.8in }
if (in_terminal) { set terminal dumb noenhanced size 79, 32 }
if (!in_terminal && drawn_as ne ".png" && drawn_as ne ".svg" && drawn_as ne ".pdf") {
    exit error "the picture's name must end in .png, .svg or .pdf"
}

# gnuplot joins the lines between two quotation marks. So ' " and \ travel as the bytes 1, 2 and 3,
# and field() puts them back. The table's own control bytes become "?".
read_piece = 'export LC_ALL=C; dd bs=500k count=1 2>/dev/null | tr "\r" "\n" | ' . \
    'tr "\001-\010\013-\037\177" "[?*]" | tr "\047\042\134" "\001\002\003"; echo'

# Labels are cut from the lines by these functions and never evaluated, so all their characters stay
# text.
after(text) = text[strstrt(text."\t", "\t") + 1:*]
before(text) = text[1:strstrt(text."\t", "\t") - 1]
replace(text, old, new) = !strstrt(text, old) ? text : \
    text[1:strstrt(text, old) - 1].new.replace(text[strstrt(text, old) + strlen(old):*], old, new)
unquote(text) = text[1:1] eq "\002" ? replace(text[2:strlen(text) - 1], "\002\002", "\002") : text
restore(text) = replace(replace(replace(text, "\001", "'"), "\002", '"'), "\003", '\')
field(text, n) = n > 1 ? field(after(text), n - 1) : restore(unquote(before(text)))

# Text is never shortened inside a character of UTF-8, whose later bytes are from 128 to 191.
later_bytes = ""
do for [byte = 128:191] { later_bytes = later_bytes.sprintf("%c", byte) }
cut(text, n) = n > 0 && strstrt(later_bytes, text[n + 1:n + 1]) ? cut(text, n - 1) : text[1:n]
shorten(text, most) = strlen(text) > most ? cut(text, most - 3)."..." : text

# A tic's label is a format, in which % has a meaning.
tic(text) = replace(shorten(text, 36), "%", "%%")
count_of(text, letters) = sum [at = 1:strlen(text)] (strstrt(letters, text[at:at]) > 0)
is_number(text) = text eq "nan" || text eq "NA" || (count_of(text, "0123456789") > 0 && \
    count_of(text, "0123456789.e+-") == strlen(text) && \
    strstrt(text[2:*], "-") == strstrt(text, "e-"))

# system() cuts its output at a megabyte, so stdin is read in pieces.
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
if (columns < 2) { exit error "the table on stdin needs two columns or more, with tabs between them" }
has_header = line[1:1] eq "#" || !is_number(field(line, 2))
line = line[1:1] eq "#" ? line[2:*] : line
array names[columns]
do for [i = 1:columns] {
    names[i] = has_header ? field(line, 1) : sprintf("column %d", i)
    line = after(line)
}

# For several targets, nn-explain prints a last column "target". A script that sets
# first_target_only gets the rows of the first target, and of_target for its title.
has_targets = exists("first_target_only") && names[columns] eq "target" && |$input| > 1
target = has_targets ? field($input[2], columns) : ""
of_target = has_targets ? ", for ".shorten(target, 24) : ""

# $rows gets the rows, up to the header of a second table, which starts at $input[second].
second = 0
set print $rows
do for [i = 1 + has_header:|$input|] {
    line = $input[i]
    if (line[1:1] eq "#" && $input[i] ne $input[1]) { second = i; break }
    if (has_targets && field(line, columns) ne target) { continue }
    if (strlen(line) > 0 && line[1:1] ne "#") { print line }
}
unset print
columns = columns - has_targets
if (|$rows| < 1) { exit error "the table on stdin has no rows" }

if (!in_terminal) { set grid linetype 1 linecolor "#e0e0e0" }

# For two axes of one scale. A terminal has too few lines to spare.
make_square = in_terminal ? "" : "set size square"

# A script says "eval start_picture" once it has checked its table, so that an error leaves the old
# picture. Without the ./, gnuplot would run a name that starts with |.
path = picture[1:1] eq "/" ? picture : "./".picture
start_picture = (in_utf8 ? "set encoding utf8; " : "").(in_terminal ? "" : "set output path")
