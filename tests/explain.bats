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

# p:yes = sigmoid(2 x), and 400 rows that it gets right.
logistic() {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y classes no yes' 'code 0 1' logistic 'layer 1 sigmoid' '2 0' end >model
    seq 400 | awk 'BEGIN { print "x y" } { print $1 % 2 ? "1 yes" : "-1 no" }' >table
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

@test "importance's interval has the width that the rows' spread gives" {
    logistic
    # After one shuffle half the 400 rows lose 2, so the standard error is 1 / sqrt(400).
    nn-explain -m model --repeats 1 table | awk 'NR > 1 { print ($4 - $3) / 2 / 1.96 }' | is 0.049..0.051
    # Here half have a squared error of 4. Its mean is 2 +- 0.1, and the root's slope is 0.354.
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '1 0' end >model
    sed 's/yes/1/; s/no/-1/' table | nn-explain -m model --repeats 1 |
        awk 'NR > 1 { print ($4 - $3) / 2 / 1.96 }' | is 0.033..0.038
}

@test "importance counts from the loss that the model already has" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '1 0' end >model
    # The errors are 0 or 2 in size, whatever x is, so the RMSE goes from sqrt(2) to sqrt(2 + 2).
    # With many shuffles only the errors vary: their mean square is 2 +- 0.1, its covariance with
    # the rise is 0, and the rise, 2 + 2 x error, is 2 +- 0.141.
    seq 400 | awk 'BEGIN { print "x y" } { x = $1 % 2 * 2 - 1; print x, x + ($1 % 8 < 4 ? 0 : $1 % 8 < 6 ? 2 : -2) }' >table
    nn-explain -m model --repeats 200 table | awk 'NR > 1 { print $2, ($4 - $3) / 2 / 1.96 }' | is '0.57..0.6 0.035..0.039'
}

@test "without probabilities, importance is the rise of the share of wrong classes" {
    logistic
    sed '/logistic/d; s/sigmoid/step/' model >perceptron
    says 'wrong classes' nn-explain -m perceptron --repeats 50 table | tail -n 1 | is 'x 0.48..0.52 * *'
}

@test "importance of classes is the rise of the log loss" {
    logistic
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

@test "sampled orders come in opposite pairs, which share a product of two columns evenly" {
    # y = relu(x1 + x2 - 1), with 22 columns that do nothing: too many to take every set.
    awk 'BEGIN { print "nn-model 1"; while (i++ < 24) { print "input ? number"; rest = rest (i > 2 ? " 0" : "") }
        print "target ? number\nlayer 1 relu\n1 1" rest " 1\nlayer 1 linear\n1 0\nend" }' >model
    seq 24 | sed 's/.*/1/' | xargs >row
    tr 1 0 <row >background
    nn-explain -q -m model --per-row --background background --top 2 row | sed 1d | cut -f 4 | is 0 0.5 0.5 0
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
    { cat rows && printf '3 1 0 p\n1 3 0 q\n'; } | nn-explain -m model --effect a --points 3 | is '#a prediction' '0 3' '2 9' '4 15'
    nn-explain -m model --effect c,b --points 2 rows | is '#c b prediction' 'p 1 15' 'p 3 13' 'q 1 5' 'q 3 3'
}

@test "an effect names the class of the highest mean score" {
    logistic
    nn-explain -m model --effect x --points 2 --digits 4 table | cut -f 1,2,4 | is '#x prediction p:yes' '-1 no 0.1192' '1 yes 0.8808'
}

@test "an effect's grid has each day or second once, and only the table's categories" {
    printf '%s\n' 'nn-model 2' 'input t date scale 86400' 'input c categories p q r' 'target y number' network \
        'layer 1 linear' '1 10 20 30 0' end >model
    printf '%s\n' t,c 1970-01-01,r 1970-01-03,p >days
    nn-explain -m model --effect t,c days | cut -f 1 | uniq | is '#t' 1970-01-01 1970-01-02 1970-01-03
    nn-explain -m model --effect t days | is '#t prediction' '1970-01-01 20' '1970-01-02 21' '1970-01-03 22'
    nn-explain -m model --effect c days | is '#c prediction' 'p 11' 'r 31'
    printf '%s\n' t,c 1970-01-01T00:00:00,r 1970-01-01T00:00:03,p | nn-explain -m model --effect t,c | wc -l | is 9
    fails 1 'no value' nn-explain -q -m model --effect t < <(printf 't,c\nNA,p\n')
}

@test "--sample draws its rows from the whole table" {
    linear
    seq 1000 | awk 'BEGIN { print "a b z c" } { print $1, 0, 0, "q" }' >rows
    # The mean of 3 a is 1501.5, with a standard error of 82 in 100 rows.
    mean() { nn-explain -q -m model --effect z --sample 100 "$@" rows | tail -n 1 | cut -f 2; }
    mean | is 1300..1700
    [[ $(mean --seed 2) != "$(mean)" ]]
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

@test "the indices that get a contribution are the commonest, not the lowest" {
    awk 'BEGIN { print "nn-model 2\ntarget ? number\ninput ? sparse pairs 201"; while (i++ < 201) print 1, i
        print "network\nlayer 1 linear\n0"; while (j++ < 201) print j; print "end" }' >model
    { echo 0 {1..201}:1 && echo 0 {2..201}:1 && echo 0 7:1; } >rows
    echo 0 2:1 >background
    nn-explain -q -m model --per-row --background background --top 1 rows | awk '$2 ~ /^[0-9]+$/' |
        is '1 201 1 201' '2 201 1 201' '3 7 1 7'
}

@test "importance skips rows without a truth, and needs two that have one" {
    printf '%s\n' 'nn-model 2' 'input x number' 'input t sparse text 1' '1 word' 'target y number' network \
        'layer 1 linear' '1e30 0' 1 end >model
    printf 'x,t,y\n0,word,1\n0,other,NA\n' >rows
    fails 1 'two rows or more' nn-explain -m model rows
    echo 0,other,0 >>rows
    says 'skipped 1 row without' nn-explain -m model rows | sed -n 2p | cut -f 1 | is t
    fails 2 'effect cannot change' nn-explain -m model --effect t rows
    echo 1e30,word,0 >>rows
    fails 1 'data row 4 .* overflowed' nn-explain -m model rows
}

@test "each of the 200 commonest indices has its own contribution, and the others share one" {
    # Index i has the weight i and the scale 2. Only the first row has the indices above 200.
    awk 'BEGIN { print "nn-model 2\ntarget ? number\ninput ? sparse pairs 202"; while (i++ < 202) print 2, i
        print "network\nlayer 1 linear\n0"; while (j++ < 202) print j; print "end" }' >model
    { echo 0 {1..202}:1 && echo 0 {1..200}:1; } >rows
    echo 0 1:1 >background
    says '200 commonest.* 2 others' nn-explain -m model --per-row --background background --top 3 rows | sed -n 2,5p |
        is '1 [base] NA 2' '1 others NA 806' '1 200 1 400' '1 199 1 398'
    printf '0 5:1\n0 5:3 7:1\n' | nn-explain -m model --effect 5 --points 2 | is '#5 prediction' '1 17' '3 37'
}

@test "a network that overflows is an error, and no explanation" {
    linear
    printf 'a b z c y\n1 1 1 p 1\n1e300 1 1 p 1\n' >huge
    for mode in --seed=1 --per-row --effect=b; do
        run -1 nn-explain -q -m model $mode huge
        [[ $output =~ overflow ]]
    done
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

@test "a row of weight 3 counts as three rows, and one of weight 0 as none" {
    linear
    printf 'a b z c w\n0 1 0 p 3\n4 3 0 q 1\n2 99 0 q 0\n' >rows
    nn-explain -m model --weight w --effect a --points 2 rows | is '#a prediction' '0 6' '4 18'
    printf 'a b z c\n2 1 9 p\n' >row
    nn-explain -m model --weight w --per-row --background rows row | cut -f 2,4 |
        is 'column contribution' '[base] 9' 'a 3' 'c 2.5' 'b 0.5' 'z 0'
    fails 1 'no row has a weight' nn-explain -m model --weight w --effect a < <(sed 2,3d rows)
}

@test "sampled orders weigh the background too" {
    awk 'BEGIN { print "nn-model 1"; while (i++ < 24) { print "input x" i " number"; ones = ones "1 " }
        print "target y number\nlayer 1 linear\n" ones "0\nend" }' >model
    { echo x{1..24} w && echo "$(printf '0 %.0s' {1..24})3" && echo "$(printf '4 %.0s' {1..24})1"; } >background
    { echo x{1..24} && printf '2 %.0s' {1..24} && echo; } >row
    nn-explain -m model --weight w --per-row --background background --digits 5 row | sed 1d | cut -f 4 | uniq | is 24 1
}

@test "sampled orders explain the chosen class, against each row of the background" {
    # The second output is x1 + ... + x24, so the row has the probability sigmoid(2.4) = 0.9168.
    awk 'BEGIN { print "nn-model 1"; while (i++ < 24) { print "input x" i " number"; ones = ones "1 "; zeros = zeros "0 " }
        print "target y classes a b\nlayer 2 softmax\n" zeros "0\n" ones "0\nend" }' >model
    { echo x{1..24} && printf '0.1 %.0s' {1..24} && echo; } >row
    { echo x{1..24} && echo "-2.3 $(printf '0.1 %.0s' {2..24})" && echo "0.1 -4.7 $(printf '0.1 %.0s' {3..24})"; } >background
    # The background rows have sigmoid(0) and sigmoid(-2.4), and each differs in one column.
    nn-explain -q -m model --per-row --background background --top 2 --digits 4 row | sed 1d | cut -f 2,4 |
        is '[base] 0.2916' 'x2 0.4168' 'x1 0.2084' '[other] 0'
}

@test "importance weighs the rows that are scored, and those that give their values" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '1 0' end >model
    # By weight x has the variance 0.99 + 0.01 * 100, so a shuffle gives an RMSE of sqrt(2 * 1.99).
    seq 400 | awk 'BEGIN { print "x w y" } { x = ($1 % 2 * 2 - 1) * ($1 % 4 < 2 ? 1 : 10); print x, ($1 % 4 < 2 ? 99 : 1), x }' >table
    nn-explain -m model --weight w --repeats 500 table | awk 'NR > 1 { print $2, $4 - $3 }' | is '1.96..2.03 0.08..0.2'
}

@test "one row needs a background, and flagged or few rows get a warning" {
    seeded 1 'BEGIN { print "a b y"; while (n++ < 1000) { a = normal(); print a, normal(), (a + normal() > 2) } }' >table
    nn-train -q --hidden 0 --balance -o model table
    fails 2 --background nn-explain -m model --per-row < <(head -n 2 table)
    awk 'NR == 1 || $1 > 1.5' table >flagged
    says 'mean p:0 is 0.[012].* was 0.[67].*--background' nn-explain -q -m model --per-row flagged >out
    head -n 2 flagged | nn-explain -q -m model --per-row --background table 2>&1 >out | wc -c | is 0
    head -n 200 table | nn-explain -q -m model --per-row 2>&1 >out | wc -c | is 0
    linear
    head -n 4 table | says 'only with each other.*--background' nn-explain -q -m model --per-row >out
}

@test "the background of joined regressions is compared with the mean of their means" {
    line() { seq 100 | awk -v add="$1" 'BEGIN { print "x y" } { print $1, $1 + add }'; }
    { line 0 | nn-train -q --hidden 0 && line 1000 | nn-train -q --hidden 0; } >model
    line 0 | nn-explain -q -m model --per-row 2>&1 >out | wc -c | is 0
    line 0 | sed -n 1,21p | says 'mean prediction is 51[01].* was 55[01]' nn-explain -q -m model --per-row >out
}

@test "an effect's grid leaves an outlier out, even one that training saw" {
    seq 0 100 | awk 'BEGIN { print "x y" } { print ($1 == 7 ? 99999 : $1), $1 % 2 }' >table
    nn-train -q --epochs 1 -o model table 2>/dev/null
    says 'leaves out 1 value' nn-explain -m model --effect x --points 3 table | cut -f 1 | is '#x' 0 50 100
}

@test "the grid keeps the zeros of a column whose other values lie close together" {
    seq 100 | awk 'BEGIN { print "x y" } { print ($1 % 2 ? 0 : 1000 + $1 / 10), $1 % 3 }' >table
    nn-train -q --epochs 1 -o model table 2>/dev/null
    nn-explain -m model --effect x --points 2 table | cut -f 1 | is '#x' 0 1010
}

@test "--per-row explains every row of a long table, and shows each value as it was written" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '2 0' end >model
    seq 1500 | awk 'BEGIN { print "x" } { print $1 ".50" }' >table
    nn-explain -q -m model --per-row --background <(printf 'x\n0\n') table | grep -v base | sed -n '1025,1026p; $p' | tr '\t' / |
        is 1024/x/1024.50/2049 1025/x/1025.50/2051 1500/x/1500.50/3001
}

@test "a long background is sampled with a note, unless it was given or --sample asked for it" {
    linear
    repeated 2 <table >long
    says 'sample of 256 of the 400 rows' nn-explain -m model --per-row long >out
    nn-explain -m model --per-row --background long table >out 2>said
    nn-explain -m model --per-row --sample 50 long >out 2>>said
    run ! grep sample said
}

linear_model() {
    printf '%s\n' 'nn-model 1' 'input a number' 'input b number' 'input c number' 'target y number' 'layer 1 linear' '3 2 1 0' end >model
}

@test "--sign lists only one side of the reasons, and --keep adds the row's id to each line" {
    linear_model
    printf '%s\n' 'a b c' '0 0 0' >background
    printf '%s\n' 'id a b c' 'k7 -2 1 1' >row
    reasons() { nn-explain -q -m model --per-row --background background --keep id "$@" row; }
    reasons --sign + --top 1 | is '#row column value contribution id' '1 [base] NA 0 k7' '1 b 1 2 k7' '1 [other] NA -5 k7'
    reasons --sign - | cut -f 2,4 | is 'column contribution' '[base] 0' 'a -6' '[other] 3'
    fails 2 'per-row' nn-explain -m model --keep id row
}

@test "--effect tries a column's own few values, and the quantiles of a long tail" {
    linear_model
    seq 0 100 | awk 'BEGIN { print "a b c" } { print ($1 % 3) ^ 2, 2 ^ ($1 / 5), $1 }' >table
    points() { nn-explain -q -m model --effect "$1" --points 5 table | tail -n +2 | cut -f 1 | xargs; }
    points a | is '0 1 4'
    points b | is '1 32 1024 32768 1048000..1049000'
    points c | is '0 25 50 75 100'
}

@test "--effect takes equal steps if a few rows all differ, and their own values if those repeat" {
    printf 'nn-model 1\ninput a number\ntarget y number\nlayer 1 linear\n2 0\nend\n' >model
    printf '%s\n' a 0 4 1 | nn-explain -m model --effect a --points 3 | is '#a prediction' '0 0' '2 4' '4 8'
    printf '%s\n' a 0 4 1 1 | nn-explain -m model --effect a --points 3 | is '#a prediction' '0 0' '1 2' '4 8'
}
