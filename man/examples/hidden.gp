# nn-predict -m MODEL --layer 1 TABLE | gnuplot -c hidden.gp [PICTURE]
# Where a hidden layer of two neurons puts the rows. For XOR, a line can now part the classes.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("hidden.gp")]
load here."setup.gp"

if (columns != 4 || names[3] ne "h:1") { exit error "this draws nn-predict --layer, for two neurons" }
start = 1
by_class = 1
load here."points.gp"

eval start_picture
set title "The rows as the hidden layer sees them"
set xlabel x_name
set ylabel y_name
set key outside right top Left reverse title "truth"
plot [x_min:x_max] [y_min:y_max] for [k = 1:classes] $points using 1:($3 == k ? $2 : NaN) \
    with points linestyle k title class_name[k]
