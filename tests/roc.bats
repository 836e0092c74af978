#!/usr/bin/env bats
load helpers

@test "the AUC is the count of pairs, with ties a half" {
    for seed in 1 2 3 4 5; do
        seeded $seed 'BEGIN { while (n++ < 300) { y = random() < 0.3; print y, int(9 * normal() + 4 * y) } }' >scores
        nn-roc --digits 12 -g auc scores | is "$(awk '$1 { p[++ps] = $2; next } { n[++ns] = $2 }
            END { for (i in p) for (j in n) wins += (p[i] > n[j]) + (p[i] == n[j]) / 2
                  printf "%.12g", wins / ps / ns }' scores)"
    done
}

@test "the curve, the thresholds and the bins are those found by hand" {
    printf '1 0.9\n0 0.7\n1 0.7\n1 0.3\n0 0.1\n' >scores
    nn-roc --curve --digits 2 scores | is '#fpr tpr threshold precision tp fp class' '0 0 inf 1 0 0 1' \
        '0 0.33 0.9 1 1 0 1' '0.5 0.67 0.7 0.67 2 1 1' '0.5 1 0.3 0.75 3 1 1' '1 1 0.1 0.6 3 2 1'
    nn-roc -g ks,ks_threshold,ece scores | is '0.5 0.3 0.26'
    nn-roc --min-recall 0.5 -g threshold scores | is 0.7
    nn-roc --min-precision 0.7 -g threshold,recall scores | is '0.3 1'
    nn-roc --max-fpr 0.4 -g threshold,fpr scores | is '0.9 0'
    nn-roc --calibration scores | is '* * *' '0.1 0 1' '0.3 1 1' '0.7 0.5 2' '0.9 1 1'
    awk '{ print $1, -$2 }' scores | nn-roc --lower --min-recall 0.5 -g threshold,auc | is '-0.7 0.75'
}

@test "a thinned curve keeps its ends" {
    nn-roc --curve --thin 5 --positive class_0 "$DATA/wine.pred" | cut -f 1,2 |
        is '#fpr tpr' '0 0' '* *' '* *' '* *' '1 1'
}

@test "columns of scores go with the classes in label order, or that of --labels" {
    printf 'a 9 1 1\nb 1 9 1\nc 1 1 9\n' >scores
    nn-roc -s 2-4 -g auc scores | is 1
    nn-roc -s 4,3,2 --labels c,b,a -g auc scores | is 1
    fails 1 '2 columns of scores, but 3 classes' nn-roc -s 2,3 scores
    fails 1 probabilities nn-roc -s 2-4 -g log_loss scores
}

@test "a class that the truth lacks is nan, and left out of the mean" {
    printf '#truth prediction p:a p:b p:c\na a .8 .1 .1\nb b .1 .8 .1\n' >scores
    says 'nan.*: c' nn-roc --per-class scores | is '* * * *' 'a 1 1 1' 'b 1 1 1' 'c nan nan 0'
    nn-roc -g auc scores | is 1
}

@test "nothing is guessed" {
    printf '1 0.1\n0 0.9\n' | says --lower nn-roc -g auc | is 0
    fails 1 'only the class' nn-roc --positive x < <(printf 'a 0.1\na 0.9\n')
    fails 1 "only the truth's labels" nn-roc < <(printf '0 0\n1 1\n1 0\n')
    fails 2 --positive nn-roc < <(printf 'a 0.1\nb 0.9\n')
}

@test "a true class with no column scores 0, and curves are parted for gnuplot" {
    printf '#truth p:a p:b\na .8 .2\nb .1 .9\nc .5 .5\n' >scores
    says 'score 0: c' nn-roc --per-class scores | grep ^c | is 'c 0.5 0.333333 1'
    nn-roc --curve --by-file scores scores | grep -c '^$' | is 10
}
