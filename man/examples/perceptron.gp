# nn-train --output step --code global --scale none --trace steps -o MODEL TABLE
# nn-predict -m MODEL --keep 1,2 TABLE | cat steps - | gnuplot -c perceptron.gp [PICTURE]
# The line of a perceptron with two inputs, after each step that moved it. At most 12 steps are
# shown. Without --scale none, the line is not in the units of the points.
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

# The edge of the shaded side.
clamp(y) = y < y_min ? y_min : y > y_max ? y_max : y
edge(x) = w1 == 0 && w2 == 0 ? (threshold < 0 ? y_min : y_max) : clamp(line_y(x))

unset grid
set samples 500
set xrange [x_min:x_max]
set yrange [y_min:y_max]
set tics font ",8" scale 0.5
set xtics (STATS_min_x, STATS_max_x) offset 0, in_terminal ? 0 : 0.5
set ytics (STATS_min_y, STATS_max_y)
set xlabel shorten(x_name, 24) font ",8" offset 0, in_terminal ? 0 : 1.3
set ylabel shorten(y_name, 24) font ",8" offset in_terminal ? 0 : 2.5, 0

# The panels share one legend, below them.
set key at screen 0.5, 0.01 center bottom vertical maxrows 1 Left reverse samplen 2
array legend[classes]
do for [k = 1:classes] { legend[k] = "class ".shorten(class_name[k], 16) }

eval start_picture
set multiplot layout (panels + across - 1) / across, across title "A perceptron learns" \
    margins 0.08, 0.98, in_terminal ? 0.18 : 0.12, in_terminal ? 0.85 : 0.88 \
    spacing 0.08, in_terminal ? 0.22 : 0.13
do for [panel = 1:panels] {
    line = $rows[move[panels > 1 ? 1 + (panel - 1) * (moves - 1) / (panels - 1) : 1]]
    w1 = real(field(line, 7))
    w2 = real(field(line, 8))
    threshold = real(field(line, 9))
    set title sprintf("epoch %s, row %s\nw %.3g %.3g, threshold %.3g", \
        field(line, 1), field(line, 2), w1, w2, threshold) font ",9" offset 0, in_terminal ? 0 : -0.5
    plot for [k = 1:classes] $points using 1:($3 == k ? $2 : NaN) with points linestyle k \
            title legend[k], \
        for [once = 1:!in_terminal] '+' using 1:(edge($1)):(w2 < 0 ? y_min : y_max) \
            with filledcurves fillcolor "#4a98d9" fillstyle transparent solid 0.2 noborder \
            title "net > 0", \
        line_y(x) linecolor "black" linewidth 2 title "net = 0"
    unset key
}
unset multiplot
