# nn-confusion PREDICTIONS | gnuplot -c confusion.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("confusion.gp")]
load here."setup.gp"

classes = |$table| - 1
set xtics () rotate by 45 right scale 0
set ytics () scale 0
set print $cells
do for [row = 1:classes] {
    set xtics add (field($table[row + 1], 1) row)
    set ytics add (field($table[row + 1], 1) row)
    do for [column = 1:classes] {
        print sprintf("%d\t%d\t%s", column, row, field($table[row + 1], column + 1))
    }
}
unset print

unset grid
unset key
set title "Confusion matrix"
set xlabel "prediction"
set ylabel "truth"
set xrange [0.5:classes + 0.5]
set yrange [classes + 0.5:0.5]
set palette defined (0 "white", 1 "#4a98d9")
if (drawn_as eq "") {
    plot $cells using 1:2:(sprintf("%.6g", $3)) with labels
} else {
    plot $cells using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid noborder fillcolor palette, \
        $cells using 1:2:($3 > 0 ? sprintf("%.6g", $3) : "") with labels
}
