# nn-explain -m MODEL TABLE | gnuplot -c importance.gp [PICTURE]
# The columns that matter most, with their intervals.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("importance.gp")]
first_target_only = 1
load here."setup.gp"

if (columns != 4 || names[2] ne "importance") { exit error "this draws the table of nn-explain" }
max_bars = in_terminal ? 12 : 25
bars = |$rows| < max_bars ? |$rows| : max_bars
set ytics () scale 0
do for [i = 1:bars] { set ytics add (tic(field($rows[i], 1)) i - 1) }

eval start_picture
set title "Importance".of_target.(bars < |$rows| ? sprintf(": the first %d of %d columns", bars, |$rows|) : "")
set xlabel "rise of the loss when the column is shuffled"
set yrange [bars - 0.4:-0.6]
set grid noytics
set yzeroaxis linetype -1
unset key
plot for [once = 1:!in_terminal] $rows every ::0::bars - 1 using ($2 / 2):0:(abs($2) / 2):(0.35) \
        with boxxyerror fillstyle solid noborder fillcolor "#9cc7ec", \
    $rows every ::0::bars - 1 using 2:0:3:4 with xerrorbars linecolor "black" pointtype 7 pointsize 0.6
