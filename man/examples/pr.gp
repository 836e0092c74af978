# nn-roc --curve --thin 500 [--by-file] PREDICTIONS... | gnuplot -c pr.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("pr.gp")]
load here."setup.gp"

x_at = 2
y_at = 4
area_name = "AP"
height(y, y_before) = y
set key bottom left
load here."curves.gp"

eval start_picture
set title "Precision and recall"
set xlabel "recall"
set ylabel "precision"
plot for [i = 1:curves] $curves index i - 1 using x_at + shift:y_at + shift with fsteps \
    linewidth 2 dashtype 1 + (i - 1) / 8 title legend(i)
