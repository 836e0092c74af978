# For roc.gp and pr.gp: the class of each curve in the output of nn-roc --curve.
curves = 0
array curve_class[|$table|]
do for [i = 2:|$table|] {
    if (i == 2 || (strlen($table[i]) > 1 && strlen($table[i - 1]) <= 1)) {
        curves = curves + 1
        curve_class[curves] = field($table[i], 7)
    }
}
set xrange [-0.01:1.01]
set yrange [-0.01:1.01]
set key outside right top Left reverse
