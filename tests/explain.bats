#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
load helpers

# y = 3 a - b + 10 [c is p], which has no use for z; and its own answers on 200 rows.
linear() {
    printf '%s\n' 'nn-model 1' 'input a number' 'input b number' 'input z number' 'input c categories p q' \
        'target y number' 'layer 1 linear' '3 -1 0 10 0 0' end >model
    seeded 1 'BEGIN { print "a b z c y"; while (n++ < 200) { a = n % 2 * 2 - 1; b = normal(); c = n % 4 < 2
        print a, b, random(), c ? "p" : "q", 3 * a - b + 10 * c } }' >table
}

# network COLUMNS: a random network, a row to explain, and three of background.
network() {
    seeded "$1" 'BEGIN { k = '"$1"'; print "nn-model 1"; for (i = 1; i <= k; i++) print "input ? number"
        print "target ? number\nlayer 4 tanh"
        for (n = 0; n < 4; n++) for (i = 0; i <= k; i++) printf "%.3f%s", normal() / 2, i < k ? " " : "\n"
        print "layer 1 linear\n1 -1 2 0.5 0\nend" }' >model
    seeded 7 'BEGIN { for (n = 0; n < 4; n++) for (i = 1; i <= '"$1"'; i++) printf "%.3f%s", normal(), i < '"$1"' ? " " : "\n" }' >all
    head -n 1 all >row
    tail -n 3 all >background
}

# Shapley's sum over every set of columns, from nn-predict's answers.
brute_force() {
    awk 'NR == 1 { split($0, own); next }
        { for (set = 0; set < 2 ^ NF; set++) for (i = 1; i <= NF; i++) printf "%s%s", int(set / 2 ^ (i - 1)) % 2 ? own[i] : $i, i < NF ? " " : "\n" }' all |
        nn-predict -q -m model --bare | awk -v k="$1" '
        { worth[(NR - 1) % 2 ^ k] += $1 / 3 }
        END {
            f[0] = 1; for (i = 1; i <= k; i++) f[i] = i * f[i - 1]
            for (i = 0; i < k; i++) {
                for (value = set = 0; set < 2 ^ k; set++) {
                    for (size = j = 0; j < k; j++) size += int(set / 2 ^ j) % 2
                    if (int(set / 2 ^ i) % 2 == 0) value += f[size] * f[k - size - 1] / f[k] * (worth[set + 2 ^ i] - worth[set])
                }
                printf "%.9f\n", value
            }
        }'
}

# The largest difference between the file `exact` and the first row's contributions on stdin.
worst_miss() {
    awk '$1 == 1 && $2 != "[base]" { print $2, $NF }' | sort -n | paste - exact |
        awk '{ d = ($2 - $3) ^ 2; worst = d > worst ? d : worst } END { print NR, sqrt(worst) }'
}

@test "importance is the rise of the RMSE, the greatest first" {
    linear
    # Shuffling a column of variance v and weight w adds 2 v w^2 to the squared error.
    nn-explain -m model --repeats 50 table |
        is '#column importance low high' 'c 6.9..7.25 * *' 'a 4.1..4.4 * *' 'b 1.25..1.55 * *' 'z 0 0 0'
}

@test "importance's interval holds its value, and widens with the level and with fewer rows" {
    linear
    width() { nn-explain -q -m model "$@" table | awk '$1 == "b" && $3 < $2 && $2 < $4 { print $4 - $3 }'; }
    awk -v plain="$(width)" -v sure="$(width --level 0.999)" -v few="$(width --sample 20)" \
        'BEGIN { print sure / plain, (few > 1.5 * plain) }' | is '1.67..1.69 1'
}

@test "importance of classes is the rise of the log loss" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y classes no yes' 'code 0 1' logistic 'layer 1 sigmoid' '2 0' end >model
    seq 400 | awk 'BEGIN { print "x y" } { print $1 % 2 ? "1 yes" : "-1 no" }' >table
    nn-explain -m model --repeats 50 table | tail -n 1 | is 'x 0.97..1.03 * *' # half the rows lose 2 each
}

@test "Shapley values equal the sum over all sets of columns" {
    for columns in 2 3 5 8; do
        network $columns
        brute_force $columns >exact
        nn-explain -q -m model --per-row --background background row | worst_miss | is "$columns 0..1e-6"
    done
}

@test "sampled Shapley values converge to the exact ones" {
    "$BUILD/unit/shapley"
}

@test "a row's lines start with the base and sum to its prediction, under --top too" {
    linear
    printf 'a b z c\n0 0 0 q\n2 4 0 q\n' >background
    printf 'a b z c\n2 1 9 p\n' >row
    nn-explain -m model --per-row --background background row |
        is '#row column value contribution' '1 [base] NA 1' '1 c p 10' '1 a 2 3' '1 b 1 1' '1 z 9 0'
    nn-explain -m model --per-row --background background --top 1 row | tail -n 3 |
        is '1 [base] NA 1' '1 c p 10' '1 [other] NA 4'
}

@test "contributions sum to the probability of the predicted class, or of --positive" {
    nn-train -q --epochs 5 --hidden 8 -o model "$DATA/wine.txt"
    sed -n '1p; 2p; 100p' "$DATA/wine.txt" >rows
    sums() { nn-explain -q -m model --per-row "$@" rows | awk 'NR > 1 { s[$1] += $NF } END { printf "%.5f\n%.5f\n", s[1], s[2] }'; }
    nn-predict -q -m model rows | awk 'NR > 1 { printf "%.5f\n", $3 > "first"; best = $3 > $4 ? $3 : $4; printf "%.5f\n", (best > $5 ? best : $5) }' >best
    sums | diff - best
    sums --positive "$(sed -n '2s/.* //p' rows)" | diff - first
}

@test "an effect is the mean prediction over a grid of numbers or categories" {
    linear
    printf 'a b z c\n0 1 0 p\n4 3 0 q\n' >rows
    nn-explain -m model --effect a --points 3 rows | is '#a prediction' '0 3' '2 9' '4 15'
    nn-explain -m model --effect c,b --points 2 rows | is '#c b prediction' 'p 1 15' 'p 3 13' 'q 1 5' 'q 3 3'
}

@test "dates, text and sparse categories are whole columns, the same on any threads" {
    for mode in --seed=2 --per-row --effect=day; do
        nn-explain -q -j 1 -m "$DATA/format-2-quantity.model" $mode "$DATA/format-2.csv" >one
        nn-explain -q -j 3 -m "$DATA/format-2-quantity.model" $mode "$DATA/format-2.csv" | cmp - one
    done
    sed -n 2p one | cut -f 1 | grep -q '^2024-01-'
    nn-explain -q -m "$DATA/format-2-classes.model" "$DATA/format-2.csv" >out
    sed 1d out | cut -f 1 | sort | xargs | is 'day note price size'
    sed -n 2p out | cut -f 1 | is note
}

@test "a LIBSVM file's columns are its indices" {
    nn-explain -q -m "$DATA/format-2-pairs.model" "$DATA/format-2.svm" | sed 1d | cut -f 1 | sort -n | xargs | is '1 2 3 900'
}

@test "what cannot be explained says what to do" {
    linear
    cut -d ' ' -f 1-4 table >inputs
    fails 1 'truth|target' nn-explain -m model inputs
    fails 2 'nowhere' nn-explain -m model --effect nowhere table
    fails 2 "not one of the model's inputs" nn-explain -m model --effect y table
    fails 2 'one column, or two' nn-explain -m model --effect a,b,c table
    fails 2 'classes' nn-explain -m model --per-row --positive p table
    fails 2 per-row nn-explain -m model --top 2 table
}
