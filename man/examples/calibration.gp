# nn-roc --calibration PREDICTIONS | gnuplot -c calibration.gp [PICTURE]
# How often the model was right, against how sure it was. A bar is a 95% interval, and the number
# beside it counts the rows in that bin.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("calibration.gp")]
load here."setup.gp"

if (columns != 3) { exit error "this draws nn-roc --calibration, for one model" }

# Wilson's interval for a rate p among n rows. `side` is -1 for the low end and 1 for the high end.
z = 1.96
wilson(p, n, side) = (p + z**2 / (2 * n) + side * z * sqrt(p * (1 - p) / n + (z / (2 * n))**2)) / \
    (1 + z**2 / n)

eval make_square
eval start_picture
set title "Calibration, with 95% intervals and row counts"
set xlabel "predicted probability"
set ylabel "observed rate"
set xrange [-0.06:1.06]
set yrange [-0.06:1.06]
set key bottom right Left reverse
plot x linecolor "black" dashtype 3 title "perfect", \
    $rows using 1:2 with lines linetype 1 notitle, \
    $rows using 1:2:(wilson($2, $3, -1)):(wilson($2, $3, 1)) \
        with yerrorbars linetype 1 linewidth 2 pointtype 7 title "model", \
    $rows using 1:(wilson($2, $3, 1)):(strcol(3)) with labels offset 0, 0.7 notitle
