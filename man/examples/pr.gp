# nn-roc --curve --thin 500 PREDICTIONS | gnuplot -c pr.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("pr.gp")]
load here."setup.gp"
load here."curves.gp"

set title "Precision and recall"
set xlabel "recall"
set ylabel "precision"
plot for [i = 1:curves] $table index i - 1 using 2:4 with fsteps \
    linewidth 2 dashtype 1 + (i - 1) / 8 title curve_class[i]
