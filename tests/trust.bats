#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# Prediction intervals.
load helpers

# funnel SEED ROWS: y is x, with noise that grows with x.
funnel() {
    seeded "$1" 'BEGIN { print "x y"; while (n++ < '"$2"') { x = 10 * random(); print x, x + (0.1 + x / 5) * normal() } }'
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
