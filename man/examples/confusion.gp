# nn-confusion PREDICTIONS | gnuplot -c confusion.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("confusion.gp")]
load here."setup.gp"

classes = columns - 1
if (!strstrt(names[1], 'truth\') || |$rows| != classes) {
    exit error "this draws one square matrix: use nn-confusion without --long and --by"
}
percent = names[1] ne 'truth\prediction'

# Of many classes only some are named, and the cells are too small for numbers.
max_named = in_terminal ? 10 : 40
stride = (classes + max_named - 1) / max_named
set xtics () scale 0
set ytics () scale 0
if (!in_terminal) { set xtics rotate by classes > 15 ? 90 : 45 right }
if (classes > 20) { set tics font ",8" }
set print $cells
do for [i = 1:classes] {
    print after($rows[i])
    if ((i - 1) % stride == 0) {
        set xtics add (tic(names[i + 1]) i - 1)
        set ytics add (tic(names[i + 1]) i - 1)
    }
}
unset print

stats $cells matrix using ($3 > 0 ? $3 : 0) nooutput
largest = STATS_max > 0 ? STATS_max : 1
figure(x) = !(x > 0) ? "" : sprintf(x == floor(x) || x >= 9.95 && classes > 8 ? "%.0f" : "%.1f", x)
letters = classes * (strlen(figure(largest)) > 3 ? strlen(figure(largest)) : 3)
numbered = letters <= (in_terminal ? 44 : 80)
size = letters > 45 ? 7 : letters > 30 ? 9 : 12

unset grid
unset key
eval make_square
eval start_picture
set title percent ? "Confusion matrix, in percent" : "Confusion matrix"
set xlabel "prediction"
set ylabel "truth"
set xrange [-0.5:classes - 0.5]
set yrange [classes - 0.5:-0.5]
set cbrange [0:largest]
if (numbered) {
    set palette defined (0 "white", 1 "#4a98d9")
} else {
    set palette defined (0 "white", 0.001 "#9cc7ec", 0.2 "#4a98d9", 1 "#08244d")
}
if (in_terminal) {
    plot $cells matrix using 1:2:(numbered ? figure($3) : $3 > largest / 2 ? "#" : $3 > 0 ? "." : "") \
        with labels
} else {
    plot $cells matrix using 1:($3 > 0 ? $2 : NaN):(0.5):(0.5):3 \
            with boxxyerror fillstyle solid noborder fillcolor palette, \
        for [once = 1:numbered] $cells matrix using 1:2:(figure($3)) with labels font ",".size
}
