# What the other scripts share. Each reads a table on stdin, and draws the .png or .svg file that is
# its argument, or with none draws in the terminal:
#
#     nn-roc --curve predictions | gnuplot -c roc.gp roc.png

drawn_as = strlen(picture) > 4 ? picture[strlen(picture) - 3:*] : picture
if (drawn_as eq ".png") { set terminal pngcairo noenhanced size 800, 640 }
if (drawn_as eq ".svg") { set terminal svg noenhanced size 800, 640 background "white" }
if (drawn_as eq "") { set terminal dumb noenhanced size 100, 36 }
if (drawn_as ne "" && drawn_as ne ".png" && drawn_as ne ".svg") {
    exit error "the picture must be a .png or an .svg"
}
if (drawn_as ne "") { set output picture; set grid }

# The table is kept as the lines of $table, and field() cuts a label from one. A label is never
# evaluated, so quotes, backquotes and underscores in it stay as they are.
set print $table
print system("cat")
unset print
if (|$table| < 2) { exit error "there is no table on stdin" }
set datafile separator tab

after(text) = text[strstrt(text."\t", "\t") + 1:*]
before(text) = text[1:strstrt(text."\t", "\t") - 1]
undouble(text) = strstrt(text, '""') ? text[1:strstrt(text, '""')].undouble(text[strstrt(text, '""') + 2:*]) : text
unquote(text) = text[1:1] eq '"' ? undouble(text[2:strlen(text) - 1]) : text
field(text, n) = n > 1 ? field(after(text), n - 1) : unquote(trim(before(text)))
