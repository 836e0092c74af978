# nn-roc --curve --thin 500 PREDICTIONS | gnuplot -c roc.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("roc.gp")]
load here."setup.gp"
load here."curves.gp"

set title "ROC curve"
set xlabel "false-positive rate"
set ylabel "true-positive rate"
plot for [i = 1:curves] $table index i - 1 using 1:2 with lines \
        linewidth 2 dashtype 1 + (i - 1) / 8 title curve_class[i], \
    x linecolor "black" dashtype 3 title "chance"
