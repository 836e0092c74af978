# nn-explain -m MODEL --effect COL TABLE | gnuplot -c effect.gp [PICTURE]
# The mean prediction as one column varies: the predicted number, or the score of each class.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("effect.gp")]
first_target_only = 1
load here."setup.gp"

if (names[2] ne "prediction") { exit error "this draws nn-explain --effect, for one column" }
numeric = (sum [i = 1:|$rows|] is_number(before($rows[i]))) == |$rows|
if (!numeric) {
    stride = (|$rows| + 24) / 25
    set xtics () rotate by 45 right
    do for [i = 1:|$rows|:stride] { set xtics add (tic(field($rows[i], 1)) i - 1) }
    set pointsize 2
    set xrange [-0.5:|$rows| - 0.5]
}

eval start_picture
set title "The effect of ".names[1].of_target
set xlabel names[1]
set ylabel columns > 2 ? "mean score" : "mean prediction"
set autoscale yfix
set offsets 0, 0, graph 0.05, graph 0.05
set key outside right top Left reverse
if (columns == 2) { unset key }
if (numeric) { set style data lines } else { set style data points }
plot for [i = (columns > 2 ? 3 : 2):columns] $rows using (numeric ? $1 : $0):i \
    linewidth 2 title names[i]
