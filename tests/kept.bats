#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# What a model says about itself, and training it further.
load helpers

# line SEED ROWS NOISE: a table of y = x + noise.
line() {
    seeded "$1" "BEGIN { print \"x y\"; while (n++ < $2) { x = normal(); print x, x + $3 * normal() } }"
}

card() {
    sed -n '1d; /^[^#]/q; p' "$1"
}

width() {
    printf 'x\n0\n' | nn-predict -q -m "$1" --interval 0.8 | awk 'NR == 2 { print $4 - $3 }'
}

@test "a model names its target, options, rows, period and score, and no file or thread count" {
    seq 28 | awk 'BEGIN { print "day,id,sales" } { printf "2024-02-%02d,k,%d.5\n", $1 * 3 % 29, $1 % 5 }' >table
    nn-train -q -j 2 --loss huber --seed 7 -x id --ordered --log log -o model table 2>/dev/null
    card model | sed 's/checksum [0-9a-f]\{16\}$/checksum/; s/Huber loss .*/Huber/' | is '# trained by nn-train *' \
        '# target: column 3 "sales", as a number' '# options: --ignore id --loss huber --seed 7 --ordered' \
        '# table: 28 rows, with the checksum' '# period of column 1 "day": 2024-02-01 to 2024-02-28' \
        '# score on 20..28 held-out rows: Huber'
    tr , '\t' <table | nn-train -q -j 1 --ordered --seed 7 --ignore id --loss huber 2>/dev/null | cmp - model
}

@test "a model names each value of a repeated option, and options with fractions" {
    printf 'day,y\n2024_01_02,1.5\n2024+01+03,2.5\n' | nn-train -q --epochs 1 --rate 0.25 --date-format %Y_%m_%d --date-format %Y+%m+%d -o model
    card model | grep -c -e '--rate 0.25' | is 1
    card model | grep -o -e '--date-format [^ ]*' | tr -d "'" | is '--date-format %Y_%m_%d' '--date-format %Y+%m+%d'
}

@test "the checksum changes with any value, label or weight" {
    for change in '' 's/^3 /4 /' 's/red/pink/' 's/ 2 / 3 /' 's/yes/si/' '2{h;d};3G'; do
        printf '%s\n' 'x c w y' '1 red 1 no' '3 blue 2 yes' | sed "$change" | nn-train -q --weight w --epochs 1 | grep '^# table'
    done | sort -u | wc -l | is 6
}

@test "a line break in a name does not end a comment" {
    printf 'x,"a\nb"\n1,2.5\n2,3.5\n' | nn-train -q --epochs 1 -o model
    card model | grep -c '^# target: .*a b' | is 1
}

@test "--init adds its own lines, and gives no score for rows that the model may know" {
    line 1 200 1 >table
    nn-train -q --hidden 0 -o first table
    says 'no score' nn-train --init first --epochs 1 -o second table
    card second | sed -n 1,5p | cmp - <(card first)
    card second | sed -n '6p; $p' | is '# trained further by nn-train *' '# score: none, as no rows were held out'
}

@test "--init goes on with the loss, the weights, the groups, the order and the balance" {
    seq 60 | awk 'BEGIN { print "x w g y" } { print $1 % 7, 1 + $1 % 3, $1 % 10, ($1 % 4 ? "a" : "b") }' >table
    options=(--loss absolute --weight 2 --group 3 --ordered --balance)
    nn-train -q --hidden 4 --epochs 2 "${options[@]}" -o first table
    further() { nn-train -q --init first --epochs 2 --holdout 0.3 "$@" | grep -v '^#'; }
    further "${options[@]}" table >stated
    # The columns are found by name.
    awk '{ print $3, $1, $2, $4 }' table | further | cmp - stated
    grep -qx 'training loss absolute weight w group g ordered balance' stated
    further --loss squared table | grep -q '^training loss squared'
}

@test "--init keeps a log link, and refuses what it cannot learn" {
    seq 100 | awk '{ print $1 / 100, exp($1 / 50) }' >table
    nn-train -q --loss poisson --hidden 0 --epochs 1 -o first table
    nn-train -q --init first --epochs 300 --rate 0.05 table | nn-predict table | nn-regress -g r2 | is 0.999..1
    nn-train -q --init first --loss squared --epochs 300 --rate 0.05 table | nn-predict table | nn-regress -g r2 | is 0.999..1
    fails 2 'cannot go on with that --loss' nn-train --init first --loss squared-log table
    fails 1 'negative' nn-train --init first <<<'1 -1'
}

@test "--init refuses a negative target on a log scale, an unknown loss, and hidden step neurons" {
    tiny() { printf '%s\n' 'nn-model 3' "$1" 'input x number' 'target y number' 'feature 1 number' "$2" network "${@:3}" 'layer 1 linear' '1 0' end; }
    printf 'x y\n1 -1\n2 3\n' >table
    fails 1 'below 0, but the table has the target -1' nn-train --init <(tiny '' 'outputs log 9') table
    fails 1 'unknown loss "wavy"' nn-train --init <(tiny 'training loss wavy' outputs) table
    fails 1 'discrete neurons cannot be trained' nn-train --init <(tiny '' outputs 'layer 1 step' '1 0') table
}

@test "--init keeps what formats 1 and 2 knew: missing words, rare labels, ranges and a logistic output" {
    old() {
        printf '%s\n' 'nn-model 2' "missing $1" 'input x rows 9 range 0 5 number fill 2' 'input c categories a' 'rare b' \
            'target y classes p q' network 'code 0 1' logistic 'layer 1 sigmoid' '1 -2 1 2' end
    }
    { old gone && old lost; } >joined
    printf 'x c y\ngone a p\nlost b q\n' >table
    nn-train -q --init joined --epochs 1 --rate 1e-12 -o model table 2>/dev/null
    nn-predict -q -m model --digits 3 table | is '#truth prediction p:p p:q' 'p p 0.881 0.119' 'q q 0.269 0.731'
    grep -c '^input x .*range 0 5' model | is 1
}

@test "--init lets a model go below 0 once the targets do" {
    seq 50 | awk '{ print $1, $1 + 0.5 }' | nn-train -q --ensemble 1 -o first
    seq 50 | awk '{ print $1, $1 - 20.5 }' | nn-train -q --init first --epochs 200 -o second 2>/dev/null
    echo 5 | nn-predict -q -m second --bare | is -20..-10
}

@test "--init widens the intervals where new rows need it, never narrows them, and warns" {
    line 1 400 1 | nn-train -q --hidden 0 --holdout 0.5 -o first
    line 2 400 0.1 | says 'intervals come from the earlier training' nn-train -q --init first --epochs 1 -o calm
    line 2 400 3 | says 'times as wide' nn-train --init first --epochs 1 --holdout 0.5 -o noisy
    width calm | is "$(width first)"
    width noisy | is 6..9 # 2 * 1.28 * 3
}

@test "--init widens an interval around its middle, not around the prediction" {
    printf '%s\n' 'nn-model 3' 'input x number' 'target y number' 'feature 1 number' outputs network 'layer 1 linear' '0 0' \
        'intervals quantiles 0.1 1 0.9 5' end >first
    seq 10 | awk 'BEGIN { print "x y" } { print $1, $1 % 2 ? -3 : 9 }' | nn-train -q --init first --epochs 1 --rate 1e-12 -o second 2>/dev/null
    nn-predict -q -m second --interval 0.8 --digits 4 <<<$'x\n0' | tail -n 1 | cut -f 3,4 | is '-3 9'
}

@test "--init with --validate measures the score and the intervals again" {
    line 1 400 1 | nn-train -q --hidden 0 --holdout 0.5 -o first
    line 3 300 0.1 >new
    line 2 200 0.1 | says 'on 300 held-out rows' nn-train --init first --validate new -o second
    width second | is 0.2..0.32
}

@test "--init refuses joined models that differ in a column's type or in their options" {
    seq 40 | awk '{ print $1 % 4, $1 / 7 }' >table
    quick() { nn-train -q --hidden 0 --epochs 1 "$@" table; }
    { quick && quick --categorical 1; } >joined
    fails 1 'different ways' nn-train -q --init joined table
    { quick && quick --loss huber; } >joined
    fails 1 'different options for --loss' nn-train -q --init joined table
    { quick && quick --seed 2; } | nn-train -q --init - --epochs 200 table | grep -c '^network' | is 2
}

@test "a newcomer's mistakes get a message that says what to type" {
    fails 2 'give --output step' nn-train --act step "$DATA/iris.txt"
    says 'give --seed' nn-train -q --split-seed 3 --epochs 1 --act ReLU -o model "$DATA/iris.txt"
    seeded 1 'BEGIN { while (n++ < 100) print normal(), normal(), normal(), normal(), (random() < 0.5) }' >noise
    says 'too sure.*--holdout' nn-train -q --cv 2 --dropout 0 --decay 0 --rate 0.02 noise >/dev/null
    nn-train -q --cv 2 --hidden 0 noise 2>&1 >/dev/null | wc -c | is 0
}

@test "--init lets a log link reach larger targets" {
    seq 100 | awk '{ print $1 / 100, exp($1 / 50) }' >table
    awk '{ print $1, 20 * $2 }' table >larger
    for loss in poisson squared-log; do
        nn-train -q --loss $loss --hidden 0 table | nn-train -q --init - --epochs 400 --rate 0.1 larger |
            nn-predict larger | nn-regress -g r2 | is 0.99..1
    done
}

@test "rows that --init did not learn from stay unusual to the model" {
    line 1 100 1 | nn-train -q --ensemble 1 -o first
    line 2 10 1 | awk 'NR > 1 { $1 += 500 } 1' >far
    says 'stays as it was' nn-train --init first -o second far
    run -3 nn-predict -m second --strict far
    { line 3 200 1 && echo 1e9 0; } | says 'leaves out 1 row' nn-train --init first -o third
    run -3 nn-predict -m third --strict far
}

@test "--init widens the intervals even if it sets no rows aside" {
    line 1 400 1 | nn-train -q --hidden 0 --holdout 0.5 -o first
    line 2 150 10 | nn-train -q --init first --epochs 1 -o noisy
    width noisy | is 20..32
}

@test "--init refuses options for classes on a regression, and holds out the share that is asked for" {
    line 1 200 1 >table
    nn-train -q --hidden 0 --epochs 1 -o first table
    fails 2 'needs classes' nn-train --init first --balance table
    loss() { nn-train -q --init first --epochs 1 --log - -o second "$@" table | tail -n 1 | cut -f 3; }
    loss --holdout 0 | is nan
    loss --holdout 0.25 | is 1e-9..1
    [[ $(loss --holdout 0.25) != "$(loss --holdout 0.5)" ]]
}

@test "--init goes on with the squared loss for one neuron that gives no probability" {
    start() { printf '%s\n' 'nn-model 1' 'input x number' 'target y classes no yes' 'code 0 1' "$1" 'layer 1 sigmoid' '0 0' end; }
    printf 'x y\n1 yes\n-1 no\n' >table
    # Every output is 1/2 at the start.
    first_loss() { nn-train -q --init - --epochs 1 --rate 1e-9 --log - -o model --digits 3 table | tail -n 1 | cut -f 2; }
    start '' | first_loss | is 0.125
    start logistic | first_loss | is 0.693
}

@test "a new category among the rows of --validate or --init harms no memory" {
    towns() { seeded "$1" "BEGIN { print \"town x y\"; while (n++ < 200) { k = int($2 * random()); x = normal(); print \"t\" k, x, x + k + normal() } }"; }
    towns 1 3 >table
    towns 2 40 >other
    nn-train -q --validate other --epochs 3 -o first table 2>/dev/null
    nn-train -q --init first --validate other --epochs 3 -o second other 2>/dev/null
    nn-predict -q -m second --bare other 2>/dev/null | wc -l | is 200
}

@test "the options in a model's comment can be pasted into a shell" {
    seq 30 | awk 'BEGIN { print "a b,it'\''s,$(c),x,y" } { print $1 % 3 "," $1 % 4 "," $1 % 5 "," $1 "," $1 / 2 }' >table
    nn-train -q -x 'a b' -x "it's" -x '$(c)' --epochs 1 -o model table 2>/dev/null
    eval "nn-train -q $(sed -n 's/^# options://p' model) table" 2>/dev/null | cmp - model
}

@test "a model that stays as it was predicts as it did, whatever its format" {
    printf '%s\n' 'nn-model 2' 'input c categories Red blue' 'target y number' network 'layer 1 linear' '5 7 0' end >old
    printf 'c y\nRed 5\nblue 7\n' | says 'stays as it was' nn-train -q --init old -o new
    # Format 2 knows a label only in its own letter case.
    for model in old new; do printf 'c\nred\nRed\n' | nn-predict -q -H -m $model --bare 2>/dev/null | is 0 5; done
}

@test "--init keeps the file as small as it was" {
    line 1 300 0.3 | nn-train -q --effort 0.3 -o first
    line 2 300 0.3 | nn-train -q --init first --epochs 3 -o second 2>/dev/null
    echo "$(wc -c <first) $(wc -c <second)" | awk '{ print $2 / $1 }' | is 0.7..1.3
}

@test "--init follows a target that has tripled, or has moved far away" {
    moved() { line "$1" 600 0.5 | awk "NR > 1 { \$2 = $2 } 1"; }
    moved 1 '10 + $2' | nn-train -q --effort 0.3 -o first
    # The noise is 1.5, and then 0.5.
    moved 2 '30 + 3 * $2' | nn-train -q --init first -o second 2>/dev/null
    moved 3 '30 + 3 * $2' | nn-predict -q -m second | nn-regress -q -g rmse | is 1.35..1.7
    moved 2 '500 + $2' | nn-train -q --init first -o second 2>/dev/null
    moved 3 '500 + $2' | nn-predict -q -m second | nn-regress -q -g rmse | is 0.45..0.57

    # It does so even before the weights have moved.
    moved 2 '30 + 3 * $2' | nn-train -q --init first --epochs 1 --rate 1e-9 -o second 2>/dev/null
    moved 3 '30 + 3 * $2' | nn-predict -q -m second | nn-regress -q -g rmse | is 1.35..1.7
}
