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

@test "a quantile is interpolated between the stored levels, in the row's own unit" {
    printf '%s\n' 'nn-model 3' 'input x number' 'target y number' 'feature 1 number' 'outputs floor 0' network \
        'layer 1 linear' '1 0' 'intervals power 0.5 1 quantiles 0.1 -3 0.5 0 0.9 8' \
        'feature 1 number' 'outputs centre 2' 'network weight 5' 'layer 1 linear' '0 0' end >model
    # The unit is 2^2 * sqrt(x + 1), and no quantile is below the floor.
    printf 'x\n99\n3\n' | nn-predict -q -m model --interval 0.8 --quantile 0.3,.7 |
        is '#truth prediction low high q:0.3 q:.7' 'NA 99 0 419 39 259' 'NA 3 0 67 0 35'
    fails 2 'quantiles from 0.1 to 0.9' nn-predict -m model --quantile 0.5,0.95 <<<1
    fails 2 'between 0 and 1' nn-predict -m model --quantile 5,95 <<<1
}

# simulate NOISE ROWS TRIALS: the shares of new rows below and above the 90% interval, and its mean
# width. Last comes the width of a plain split-conformal interval around the same predictions: the
# size of error that 90% of further rows stay within.
simulate() {
    local rows="{ x = 2 * random() - 1; print x, normal(), 2 * x + $1 }"
    seeded 999 "BEGIN { while (n++ < 1000) $rows }" >new
    for trial in $(seq "$3"); do
        seeded "$((97 * trial))" "BEGIN { while (n++ < $2) $rows }" | nn-train -q 2>/dev/null |
            nn-predict -q --interval 0.9 --output-header none new 2>/dev/null >answers
        awk '{ print ($1 - $2) ^ 2 }' answers | sort -g | sed -n 901p | cat - answers
    done | awk 'NF == 1 { plain += 2 * sqrt($1); trials++; next } { n++; below += $1 < $3; above += $1 > $4; width += $4 - $3 }
        END { printf "%.3f %.3f %.2f %.2f\n", below / n, above / n, width / n, plain / trials }' |
        tee >(sed "s|^|# $2 rows, noise $1: below, above, width, plain width: |" >&3)
}

# Adds the ratio of the two widths.
against_plain() {
    awk '{ print $1, $2, $3 / $4 }'
}

EVEN='normal()' UNEVEN='exp(1.5 * x) * normal()' LOPSIDED='-log(random())'

@test "each tail holds its share with 25 rows" {
    needs_plain_build
    for noise in "$EVEN" "$UNEVEN" "$LOPSIDED"; do
        simulate "$noise" 25 12 | against_plain | is '0.02..0.07 0.02..0.07 0.9..1.7'
    done
}

@test "each tail holds its share with 100 rows, and uneven noise gets narrower intervals" {
    needs_plain_build
    simulate "$EVEN" 100 8 | against_plain | is '0.025..0.07 0.025..0.07 0.9..1.2'
    simulate "$UNEVEN" 100 8 | against_plain | is '0.02..0.07 0.02..0.07 0.75..1'
    # This noise has a sharp lower edge, so a little extra width leaves few rows below the interval.
    simulate "$LOPSIDED" 100 8 | against_plain | is '0.015..0.07 0.025..0.07 0.9..1.3'
}

@test "each tail holds its share with 1,000 rows, and uneven noise gets narrower intervals" {
    needs_plain_build
    simulate "$EVEN" 1000 1 | against_plain | is '0.03..0.07 0.03..0.07 0.9..1.1'
    simulate "$UNEVEN" 1000 1 | against_plain | is '0.03..0.07 0.03..0.07 0.8..1'
    simulate "$LOPSIDED" 1000 1 | against_plain | is '0.03..0.07 0.03..0.07 0.9..1.2'
}

@test "intervals allow for the mean of all folds being better than one fold" {
    # Without that, they cover 0.827 here.
    rows() { seeded "$1" "BEGIN { while (n++ < $2) { a = random(); b = random(); c = random()
        print a, b, c, sin(9 * a * b) + a * c + normal() / 50 } }"; }
    rows 1 200 | nn-train -q -o model
    rows 2 4000 | nn-predict -q -m model --interval 0.8 | nn-regress -q -g coverage | is 0.78..0.82
}

@test "heavy rows count by their weights in the intervals" {
    rows() { seeded "$1" 'BEGIN { while (n++ < 600) { heavy = n % 4 == 0; print random(), (heavy ? 30 : 1), (heavy ? 6 : 1) * normal() } }'; }
    rows 1 | nn-train -q --weight 2 -o model 2>/dev/null
    rows 2 | nn-predict -q -m model --interval 0.8 --keep 2 | nn-regress -q --weight 5 -g coverage | is 0.73..0.88
}

@test "the errors of amounts grow with the prediction, even in a small table" {
    seeded 1 'BEGIN { while (n++ < 80) { x = 1 + 99 * random(); print x, x * (1 + normal() / 5) } }' | nn-train -q -o model
    # An 80% interval is 2 * 1.28 * x / 5 wide.
    printf '%s\n' 10 90 | nn-predict -q -m model --interval 0.8 | awk 'NR > 1 { print $4 - $3 }' | is 3..8 35..60
}

@test "each of several joined models widens its intervals by its own network" {
    noisy() {
        printf '%s\n' 'nn-model 3' 'input x number' 'target y number' 'feature 1 number' outputs network 'layer 1 linear' '0 0' \
            'intervals quantiles 0.1 -1 0.9 1' 'feature 1 number' outputs network 'layer 1 linear' "$1 0" end
    }
    # The half-widths are 2^2 and 4^2.
    { noisy 1 && noisy 2; } | nn-predict -q --interval 0.8 <(printf 'x\n2\n') | tail -n 1 | is 'NA 0 -10 10'
}
