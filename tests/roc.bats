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

@test "columns that are named for classes belong to them, and others get a warning" {
    rows='a .1 .2 .7\nb .1 .7 .2\nc .7 .2 .1'
    for header in 'c b a' 'prob_c prob_b prob_a' 'P(c) P(b) P(a)'; do
        printf '%b\n' "truth $header" "$rows" | nn-roc -s 2- -g auc,log_loss 2>&1 | is '1 0.356675'
    done
    printf '%b\n' 'truth c b a' "$rows" | sed '$d' | nn-roc -s 2- -g classes,log_loss | is '3 0.356675'
    printf '%b\n' 'truth x y z' "$rows" | says '"x" for a' nn-roc -q -s 2- >out
    printf '%b\n' 'truth c b a' "$rows" | nn-roc --positive a -g auc | is 1
    printf '%b\n' 'truth c b a' "$rows" | nn-roc -g classes,auc | is '3 1'
    printf 'truth no yes\nno .8 .2\nyes .3 .7\n' >pair
    nn-roc -g auc pair | is 1
    says 'named for the class no' nn-roc -s no --positive yes pair >out
}

@test "LIBSVM's header gives the order of the classes, and a score is found beside a prediction" {
    printf 'labels 1 -1\n1 0.8 0.2\n-1 0.3 0.7\n-1 0.4 0.6\n1 0.55 0.45\n1 0.9 0.1\n' >scores
    nn-roc --truth-file <(printf '%s\n' 1 -1 1 -1 1) -g auc scores | is 0.833333
    printf 'y_true y_pred y_score\n1 1 .8\n0 1 .6\n' | nn-roc -g auc | is 1
}

@test "log_loss and brier need no second class" {
    nn-roc -g log_loss,brier <<<'1 0.7' 2>&1 | is '0.356675 0.09'
    nn-roc -g log_loss <<<'no 0.3' | is 0.356675
    nn-roc -g log_loss --positive cat <<<'dog 0.3' | is 0.356675
    printf 'truth p:a p:b p:c\nb .2 .7 .1\n' | nn-roc -g log_loss,brier | is '0.356675 0.14'
    fails 1 'only the class' nn-roc -g auc,log_loss <<<'1 0.7'
}

@test "probabilities may have been rounded, and a note says why scores are none" {
    three() { printf 'truth p:a p:b p:c\na %s\nb 0.12 0.76 0.12\nc 0 0 1\n' "$1"; }
    three '0.33 0.33 0.33' | nn-roc -g log_loss | is 0.461033
    three '0.97 0.012 0.013' | nn-roc -g log_loss | is 0.101632
    three '0.33 0.33 0.32' | says 'left out.*sum to 1' nn-roc | tail -n 1 | is 'average_precision 1'
    printf '1 2\n0 0\n' | says 'left out.*0 to 1' nn-roc >out
}

@test "two classes with no positive one get a note about the average precision" {
    says 'mean of both.*--positive' nn-roc -g average_precision "$DATA/cancer.pred" >out
    [[ -z $(nn-roc -g auc "$DATA/cancer.pred" 2>&1 >/dev/null) ]]
}

@test "of thresholds that are equally good the highest is chosen, which may be inf" {
    printf '1 0.9\n0 0.7\n1 0.5\n0 0.1\n' >scores
    nn-roc --best accuracy scores | tail -n 4 | is 'threshold 0.9' 'precision 1' 'recall 0.5' 'fpr 0'
    nn-roc --best f1 -g threshold scores | is 0.5
    nn-roc --cost 1,0 -g threshold,recall scores | is 'inf 0'
    for costs in 1 1,-1 0,0; do fails 2 cost nn-roc --cost $costs scores; done
    fails 2 'only one' nn-roc --best f1 --cost 1,1 scores
}

@test "--top adds a row, breaks ties as scikit-learn does, and needs a column for each class" {
    printf 'truth p:a p:b p:c\na .4 .4 .2\nb .4 .4 .2\nb .4 .4 .2\nc .5 .3 .2\n' >scores
    nn-roc --top 1 scores | tail -n 1 | is 'top_accuracy 0.5'
    nn-roc --top 1 --lower -g top_accuracy scores | is 0.25
    fails 2 'needs --top' nn-roc -g top_accuracy scores
    fails 2 'each class' nn-roc --top 1 < <(printf '1 .9\n0 .1\n')
}

@test "a very wide table costs no more than its size" {
    needs_plain_build
    awk 'BEGIN { for (r = 0; r < 3; r++) { printf "%s", r ? "c" r : "truth"
        for (i = 1; i <= 200000; i++) printf " %s", r ? i == r : "p:c" i; print "" } }' >wide
    ulimit -t 10
    nn-roc -g classes,auc wide 2>/dev/null | is '200000 1'
    sed 1s/p://g wide | nn-roc -s 2- -g classes,auc 2>/dev/null | is '200000 1'
}

@test "a row of probabilities is not scored by its first column unasked" {
    printf '1 0.2 0.8 7\n0 0.9 0.1 7\n' >bare
    fails 1 '--score 2-3' nn-roc bare
    fails 1 '--score 2-3' nn-prf --threshold 0.5 bare
    fails 1 '--score 1-2' nn-roc --truth-file <(cut -d ' ' -f 1 bare) <(cut -d ' ' -f 2,3 bare)
    nn-roc -s 2-3 -g auc bare | is 1
    fails 1 '--score 2-3' nn-roc < <(cat <(echo 'y first second z') bare)
    printf '1 0.8 0.5\n0 0.3 0.5\n' | nn-roc -g auc 2>&1 | is 1
}

@test "the measure cost is a row's mean cost at the cheapest threshold" {
    # Calling four rows positive makes two false alarms, at 3 each.
    printf '1 0.9\n0 0.8\n0 0.6\n1 0.4\n0 0.1\n' >scores
    nn-roc --cost 3,20 -g threshold,cost scores | is '0.4 1.2'
    nn-roc --cost 3,4 -g threshold,cost scores | is '0.9 0.8'
    fails 2 'needs --cost' nn-roc --best f1 -g cost scores
}

@test "--lower is suggested for all the groups together, not for a small one" {
    printf '1 .9 a\n1 .8 a\n0 .2 a\n0 .1 a\n1 .4 b\n0 .6 b\n' >scores
    nn-roc --by 3 -g auc scores 2>&1 | is 'a 1' 'b 0'
    says 'on average.*leave out --lower' nn-roc --lower --by 3 -g auc scores >out
}

@test "one p: column beside a file with two does not give the other class a probability of 0" {
    printf 'truth p:yes\nyes 0.9\nno 0.2\n' >one
    printf 'truth p:no p:yes\nyes 0.1 0.9\nno 0.8 0.2\n' >two
    fails 1 'sum to 1' nn-roc -g log_loss one two
    fails 1 'sum to 1' nn-roc -g log_loss two one
    nn-roc -g auc one two | is 1
    nn-roc -s p:yes -g log_loss one two | is 0.164252 # -(ln 0.9 + ln 0.8) / 2
}

@test "a long ranking, which the threads share, gives what the counts of its rows give" {
    for levels in 3 1000 1000000; do
        seeded 1 'BEGIN { print "truth score"; while (n++ < 270000) { x = random(); print (random() < x ^ 2), int(x * '$levels') } }' >rows
        sed 1d rows | sort | uniq -c | awk 'BEGIN { print "n truth score" } 1' >counts
        expected=$(nn-roc -q --weight n --digits 12 -g auc,average_precision,ks,ks_threshold counts)
        nn-roc -q --digits 12 -g auc,average_precision,ks,ks_threshold rows | is "$expected"
    done
}

@test "of equal gaps far apart in a long ranking, KS takes the highest threshold" {
    awk 'BEGIN { print "truth score"; for (i = 0; i < 280000; i++) print int(i / 70000) % 2, i }' |
        nn-roc -q -g auc,ks,ks_threshold | is '0.75 0.5 210000'
}
