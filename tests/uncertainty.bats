#!/usr/bin/env bats
load helpers

# 500 experiments of 200 rows: the truth, a prediction, and the experiment's number.
experiments() {
    seeded "$1" "BEGIN { for (e = 0; e < 500; e++) for (i = 0; i < 200; i++) { $2; print y, guess, e } }"
}

# The share of the intervals in fields LOW and LOW + 1 that hold the true value.
covered() {
    awk -v truth="$1" -v low="$2" '{ n += $low <= truth && truth <= $(low + 1) } END { print n / NR }'
}

@test "95% intervals of accuracy and F cover the truth about 95% of the time" {
    experiments 1 'y = random() < 0.5; guess = random() < 0.8 ? y : 1 - y' |
        nn-prf --by 3 --ci --resamples 500 -g accuracy,f1 >out
    covered 0.8 3 <out | is 0.92..0.975
    covered 0.8 6 <out | is 0.92..0.975
}

@test "so do those of the AUC, which is Phi(1 / sqrt 2) for normal scores 1 apart" {
    experiments 2 'y = i % 2; guess = y + normal()' | nn-roc --by 3 --ci -g auc | covered 0.76025 3 |
        is 0.92..0.975
}

@test "so do those of the MAE, and of its difference between two models" {
    experiments 3 'y = i; guess = y + normal()' >one
    experiments 4 'y = i; guess = y + 2 * normal()' >other
    nn-regress --by 3 --ci --resamples 300 -g mae one | covered 0.797885 3 | is 0.92..0.975
    nn-regress --by 3 --versus other --resamples 300 -g mae one | covered -0.797885 5 | is 0.92..0.975
}

@test "DeLong's test rejects about 5% of equal models" {
    experiments 5 'y = i % 2; guess = y + normal()' >one
    experiments 6 'y = i % 2; guess = y + normal()' >other
    nn-roc --by 3 --versus other -g auc one | awk '{ n += $7 < 0.05 } END { print n / NR }' | is 0.025..0.08
}

@test "a model does not differ from itself" {
    for command in nn-prf nn-roc; do
        $command --versus "$DATA/cancer.pred" --resamples 50 "$DATA/cancer.pred" | tail -n +4 |
            cut -f 4- | sort -u | is '0 0 0 1'
    done
}

@test "rows and their matrix give one interval, and counts have none" {
    nn-confusion "$DATA/wine.pred" | nn-prf --ci | cmp - <(nn-prf --ci "$DATA/wine.pred")
    nn-regress --ci -g n,max_error "$DATA/diabetes.pred" | is '442 nan nan * nan nan'
}

@test "other rows, a matrix and fractional weights are refused" {
    fails 1 'truth differs' nn-prf --versus <(sed '4s/^class_0/class_1/' "$DATA/wine.pred") "$DATA/wine.pred"
    fails 1 matrix nn-prf --versus <(nn-confusion "$DATA/wine.pred") "$DATA/wine.pred"
    fails 1 fraction nn-prf --ci --weight w "$DATA/wine.pred"
}

@test "the seed, the resamples and the level each act on the bootstrap" {
    interval() { nn-regress --ci -g mae "$@" "$DATA/diabetes.pred"; }
    interval | cmp - <(interval --seed 1 --resamples 2000 --level 0.95)
    [[ $(interval --seed 2) != "$(interval)" ]]
    interval --resamples 1 | awk '{ print $3 - $2 }' | is 0
    # The mean's standard error is 1.53, and half of a normal lies within 0.674 of those.
    interval --level 0.5 | awk '{ print $3 - $2 }' | is 1.9..2.25
}

@test "nn-roc resamples within each class, and a resample with no value is counted" {
    printf '1 0.9\n0 0.1\n0 0.2\n0 0.3\n' | nn-roc --ci -g average_precision 2>&1 | is '1 1 1'
    printf '1 1\n2 2\n' | says 'undefined in [0-9]+ of 2000' nn-regress --ci -g r2 | is '1 1 1'
}

@test "with one row a unit, --unit agrees with the plain bootstrap" {
    seeded 7 'BEGIN { while (n++ < 600) { y = random() < 0.4; s = y + normal(); print y, s, (s > 0.5), n } }' >rows
    nn-regress --ci --unit 4 --resamples 200 rows | cmp - <(nn-regress --ci --resamples 200 rows)
    for command in 'nn-prf -p 3 -g accuracy,f1,mcc' 'nn-roc -g auc,ks'; do
        paste <($command --ci rows | tr '\t' '\n') <($command --ci --unit 4 rows | tr '\t' '\n') |
            awk '{ gap = $1 - $2; if (gap * gap > worst) worst = gap * gap } END { print sqrt(worst) }' | is 0..0.012
    done
}

@test "copies of a row within its unit do not narrow any interval" {
    seeded 8 'BEGIN { while (n++ < 60) { y = n % 2; s = y + normal(); print y, s, (s > 0.5), n, (s > 0) } }' >rows
    cat rows rows rows rows | shuffled 1 >copies
    for command in 'nn-prf -p 3 -g accuracy,recall,kappa' 'nn-roc -g auc,average_precision' 'nn-regress -g mae,r2'; do
        $command --ci --unit 4 --resamples 200 copies | is "$($command --ci --unit 4 --resamples 200 rows)"
    done
    compare() { nn-prf -p 3 -g accuracy --unit 4 --versus <(awk '{ $3 = $5 } 1' "$1") "$1"; }
    compare copies | is "$(compare rows)"
}

@test "intervals over units cover the truth where those over rows do not" {
    experiments 9 'if (i % 5 == 0) y = normal(); guess = 0' | awk '{ print $0, int((NR - 1) / 5) }' >rows
    nn-regress --by 3 --ci --resamples 200 -g bias --unit 4 rows 2>/dev/null | covered 0 3 | is 0.91..0.975
    nn-regress --by 3 --ci --resamples 200 -g bias rows 2>/dev/null | covered 0 3 | is 0.5..0.7
}

@test "a missing unit is an error, and few units get a warning" {
    fails 1 ':2: column 3.*missing' nn-regress --ci --unit 3 < <(printf '1 1 a\n2 3 NA\n')
    printf '1 1 a\n2 3 a\n' | says 'one unit' nn-regress --ci --unit 3 -g mae | is '0.5 nan nan'
    printf '1 1 a 1.5\n2 3 b 0.5\n' | says 'only 2 units' nn-regress --ci --unit 3 --weight 4 -g mae | is '0.25 0 1'
}

@test "several runs on the same rows get a warning when they are pooled for an interval" {
    says 'same truths.*--by-file --mean' nn-prf --ci -g accuracy "$DATA"/cancer{,-rival}.pred >out
    [[ -z $(nn-prf --ci -g accuracy <(head -n 101 "$DATA/cancer.pred") <(sed '2,101d; 201q' "$DATA/cancer.pred") 2>&1 >out) ]]
}

@test "resamples that are drawn together give the interval of those drawn one by one" {
    # nn-prf draws them together for large units. nn-regress never does, and its mae is the accuracy.
    seeded 6 'BEGIN { while (n++ < 20000) { y = int(6 * random()); print y, (random() < 0.7 ? y : int(6 * random())), "u" int(n / 400) } }' >rows
    awk '{ print 0, $1 == $2, $3 }' rows | nn-regress --unit 3 --ci --resamples 50 -g mae >expected
    nn-prf --unit 3 --ci --resamples 50 -g accuracy rows | cmp - expected
}
