# For the scripts that show rows as points. It takes nn-predict's table from the lines of $input after
# `start`: the truth is first, and the last two columns are the place. $points gets x, y and the
# number of the class, which is added to class_name[1:classes] if it is new.
max_classes = 24
if (!exists("classes")) { classes = 0; array class_name[max_classes] }
class_of(label) = classes ? int(sum [k = 1:classes] (class_name[k] eq label ? k : 0)) : 0

width = int(count_of($input[start], "\t")) + 1
if (width < 4 || !strstrt($input[start], "truth\t")) {
    exit error "the points are the table of nn-predict, with their place in its last two columns"
}
x_name = field($input[start], width - 1)
y_name = field($input[start], width)
set print $points
do for [i = start + 1:|$input|] {
    line = $input[i]
    if (strlen(line) == 0 || line[1:1] eq "#") { continue }
    label = by_class ? field(line, 1) : "rows"
    if (!class_of(label)) {
        if (classes == max_classes) { exit error "there are too many classes to tell apart" }
        classes = classes + 1
        class_name[classes] = label
    }
    print sprintf("%s\t%s\t%d", field(line, width - 1), field(line, width), class_of(label))
}
unset print

# Each class has a colour and a shape. The ranges leave a margin around the points.
do for [k = 1:max_classes] {
    set style line k linetype k pointtype int(word("7 9 5 13 11", 1 + (k - 1) % 5)) \
        pointsize |$points| > 20 ? 0.8 : 2
}
stats $points using 1:2 nooutput
margin(low, high) = high > low ? (high - low) * (|$points| > 20 ? 0.05 : 0.4) : 1
x_min = STATS_min_x - margin(STATS_min_x, STATS_max_x)
x_max = STATS_max_x + margin(STATS_min_x, STATS_max_x)
y_min = STATS_min_y - margin(STATS_min_y, STATS_max_y)
y_max = STATS_max_y + margin(STATS_min_y, STATS_max_y)

# The line w1 x + w2 y = threshold of a neuron. A vertical line is drawn as one that is nearly so.
line_y(x) = (threshold - w1 * x) / (w2 != 0 ? w2 : w1 != 0 ? 1e-4 * abs(w1) : NaN)
set clip two
