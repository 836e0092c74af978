# nn-predict -m MODEL --layer 1 TABLE | gnuplot -c hidden.gp [PICTURE [W1 W2 THRESHOLD]]
# Where a hidden layer of two neurons puts the rows. With the output neuron's weights and threshold,
# it also draws the line W1 h:1 + W2 h:2 = THRESHOLD. A PICTURE of '' is the terminal.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("hidden.gp")]
load here."setup.gp"

if (columns != 4 || names[3] ne "h:1") { exit error "this draws nn-predict --layer, for two neurons" }
has_line = ARGC > 1
if (has_line && (ARGC != 4 || !is_number(ARG2) || !is_number(ARG3) || !is_number(ARG4))) {
    exit error "the line needs three numbers: W1 W2 THRESHOLD"
}
w1 = w2 = threshold = 0
if (has_line) { w1 = real(ARG2); w2 = real(ARG3); threshold = real(ARG4) }
start = 1
by_class = 1
load here."points.gp"

eval start_picture
set title "The rows as the hidden layer sees them"
set xlabel x_name
set ylabel y_name
set xrange [x_min:x_max]
set yrange [y_min:y_max]
set key outside right top Left reverse
plot for [k = 1:classes] $points using 1:($3 == k ? $2 : NaN) \
        with points linestyle k title "class ".class_name[k], \
    for [once = 1:has_line] line_y(x) linecolor "black" linewidth 2 \
        title sprintf("%g h:1 %s %g h:2 = %g", w1, w2 < 0 ? "-" : "+", abs(w2), threshold)
