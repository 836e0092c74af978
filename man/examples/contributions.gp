# nn-explain -m MODEL --per-row --top 10 TABLE | gnuplot -c contributions.gp [PICTURE]
# For the first row: the steps from the mean prediction to the prediction for this row.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("contributions.gp")]
first_target_only = 1
load here."setup.gp"

if (columns < 4 || names[4] ne "contribution") { exit error "this draws nn-explain --per-row" }
row = field($rows[1], 1)

# The line [base] has the class in the place of a value. A predicted number has none there.
class = field($rows[1], 3)
is_class = class ne "" && !strstrt($rows[1], "\tNA\t")

total = 0
bars = 0
set ytics () scale 0
set print $bars
do for [i = 1:|$rows|] {
    if (field($rows[i], 1) ne row) { break }
    name = field($rows[i], 2)
    part = real(field($rows[i], 4))
    is_column = strstrt($rows[i], "\t[base]\t") + strstrt($rows[i], "\t[other]\t") == 0
    label = is_column ? shorten(name, 16)." = ".field($rows[i], 3) : name
    set ytics add (tic(shorten(label, 26)) i)
    print sprintf("%d\t%.17g\t%.17g", i, i > 1 ? total : part, total + part)
    total = total + part
    bars = i
}
print sprintf("%d\t%.17g\t%.17g", bars + 1, total, total)
unset print
if (bars > 40) { exit error "there are too many columns to read: use nn-explain --top" }
set ytics add ("[prediction]" bars + 1)

# The first and the last line are levels, and those between them are steps.
is_level(y) = y == 1 || y == bars + 1
stats $bars using 3 nooutput
span = STATS_max > STATS_min ? STATS_max - STATS_min : 1
places = span >= 100 ? 0 : int(2 - floor(log10(span)))
figure(y, from, to) = sprintf(is_level(y) ? "%.".places."f" : "%+.".places."f", is_level(y) ? to : to - from)

set title "Reasons for the prediction of row ".row.of_target
set xlabel is_class ? "probability of the class ".shorten(class, 40) : "prediction"
eval start_picture
set xrange [STATS_min - 0.05 * span:STATS_max + 0.25 * span]
set yrange [bars + 1.6:0.4]
set grid noytics
unset key
plot $bars using (($2 + $3) / 2):1:(abs($3 - $2) / 2):(in_terminal ? 0 : 0.35):($3 > $2 ? 0xe08a3c : 0x4a98d9) \
        with boxxyerror fillstyle solid noborder fillcolor rgb variable, \
    $bars using 3:(is_level($1) ? $1 : NaN) with points linecolor "black" pointtype 7, \
    $bars using ($2 > $3 ? $2 : $3):1:(figure($1, $2, $3)) with labels left offset 1, 0
