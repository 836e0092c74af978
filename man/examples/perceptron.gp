# nn-train --output step --code global --scale none --trace steps -o MODEL TABLE
# nn-predict -m MODEL --keep 1,2 TABLE | cat steps - | gnuplot -c perceptron.gp [PICTURE]
# The line of a perceptron with two inputs, after each step that moved it; of many steps, a dozen.
# It fires on the shaded side. Without --scale none, the line is not in the units of the points.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("perceptron.gp")]
load here."setup.gp"

if (columns != 9 || names[9] ne "threshold" || !second) {
    exit error "this draws the --trace of a perceptron with two inputs, and then nn-predict's table"
}
start = second
by_class = 1
load here."points.gp"

moves = 0
array move[|$rows|]
do for [i = 1:|$rows|] {
    if (field($rows[i], 3) ne "1") { exit error "this draws one neuron: use --code global" }
    if (field($rows[i], 5) + 0 != field($rows[i], 6) + 0 || (i == |$rows| && !moves)) {
        moves = moves + 1
        move[moves] = i
    }
}
panels = in_terminal ? 4 : 12
panels = moves < panels ? moves : panels
across = ceil(sqrt(panels))

# w1 x + w2 y = threshold. A line that is upright is drawn as one that is nearly so.
line_y(x) = (threshold - w1 * x) / (w2 != 0 ? w2 : w1 != 0 ? 1e-4 * abs(w1) : NaN)
clamp(y) = y < y_min ? y_min : y > y_max ? y_max : y
edge(x) = w1 == 0 && w2 == 0 ? (threshold < 0 ? y_min : y_max) : clamp(line_y(x))

unset grid
unset key
set clip two
set samples 500
set xrange [x_min:x_max]
set yrange [y_min:y_max]
set tics font ",8" scale 0.5
set xtics (STATS_min_x, STATS_max_x) offset 0, in_terminal ? 0 : 0.5
set ytics (STATS_min_y, STATS_max_y)
set lmargin 4
set rmargin 1
set bmargin 1.5
eval start_picture
set multiplot layout (panels + across - 1) / across, across title "A perceptron learns"
do for [panel = 1:panels] {
    line = $rows[move[panels > 1 ? 1 + (panel - 1) * (moves - 1) / (panels - 1) : 1]]
    w1 = real(field(line, 7))
    w2 = real(field(line, 8))
    threshold = real(field(line, 9))
    set title sprintf("epoch %s, row %s\nw %.3g %.3g, threshold %.3g", \
        field(line, 1), field(line, 2), w1, w2, threshold) font ",9" offset 0, in_terminal ? 0 : -0.5
    plot for [k = 1:classes] $points using 1:($3 == k ? $2 : NaN) with points linestyle k, \
        for [once = 1:!in_terminal] '+' using 1:(edge($1)):(w2 < 0 ? y_min : y_max) \
            with filledcurves fillcolor "#4a98d9" fillstyle transparent solid 0.2 noborder, \
        line_y(x) linecolor "black" linewidth 2
}
unset multiplot
