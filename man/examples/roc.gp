# nn-roc --curve --thin 500 [--by-file] PREDICTIONS... | gnuplot -c roc.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("roc.gp")]
load here."setup.gp"

x_at = 1
y_at = 2
area_name = "AUC"
height(y, y_before) = (y + y_before) / 2
set key bottom right
load here."curves.gp"

eval start_picture
set title "ROC curve"
set xlabel "false-positive rate"
set ylabel "true-positive rate"
plot for [i = 1:curves] $curves index i - 1 using x_at + shift:y_at + shift with lines \
        linewidth 2 dashtype 1 + (i - 1) / 8 title legend(i), \
    [t = 0:1] '+' using (t):(t) with lines linecolor "black" dashtype 3 title "chance"
