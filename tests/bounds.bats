#!/usr/bin/env bats
# The ends of the evaluators' intervals, in cases that can be worked out by hand.
load helpers

@test "the AUC's interval stays between 0 and 1" {
    # One pair of nine is in the wrong order, and DeLong's standard error is 0.157.
    printf '%s\n' '0 1' '0 2' '1 3' '0 4' '1 5' '1 6' >rows
    nn-roc -q --ci -g auc rows | is '0.888..0.889 0.58..0.582 1'
    nn-roc -q --ci --lower -g auc rows | is '0.111..0.112 0 0.418..0.42'
}

@test "--unit resamples units with their rows' weights" {
    # Every unit has a weighted mean error of 0.25, and an accuracy of 0.75; so has every resample.
    for unit in $(seq 30); do printf '1 1 %d 3\n1 0 %d 1\n' "$unit" "$unit"; done >rows
    nn-regress -q --ci --unit 3 --weight 4 -g mae rows | is '0.25 0.25 0.25'
    nn-prf -q --ci --unit 3 --weight 4 -g accuracy rows | is '0.75 0.75 0.75'
}
