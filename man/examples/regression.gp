# nn-predict -m MODEL TABLE | gnuplot -c regression.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("regression.gp")]
load here."setup.gp"

stats $rows using (strcol(1) ne "NA" && is_number(strcol(1)) && is_number(strcol(2))) nooutput
if (STATS_max == 0) { exit error "no row has a number for both its truth and its prediction" }

eval start_picture
set title "Predicted against true values"
set xlabel "truth"
set ylabel "prediction"
set key top left
# Room for the last number on the axis, which is long for prices.
set rmargin 5
plot $rows using 1:2 with points pointtype 6 notitle, \
    x linecolor "black" dashtype 2 title "perfect"
