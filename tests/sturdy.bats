#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# The default model on awkward tables, and the further features that a column can yield.
load helpers

# score ROWS STATEMENTS [OPTION...]: trains `model` on rows that awk prints, and gives the RMSE on more.
score() {
    seeded 1 "BEGIN { while (n++ < $1) { $2 } }" | nn-train -q -o model "${@:3}" 2>said
    seeded 91 "BEGIN { while (n++ < 400) { $2 } }" | nn-predict -q -m model 2>/dev/null | nn-regress -q -g rmse
}

CURVE='a = normal(); b = normal(); y = sin(3 * a) + a * b + normal() / 10'

@test "a column of unrelated ids does no harm, and most kinds of network do not get it" {
    score 600 "$CURVE"'; print a, b, "u" int(250 * random()), y' | is 0.1..0.26
    awk '$1 == "feature" && $2 == 3 { ids = 1 } $1 == "layer" { n += ids && $2 > 1 } $1 == "outputs" { ids = seen; seen = 0 }
        $1 == "feature" && $2 == 3 { seen = 1 } $1 == "intervals" { exit } END { print n + 0 }' model | is 0
}

@test "a curve and the effects of many shops are both learned" {
    # The shops alone account for an RMSE of 0.7.
    score 1200 "$CURVE"'; s = int(150 * random()); print a, b, "s" s, y + sin(s * s)' | is 0.1..0.3
}

@test "whole numbers that are codes get inputs of their own, unless --number forbids it" {
    rows='k = int(60 * random()); print 1000 + k * 7919 % 9000, 3 * sin(k * k) + normal() / 10'
    score 400 "$rows" | is 0.09..0.4
    score 400 "$rows" --number 1 | is 1..2.5
}

@test "the gap between two dates is an input" {
    score 200 'day = 1 + int(28 * random()); month = 1 + int(12 * random()); start = int(1300 * random()); gap = 1 + int(30 * random())
        for (t = start; t <= start + gap; t += gap) printf "2024-%02d-%02dT%02d:%02d ", month, day, t / 60, t % 60
        print gap + normal() / 10' | is 0.08..0.5
}

@test "a LIBSVM index that most rows have is centred, and a rare one still counts" {
    score 200 'a = random(); rare = random() < 0.2; print 10 * a + 3 * rare + 0.5, "1:" 5000 + a (rare ? " 9:1" : "")' | is 0..0.2
    grep -q '^feature 2 .*index 1 centre 5000' model
}

@test "a row with a wild input is left out, with a warning that names the value" {
    score 200 'a = normal(); print (n == 7 ? 1e6 : a), 2 * a + normal() / 10' >/dev/null
    grep -q 'leaves out 1 row .* 1000000 in column 1' said
    printf '%s\n' -1 1 | nn-predict -q -m model --bare | is -2.1..-1.9 1.9..2.1
}

@test "a wild date is named as a date" {
    seq 100 | awk '{ printf "%d-01-%02d %d.5\n", $1 == 7 ? 2204 : 2024, 1 + $1 % 28, $1 % 28 }' |
        says 'leaves out 1 row .* 2204-01-08' nn-train --ensemble 1 -o model
}

@test "a far value that repeats, and a long tail, are not left out" {
    seq 300 | awk '{ print ($1 % 50 ? $1 % 7 : -9999), 300 / $1, $1 % 2 }' >table
    says 'on 60 held-out rows' nn-train --ensemble 1 -o model table
    run ! grep 'leaves out' said
}

@test "two columns that matter are found among a thousand" {
    needs_plain_build
    score 80 'for (y = j = 0; j < 1000; j++) { printf "%.2f ", x = random(); y += j < 2 ? 5 * x : 0 }; print y' | is 0..0.9
}

@test "a long-tailed target is right in its small values too, and its mean is kept" {
    rows='a = normal(); b = normal(); print a, b, exp(3 + 1.5 * a + b + 0.5 * normal())'
    score 400 "$rows" >/dev/null
    # The means are exp(3 - 3 + 0.125) = 1.13 and exp(3 + 0.125) = 22.8; the medians are 1 and 20.1.
    printf '%s\n' '-2 0' '0 0' | nn-predict -q -m model --bare | is 0.85..1.6 21..25
}

@test "more effort trains more kinds, less effort fewer, and threads change nothing" {
    kinds() { nn-train --effort "$@" -o "model$1" "$DATA/iris.txt" 2>&1 | sed -n 's/.*; \([0-9]*\) kinds of network, \([0-9]*\).*/\1 \2/p'; }
    { kinds 0.4 && kinds 1 && kinds 3 -j 3; } | awk '{ work[NR] = $1 * $2 } END { exit !(NR == 3 && work[1] < work[2] && 1.5 * work[2] < work[3]) }'
    nn-train -q --effort 3 -j 1 "$DATA/iris.txt" | cmp - model3
    fails 2 '--effort .*--hidden' nn-train --effort 2 --hidden 4 "$DATA/iris.txt"
    fails 2 '--effort' nn-train --effort 2 --ensemble 4 "$DATA/iris.txt"
}

@test "rounded weights are stored as whole numbers of a unit" {
    printf '%s\n' 'nn-model 3' 'input x number' 'input c categories' 'target y number' 'feature 1 number' \
        'feature 2 sparse categories 1' '3 red' outputs network 'layer 2 linear sparse 1 unit 0.25' '8 -4' '2 0' 100 \
        'layer 1 linear' '1 10 0' end >model
    printf 'x c\n1 red\n2 red\n' | nn-predict -q -m model --bare | is 83 90
    nn-train -q --ensemble 1 "$DATA/iris.txt" | grep -A 1 -m 1 '^layer.* unit' | tail -n 1 | grep -Eqx -e '[-0-9 ]+'
}

@test "a column that no network takes draws no warning at prediction" {
    rows() { seeded "$1" 'BEGIN { while (n++ < 400) { a = normal(); b = normal(); print a, b, "u" int(150 * random()), a * b } }'; }
    rows 1 | nn-train -q -o model
    sed '/^intervals/,/^checksum/d' model >plain
    run ! grep -q '^feature 3' plain
    rows 2 | nn-predict -m plain --strict 2>&1 >/dev/null | wc -c | is 0
}

@test "wild values that mark a rare class are kept" {
    seq 300 | awk '{ print ($1 % 100 ? $1 % 7 : 1000 + $1), ($1 % 100 ? "ok" : "fraud") }' | nn-train -q -o model
    printf '%s\n' 3 1200 | nn-predict -q -m model --bare | is ok fraud
}
