# nn-roc --calibration PREDICTIONS | gnuplot -c calibration.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("calibration.gp")]
load here."setup.gp"

if (columns != 3) { exit error "this draws nn-roc --calibration, for one model" }
eval start_picture
set title "Calibration, with the rows in each bin"
set xlabel "predicted probability"
set ylabel "observed rate"
set xrange [-0.05:1.05]
set yrange [-0.05:1.08]
set key top left
plot x linecolor "black" dashtype 3 title "perfect", \
    $rows using 1:2 with linespoints linetype 1 linewidth 2 pointtype 7 title "model", \
    $rows using 1:2:(strcol(3)) with labels offset 0, 1 notitle
