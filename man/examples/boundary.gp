# { nn-explain -m MODEL --effect X,Y TABLE; nn-predict -m MODEL --keep X,Y TABLE; } |
#     gnuplot -c boundary.gp [PICTURE]
# What the model predicts over two numeric columns, with the rows of the table on top.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("boundary.gp")]
load here."setup.gp"

if (columns < 3 || names[3] ne "prediction" || !second) {
    exit error "this draws nn-explain --effect for two columns, and then nn-predict's table"
}
if (!is_number(field($rows[1], 1)) || !is_number(field($rows[1], 2))) {
    exit error "both columns must be numbers"
}
start = second
by_class = columns > 3
load here."points.gp"
if (x_name eq names[2] && y_name eq names[1]) { exit error "give both commands X,Y in one order" }

# A class that no point has is 0, and stays white.
set print $grid
do for [i = 1:|$rows|] {
    answer = by_class ? "".class_of(field($rows[i], 3)) : field($rows[i], 3)
    print field($rows[i], 1)."\t".field($rows[i], 2)."\t".answer
}
unset print
stats $grid using 1:2 name "GRID" nooutput
stats $grid using ($1 == GRID_min_x) name "FIRST" nooutput
half_x = (GRID_max_x - GRID_min_x) / (|$rows| / FIRST_sum - 1) / 2
half_y = (GRID_max_y - GRID_min_y) / (FIRST_sum - 1) / 2

unset grid
eval start_picture
set title by_class ? "Decision boundary" : "Mean prediction"
set xlabel names[1]
set ylabel names[2]
set xrange [GRID_min_x - half_x:GRID_max_x + half_x]
set yrange [GRID_min_y - half_y:GRID_max_y + half_y]
set palette defined (0 "white", 1 "#4a98d9")
set key outside right top Left reverse
if (in_terminal) {
    shade(k) = by_class ? word(". : - , ~ =", 1 + (int(k) + 5) % 6) : ""
    plot $grid using 1:2:(shade($3)) with labels notitle, \
        for [k = 1:classes] $points using 1:($3 == k ? $2 : NaN) with points linestyle k title class_name[k]
} else { if (by_class) {
    plot for [k = 1:classes] $grid using 1:($3 == k ? $2 : NaN):(half_x):(half_y) with boxxyerror \
            linetype k fillstyle solid 0.2 noborder notitle, \
        for [k = 1:classes] $points using 1:($3 == k ? $2 : NaN) with points linestyle k title class_name[k]
} else {
    plot $grid using 1:2:(half_x):(half_y):3 with boxxyerror fillstyle solid noborder fillcolor palette notitle, \
        $points using 1:2 with points linecolor "black" pointtype 6 pointsize 0.6 notitle
} }
