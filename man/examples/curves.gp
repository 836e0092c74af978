# For roc.gp and pr.gp: the curves of nn-roc --curve as the blocks of $curves, with their names.
# Under --by or --by-file a first column names the group, and the others move up by `shift`.
shift = columns - 7
if (shift < 0 || shift > 1 || (has_header && names[1 + shift] ne "fpr")) {
    exit error "this draws the table of nn-roc --curve"
}

curves = 0
one_class = 1
array curve_group[|$rows|]
array curve_class[|$rows|]
set print $curves
do for [i = 1:|$rows|] {
    if (i == 1 || strstrt($rows[i], "inf\t1\t0\t0\t")) {
        if (curves) { print ""; print "" }
        curves = curves + 1
        curve_group[curves] = shift ? field($rows[i], 1) : ""
        curve_class[curves] = field($rows[i], columns)
        one_class = one_class && curve_class[curves] eq curve_class[1]
    }
    print $rows[i]
}
unset print

# The script's height(y, y_before) gives each strip. The area is that of the curve as drawn, so
# --thin can change its last digit.
array area[curves]
do for [i = 1:curves] {
    x_before = y_before = 0
    stats $curves index i - 1 using (x = column(x_at + shift), y = column(y_at + shift), \
        strip = (x - x_before) * height(y, y_before), x_before = x, y_before = y, \
        strip == strip ? strip : -1) nooutput
    area[i] = STATS_min < 0 ? "no area" : sprintf("%s %.3f", area_name, STATS_sum)
}
curve_name(i) = !shift ? curve_class[i] : curve_group[i].(one_class ? "" : ", ".curve_class[i])
legend(i) = curve_name(i)." (".area[i].")"

set xrange [-0.01:1.01]
set yrange [-0.01:1.01]
eval make_square
set key Left reverse
if (curves > 12) { set key outside right top font ",8" }
