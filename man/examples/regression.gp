# nn-predict -m MODEL TABLE | gnuplot -c regression.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("regression.gp")]
load here."setup.gp"

stats $rows using (strcol(1) ne "NA" && is_number(strcol(1)) && is_number(strcol(2))) nooutput
if (STATS_max == 0) { exit error "no row has a number for both its truth and its prediction" }

# Both axes get one range, so that a perfect prediction lies on the diagonal.
stats $rows using ($1 < $2 ? $1 : $2) nooutput
low = STATS_min
stats $rows using ($1 > $2 ? $1 : $2) nooutput
high = STATS_max
margin = high > low ? (high - low) / 25 : 1
set xrange [low - margin:high + margin]
set yrange [low - margin:high + margin]
eval make_square

eval start_picture
set title "Predicted against true values"
set xlabel "truth"
set ylabel "prediction"
set key top left Left reverse
# Long numbers, such as prices, would run into each other.
if (!in_terminal && high - low >= 1e5) { set xtics rotate by 45 right }
plot $rows using 1:2 with points pointtype 6 notitle, \
    x linecolor "black" dashtype 2 title "perfect"
