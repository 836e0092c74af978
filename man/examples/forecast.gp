# nn-predict --quantile 0.1,0.9 --select TIME,SERIES,truth,prediction,q:0.1,q:0.9 LAGGED FUTURE |
#     gnuplot -c forecast.gp [PICTURE]
# nn-train --cv 4 --forward --interval 0.8 --keep TIME,SERIES LAGGED | gnuplot -c forecast.gp
# The recent history, the forecast and its band, with a panel for each of the first series. SERIES
# and the band may be left out. The forecast is the rows after a series' last truth. If there are
# none, as in a back-test, all predictions are drawn.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("forecast.gp")]
load here."setup.gp"

# The time and the series stand before the truth, or in a back-test before the fold.
truth = sum [i = 1:columns - 1] (names[i] eq "truth" && names[i + 1] eq "prediction" ? i : 0)
is_backtest = truth == 1 && names[columns] eq "fold"
has_band = columns >= truth + 3 && (!is_backtest || names[3] eq "low" || names[3][1:2] eq "q:")
high = !has_band ? truth + 1 : is_backtest ? 4 : columns
when = is_backtest ? high + 1 : 1
last_key = is_backtest ? columns - 1 : truth - 1
if (truth < 1 || truth > columns - 1 || last_key < when) {
    exit error "this draws the columns TIME [SERIES] truth prediction [LOW HIGH]"
}

# The times are numbers, or dates such as 2024-03-09T14:05. Any others are drawn in their order.
digits(text, at, count) = count_of(text[at:at + count - 1], "0123456789") == count
is_date(text) = digits(text, 1, 4) && text[5:5] eq "-" && digits(text, 6, 2)
part(text, at, otherwise) = digits(text, at, 2) ? text[at:at + 1] : otherwise
seconds(text) = strptime("%Y-%m-%d %H:%M:%S", text[1:7]."-".part(text, 9, "01")." ". \
    part(text, 12, "00").":".part(text, 15, "00").":".part(text, 18, "00"))
dates = numbers = 1

# Each line of $points is: panel, count, time, truth, prediction, low, high.
most = in_terminal ? 2 : 4
array key[most]
array count[most]
panels = left_out = 0
number(line, n) = field(line, n) ne "NA" && is_number(field(line, n)) ? field(line, n) : "NaN"
set print $points
do for [i = 1:|$rows|] {
    line = $rows[i]
    name = ""
    do for [n = when + 1:last_key] { name = name.(n > when + 1 ? ", " : "").names[n]." ".field(line, n) }
    panel = sum [p = 1:panels] (key[p] eq name ? p : 0)
    if (!panel && panels == most) { left_out = 1; continue }
    if (!panel) { panel = panels = panels + 1; key[panel] = name; count[panel] = 0 }
    count[panel] = count[panel] + 1
    time = field(line, when)
    dates = dates && is_date(time)
    numbers = numbers && number(line, when) ne "NaN"
    print sprintf("%d\t%d\t%s\t%s\t%s\t%s\t%s", panel, count[panel], \
        dates ? sprintf("%.0f", seconds(time)) : numbers ? time : "0", number(line, truth), \
        number(line, truth + 1), number(line, has_band ? truth + 2 : high), number(line, high))
}
unset print
at = dates || numbers ? 3 : 2

# A forecast is shown with four times as much history.
array first[panels]
array from[panels]
array last[panels]
array ranges[panels]
do for [p = 1:panels] {
    known = -1e300
    stats $points using (known = $1 == p && valid(4) && column(at) > known ? column(at) : known, \
        $1 == p ? column(at) : NaN) nooutput
    ahead = known > -1e300 ? STATS_max - known : 0
    from[p] = ahead > 0 ? known : -1e300
    step = (STATS_max - STATS_min) / (count[p] > 1 ? count[p] - 1 : 1)
    start = known - 4 * (ahead > 7 * step ? ahead : 7 * step)
    first[p] = ahead > 0 && start > STATS_min ? start : STATS_min
    last[p] = STATS_max + (step > 0 ? step / 2. : 1)
    lowest = 1e300
    highest = -1e300
    do for [n = 4:7] {
        stats $points using ($1 == p && column(at) >= first[p] && valid(n) ? \
            (lowest = column(n) < lowest ? column(n) : lowest, \
            highest = column(n) > highest ? column(n) : highest) : 0, 0) nooutput
    }
    ranges[p] = highest > lowest ? highest - lowest : 1
}

# A low panel has room for two to five labels.
power(x) = 10. ** floor(log10(x))
tick_step(range) = (x = range / 2., power(x) * (x / power(x) >= 5 ? 5 : x / power(x) >= 2 ? 2 : 1))

eval start_picture
set multiplot layout panels, 1 title " "
if (left_out) { set label sprintf("the first %d series", panels) at screen 0.98, screen 0.98 right }
if (panels > 3) { set ytics font ",9" }
set lmargin 10
set rmargin 6
set tmargin 1.5
set bmargin 2
set autoscale yfix
set offsets 0, 0, graph 0.05, graph 0.05
set format y "%.7g"
set key at screen 0.01, screen 0.995 left top horizontal Left reverse samplen 2 maxrows 1
if (in_terminal) { unset key }
if (dates) { set xtics time }
set datafile missing NaN
shown(p) = $1 == p && column(at) >= first[p] ? column(at) : NaN
predicted(p) = column(at) > from[p] ? shown(p) : NaN
do for [p = 1:panels] {
    set title shorten(key[p], 40) offset 0, in_terminal ? 0 : -0.8
    set ytics tick_step(ranges[p])
    set xrange [first[p]:last[p]]
    span = (last[p] - first[p]) / 86400
    if (dates) { set format x span < 5 ? "%d %b %H:%M" : span < 300 ? "%d %b" : "%b %Y" timedate }
    plot $points using (predicted(p)):6:7 with filledcurves linecolor "#b8d8f0" \
            title has_band ? names[truth + 2]." to ".names[high] : "", \
        $points using (predicted(p)):6:(0):($7 - $6) with vectors nohead linecolor "#b8d8f0" notitle, \
        $points using (shown(p)):4 smooth unique linecolor "black" title "history", \
        $points using (predicted(p)):5 smooth unique with linespoints linecolor "#0060b0" \
            linewidth 2 pointtype 7 pointsize 0.4 title "forecast"
    unset key
    unset label
}
unset multiplot
