# cat LOG | gnuplot -c learning.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("learning.gp")]
load here."setup.gp"

set title "Learning curve"
set xlabel "epoch"
set ylabel "loss"
set yrange [0:*]
plot $table using 1:2 with lines linewidth 2 title "training", \
    $table using 1:3 with lines linewidth 2 title "validation"
