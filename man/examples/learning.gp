# cat LOG | gnuplot -c learning.gp [PICTURE]
# The loss after each epoch, from the file of nn-train --log.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("learning.gp")]
load here."setup.gp"

if (columns < 3 || (has_header && names[1] ne "epoch")) { exit error "this draws nn-train --log" }
stats $rows using (strcol(3) ne "nan") nooutput
validated = STATS_max > 0

eval start_picture
set title "Learning curve"
set xlabel "epoch"
set ylabel "loss"
set xrange [0:*]
set yrange [0:*]
plot for [i = 2:2 + validated] $rows using 1:i with linespoints linewidth 2 \
    pointtype |$rows| > 20 ? -1 : 7 title word("training validation", i - 1)
