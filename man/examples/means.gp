# gnuplot -c means.gp [PICTURE] < TABLE
# Means with their intervals. The table is that of an evaluator under --mean --ci, with a first column
# that names each configuration, as experiment.mk makes it. The first row's measure is drawn.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("means.gp")]
load here."setup.gp"

if (columns != 6 || names[2] ne "measure" || names[6] ne "high") {
    exit error "this draws the columns NAME measure value sd low high"
}
measure = field($rows[1], 2)
count = 0
set xtics ()
set print $means
do for [i = 1:|$rows|] {
    if (field($rows[i], 2) ne measure) { continue }
    count = count + 1
    set xtics add (tic(field($rows[i], 1)) count)
    print after(after($rows[i]))
}
unset print

eval start_picture
set title "Means, with their confidence intervals"
set xlabel names[1]
set ylabel measure
set xrange [0.5:count + 0.5]
set offsets 0, 0, graph 0.05, graph 0.05
set errorbars 3
unset key
plot $means using ($0 + 1):(strcol(3) eq "nan" ? NaN : $1):3:4 \
        with yerrorbars linetype 1 linewidth 2 pointtype 7, \
    $means using ($0 + 1):1 with points linetype 1 pointtype 7
