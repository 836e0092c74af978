# nn-roc --calibration PREDICTIONS | gnuplot -c calibration.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("calibration.gp")]
load here."setup.gp"

set title "Calibration, with the rows in each bin"
set xlabel "predicted probability"
set ylabel "observed rate"
set xrange [-0.05:1.05]
set yrange [-0.05:1.08]
set key top left
plot x linecolor "black" dashtype 3 title "perfect", \
    $table using 1:2 with linespoints linetype 1 linewidth 2 pointtype 7 title "model", \
    $table using 1:2:(sprintf("%.6g", $3)) with labels offset 0, 1 notitle
