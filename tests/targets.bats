#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# Losses, links, and targets that are counts or amounts.
load helpers

# counts ROWS: x, an exposure, and a Poisson count with the mean exposure * exp(3 x - 2).
counts() {
    seeded 1 "BEGIN { print \"x exposure count\"; while (n++ < $1) {
        x = random(); exposure = 0.2 + 3 * random(); k = 0
        for (p = random(); p > exp(-exposure * exp(3 * x - 2)); p *= random()) k++
        print x, exposure, k } }"
}

total() {
    awk 'NR > 1 { truth += $1; predicted += $2; bad += $2 <= 0 } END { print bad, predicted / truth }'
}

@test "a target that is never negative gets no negative prediction" {
    seq -50 49 | awk '{ print $1, ($1 > 0 ? $1 + 0.5 : 0) }' | nn-train -q -o model
    seq -300 10 0 | nn-predict -q -m model --bare | sort -g | sed -n 1p | is 0..1
    seq -50 49 | awk '{ print $1, $1 + 0.5 }' | nn-train -q -o model
    echo -40 | nn-predict -q -m model --bare | is -41..-38
}

@test "Poisson predictions are above 0 and add up to the total, with one network or many" {
    counts 300 >table
    says 'Poisson deviance' nn-train --loss poisson table | nn-predict table | total | is '0 0.9999..1.0001'
    nn-train -q --loss poisson --epochs 1 --holdout 0.5 table | nn-predict table | total | is '0 0.9999..1.0001'
}

@test "a rate that is weighted by its exposure is the Poisson rate" {
    counts 1500 | awk 'NR == 1 { print "x exposure rate"; next } { print $1, $2, $3 / $2 }' |
        nn-train -q --loss poisson --weight exposure -o model
    # exp(-1.25) = 0.287 and exp(0.25) = 1.284
    printf 'x\n0.25\n0.75\n' | nn-predict -q -m model --bare | is 0.24..0.34 1.15..1.42
}

@test "a log link goes on in a straight line beyond the targets of training" {
    printf '%s\n' 'nn-model 3' 'input x number' 'target y number' 'feature 1 number' 'outputs log 1 scale 10' \
        network 'layer 1 linear' '1 0' end >model
    printf 'x\n0\n-2\n1\n3\n' | nn-predict -m model --bare | is 10 1.35335283 27.1828183 81.5484549
    sed 's/log 1 scale 10/log1p 9 centre 1 scale 2/' model >other
    printf 'x\n0\n0.5\n' | nn-predict -m other --bare | is 1.71828183 6.3890561
}

@test "each loss finds its own centre of a lopsided target, and is named in the note" {
    # The mean is 25.875, the median 3.5, and exp(mean(log(1 + y))) - 1 is 6.37.
    seq 200 | awk '{ split("0.5 3.5 3.5 96", y); print 1, y[$1 % 4 + 1] }' >table
    centre() { says "$2 [0-9.]+ \(baseline $3" nn-train --task regress --loss "$1" table | nn-predict --bare <(echo 1); }
    centre squared RMSE 40.5 | is 24..28
    centre absolute MAE 23.8 | is 3..4
    centre squared-log RMSLE 1.55 | is 6..7
    centre poisson 'Poisson deviance' 5 | is 25..27
}

@test "--loss leaves the ensemble on, and an option that turns it off is named" {
    says '[0-9] networks' nn-train --loss huber -o model "$DATA/iris.txt"
    says '--batch asks for one network' nn-train --loss huber --epochs 1 --batch 9 -o model "$DATA/iris.txt"
}

@test "a loss for amounts refuses a negative target, classes and a bounded output" {
    fails 1 'stdin:3: .*negative' nn-train --loss squared-log < <(printf '1 2\n2 3\n3 -1\n')
    fails 2 '--task classify' nn-train --loss poisson --task classify "$DATA/diabetes.txt"
    fails 2 'linear output' nn-train --loss poisson --output sigmoid "$DATA/diabetes.txt"
}

@test "a model far better than the baseline draws no warning, though a few targets are huge" {
    seq 60 | awk '{ x = $1 % 30 ? $1 / 60 : 100 + $1 / 60; print x, 2 * x - 1 }' >table
    says 'nn-train: on 60 held-out rows' nn-train -o model table
}

@test "a table that gets only one network gets nothing negative either, and one group gets a warning" {
    seq -30 29 | awk '{ print $1, "g", ($1 > 0 ? $1 + 0.5 : 0) }' >table
    says 'too few to hold rows out' nn-train -q --group 2 -o grouped table
    awk 'NR % 4 == 0' table | nn-train -q --task regress -o small
    for model in grouped small; do
        nn-predict -q -m $model --bare table | sort -g | sed -n 1p | is 0..1
    done
}

@test "only a target that is never negative and has a long tail gets kinds on a log scale" {
    log_kinds() { seeded 1 "BEGIN { while (n++ < 60) print random(), $1 }" | nn-train -q --ensemble 30 2>/dev/null | awk '/^intervals/ { past = 1 } /^outputs log/ && !past { n++ } END { print n + 0 }'; }
    log_kinds 'exp(1.5 * normal())' | is 1..9
    log_kinds '5000 + 1000 * exp(normal() / 5)' | is 0
    log_kinds 'exp(1.5 * normal()) - 1' | is 0
}

@test "targets that span the whole range of doubles cannot be scaled for a sigmoid" {
    fails 1 'too large' nn-train -q --task regress --output sigmoid <<<$'1 -1.7e308\n2 1.7e308'
}

@test "extreme inputs do not make the prediction of a long tail overshoot" {
    needs_plain_build
    # The target is 100 (a b)^0.2 times other factors, so a = b = 20 gives 331. Training has up to about 6.
    for seed in 1 2 3; do
        seeded $seed 'BEGIN { for (row = 0; row < 300; row++) {
            for (j = y = 0; j < 12; j++) {
                x = normal()
                y += (j < 2 ? 0.12 : 0.2) * x
                printf "%.3f ", j < 2 ? exp(0.6 * x) : x
            }
            print 100 * exp(y + 0.02 * normal()) } }' | nn-train -q -o model
        echo 20 20 0 0 0 0 0 0 0 0 0 0 | nn-predict -q -m model --bare | is 150..500
    done
}
