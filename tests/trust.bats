#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# Prediction intervals, and warnings of drift.
load helpers

# funnel SEED ROWS: y is x, with noise that grows with x.
funnel() {
    seeded "$1" 'BEGIN { print "x y"; while (n++ < '"$2"') { x = 10 * random(); print x, x + (0.1 + x / 5) * normal() } }'
}

# bills SEED ROWS
bills() {
    seeded "$1" 'BEGIN { print "charge,plan,y"; while (n++ < '"$2"') print 20 + 80 * random() "," (random() < 0.5 ? "basic" : "gold") "," n % 2 }'
}

@test "an interval is the conformal quantile of the stored errors" {
    printf '%s\n' 'nn-model 2' 'input x number' 'target y number' network 'layer 1 linear' '1 0' \
        'intervals 9 1 2 3 4 5 6 7 8 9' 'layer 1 linear' '1 0' end >model
    printf 'x\n0\n2\n' >rows
    nn-predict -m model --interval 0.8 rows | is '#truth prediction low high' 'NA 0 -8 8' 'NA 2 -30 34'
    nn-predict -m model --interval 0.41 rows | sed -n 2p | is 'NA 0 -5 5'
    fails 2 'at most 0.9' nn-predict -m model --interval 0.95 rows
}

@test "intervals cover as they say, and are wider where the data are noisier" {
    funnel 1 1000 | nn-train -q --ensemble 5 -o model
    funnel 2 3000 | nn-predict -q -m model --interval 0.9 | nn-regress -g coverage | is 0.87..0.93
    printf 'x\n1\n9\n' | nn-predict -m model --interval 0.9 | awk 'NR > 1 { print $4 - $3 }' | is 0.6..1.6 5..7.5
    funnel 3 600 | nn-train -q --ensemble 5 --cv 2 --interval 0.5 | nn-regress -g coverage | is 0.43..0.57
}

@test "a model without intervals says how to get them" {
    funnel 1 50 >table
    nn-train -q --holdout 0 --epochs 1 -o model table
    fails 2 'holdout|held' nn-predict -m model --interval 0.9 table
    fails 2 'class' nn-predict -m "$DATA/format-2-classes.model" --interval 0.9 "$DATA/format-2.csv"
}

@test "a column out of range, gone blank or full of new labels is named" {
    bills 1 200 | nn-train -q --epochs 1 --ensemble 2 -o model
    bills 2 100 | awk -F , -v OFS=, 'NR > 1 { $1 *= 100 } 1' |
        says 'warning: .*charge.*100 of 100 values are out of its range' nn-predict -q -m model | wc -l | is 101
    bills 2 100 | awk -F , -v OFS=, 'NR > 1 { $1 = "" } 1' | says 'charge.*missing' nn-predict -q -m model >out
    bills 2 100 | sed 's/gold/golden/' | says 'plan.*unseen, such as "golden"' nn-predict -q -m model >out
}

@test "one new category in hundreds of rows gets a note, and no warning" {
    bills 1 200 | nn-train -q --epochs 1 --ensemble 2 -o model
    { bills 2 300 && echo 50,tin,0; } >rows
    says 'plan.*1 value that training did not see' nn-predict -m model rows >out
    nn-predict -q -m model rows 2>&1 >/dev/null | wc -c | is 0
}

@test "like data draws no warning, whatever its size" {
    bills 1 60 | nn-train -q --epochs 1 --ensemble 2 -o model
    for rows in 1 10 5000; do
        bills $rows $rows | nn-predict -m model 2>&1 >/dev/null | wc -c | is 0
    done
}

@test "a default model keeps its columns' ranges, even if it is one network" {
    bills 1 30 | nn-train -q --ensemble 1 -o model
    bills 2 100 | awk -F , -v OFS=, 'NR > 1 { $1 *= 100 } 1' | says 'charge.*out of its range' nn-predict -q -m model >out
}

@test "a column that is mostly one value draws no warning from a model of format 1" {
    seeded 1 'BEGIN { while (n++ < 70) print (n % 2 ? random() : n % 5 ? 0 : 1000 * n), n % 3 }' >table
    printf '%s\n' 'nn-model 1' 'input ? number centre 0.3 scale 0.7 squash 3' 'target ? number' 'layer 1 linear' '1 0' end >model
    nn-predict -m model table 2>&1 >/dev/null | wc -c | is 0
}
