#!/usr/bin/env bats
# What the five evaluators share.
# shellcheck disable=SC2317 # `each` calls the functions named check
load helpers

# Each evaluator, with a file for it.
each() {
    "$1" "$DATA/wine.pred" nn-confusion
    "$1" "$DATA/wine.pred" nn-prf --summary
    "$1" "$DATA/wine.pred" nn-roc
    "$1" "$DATA/cancer.pred" nn-roc --positive malignant --max-fpr 0.1
    "$1" "$DATA/diabetes.pred" nn-regress --all
    "$1" "$DATA/iris-clusters.pred" nn-cluster
}

@test "the figures are scikit-learn's and SciPy's" {
    cd "$DATA"
    while IFS=$'\t' read -r command expected; do
        $command --digits 12 </dev/null | is "$expected"
    done <pinned
}

@test "the order of the rows does not matter" {
    check() { { head -n 1 "$1" && tail -n +2 "$1" | shuffled 1; } | "${@:2}" | is "$("${@:2}" "$1")"; }
    each check
}

@test "a weight of 3 is three rows, and one of 0 none" {
    check() {
        awk 'NR > 1 { $NF = NR % 4 } 1' "$1" >weighted
        awk '{ for (i = NR > 1 ? $NF : 1; i > 0; i--) print }' weighted >rows
        "${@:2}" --weight w weighted | is "$("${@:2}" rows)"
    }
    each check
}

@test "a group's report is that of its rows alone, and so is a file's" {
    check() {
        awk 'NR > 1 { $NF = NR % 2 ? "odd" : "even" } 1' "$1" >grouped
        grep -v 'odd$' grouped >even
        grep -v 'even$' grouped >odd
        "${@:2}" odd | tail -n +2 >expected
        "${@:2}" --by w grouped | grep ^odd | cut -f 2- | cmp - expected
        "${@:2}" --by-file even odd | grep ^odd | cut -f 2- | cmp - expected
    }
    each check
}

@test "the truth may be in a file of its own, of as many rows" {
    check() {
        cut -d ' ' -f 2- "$1" >guesses
        "${@:2}" --truth-file "$1" guesses | cmp - <("${@:2}" "$1")
        fails 1 'more rows' "${@:2}" --truth-file <(sed '$d' "$1") guesses
        fails 1 'more rows' "${@:2}" --truth-file "$1" <(sed '$d' guesses)
    }
    each check
}

@test "a row with no truth is skipped aloud, and one with no prediction only on request" {
    check() {
        sed 5d "$1" | "${@:2}" >expected
        sed '5s/^[^ ]*/NA/' "$1" | says '1 row with no truth' "${@:2}" | cmp - expected
        awk 'NR == 5 { for (i = 2; i <= NF; i++) $i = "?" } 1' "$1" >holed
        fails 1 'holed:5: .*--skip-missing' "${@:2}" holed
        says 'skipped 1 row' "${@:2}" --skip-missing holed | cmp - expected
    }
    each check
}

@test "a clean run says nothing, and bad input gives no report" {
    check() {
        [[ -z $("${@:2}" "$1" 2>&1 >/dev/null) ]]
        fails 1 'no data rows' "${@:2}" <(head -n 1 "$1")
        fails 1 ':9: .*weight' "${@:2}" --weight w <(sed '9s/[^ ]*$/-1/' "$1")
        fails 1 'null: no data rows' "${@:2}" --by-file "$1" /dev/null
    }
    each check
}

@test "an unknown measure lists the known ones" {
    fails 2 'rmse, mae' nn-regress -g rms "$DATA/diabetes.pred"
}

@test "the header has three styles" {
    nn-confusion --output-header plain <<<'a a' | is 'truth\prediction a' 'a 1'
    nn-confusion --output-header none <<<'a a' | is 'a 1'
}

@test "no column is compared with itself, or replaced by another" {
    fails 2 'both the truth and the prediction' nn-prf -t 2 "$DATA/wine.pred"
    fails 1 'lacks the column "yhat"' nn-regress < <(printf '#y yhat\n1 1\n2 2\n#y age\n3 50\n')
    says 'named for the class benign' nn-roc -s p:benign --positive malignant "$DATA/cancer.pred" >out
}

@test "the columns are those given, else those so named, else the first two" {
    printf 'a prediction truth b\n1 2 4 8\n2 3 5 9\n' >table
    nn-regress -g bias table | is -2
    nn-regress -t a -p b -g bias table | is 7
    printf 'u v w\n1 2 4\n2 3 9\n' | says 'column 2|"v"' nn-regress -g bias | is 1
    printf 'u v prediction\n1 2 4\n2 3 5\n' | says 'truth is taken' nn-regress -g bias | is 3
}

@test "no figure depends on whether its rows came in blocks or one by one" {
    seeded 4 'BEGIN { while (n++ < 30000) { y = random() < 0.4; print y, y + normal(), (normal() + y > 0), 1 } }' >rows
    cut -d ' ' -f 1 rows >truths
    for command in 'nn-regress -p 2' 'nn-regress --all -p 2' 'nn-roc -s 2' 'nn-prf --summary -p 3'; do
        $command --digits 17 rows | cmp - <($command --digits 17 --truth-file truths rows)
    done
    nn-regress -g n,mae rows | is "$(awk '{ e += sqrt(($1 - $2) ^ 2) } END { print NR, e / NR }' rows)"
}

@test "rows that are not ranked stream in little memory" {
    needs_plain_build
    seq 3000000 | sed 's/.*/& 1&.5/' >rows
    ulimit -v 50000
    nn-regress -g n rows | is 3000000
    fails 1 fraction nn-prf <(sed 's/^[0-9]*/0/' rows)
}

@test "rows with no group come last, and groups that look alike get a warning" {
    printf 'a a x\na a NA\na a X\n' | says 'letter case' nn-prf --by 3 -g n | is 'X 1' 'x 1' 'NA 1'
}

@test "a truth file of several columns, or out of step, gets a warning" {
    printf '1 5\n2 6\n3 7\n' >wide
    printf '1\n\n2\n3\n' >gapped
    seq 3 | says 'first is taken|truth is taken' nn-regress --truth-file wide -g mae | is 0
    seq 3 | says 'blank line' nn-regress --truth-file gapped -g mae | is 0
}

@test "options that contradict each other are bad usage" {
    fails 2 stdin nn-prf --truth-file - </dev/null
    fails 2 by-file nn-prf --by 1 --by-file "$DATA/wine.pred"
    fails 2 matrix nn-prf --matrix --weight 1 "$DATA/wine.pred"
    fails 2 twice nn-confusion --labels a,a "$DATA/wine.pred"
    fails 2 'needs --curve' nn-roc --thin 3 "$DATA/wine.pred"
}

@test "the two columns are known by their usual names, in any order" {
    for header in 'y_pred y_true' 'Predicted Actual' 'pred observed' 'yhat gold' 'guess label' 'pred y'; do
        printf '%s\n' "$header" '3 1' '4 2' | says "truth is taken from the column \"${header#* }\"" nn-regress -g bias | is 2
    done
    printf 'label y_true note pred\n9 1 0 3\n9 2 0 4\n' | says 'prediction is taken.*"pred"' nn-regress -g bias | is 2
    printf 'text label answer\n9 1 3\n9 2 4\n' | nn-regress -g bias | is 2
    printf 'y guess label\n1 3 7\n2 4 7\n' | nn-regress --by label -g bias | is '7 2'
    printf 'gold silver\ngold gold\nsilver silver\n' | nn-prf -g n | is 3
}

@test "an id is never the truth or the prediction, but a class's id is a label" {
    for id in id Index PassengerId row_id '"Unnamed: 0"'; do
        printf '%s,y,guess\n7,1,3\n8,2,4\n' "$id" | nn-regress -g bias | is 2
        fails 1 'besides the ids' nn-regress < <(printf '%s,prediction\n7,1\n8,2\n' "$id")
    done
    printf 'class_id,guess,z\n1,3,9\n2,4,9\n' | nn-regress -g bias | is 2
    printf 'topic_id,guess\n1,3\n1,3\n2,4\n' | nn-regress -g bias | is 2
    printf 'id,guess,z,y\n7,3,9,1\n8,4,9,2\n' | nn-regress -t y -g bias | is 2
    printf 'user_id,guess\n1,3\n2,4\n' | nn-regress -t user_id -g bias | is 2
    printf 'valid,guess\n1,3\n2,4\n' | nn-regress -g bias | is 2
}

@test "one file's header shows the other's" {
    printf 'kind\na\nb\nc\n' >gold
    printf 'prediction\na\nb\nb\n' | nn-prf --truth-file gold -g n,accuracy | is '3 0.666667'
}

@test "beside a file of truth, one column is enough" {
    printf 'North East\nSouth West\n' >places
    says --separator nn-prf --truth-file places places >out
    nn-regress -g n,mae --truth-file <(printf '"y"\n1,9\n2,1\n') <(printf '"p"\n1,1\n2,9\n') | is '2 0.8'
}

@test "groups cost what they hold, however many labels the others have" {
    needs_plain_build
    awk 'BEGIN { for (i = 0; i < 60000; i++) print "c" i, "c" i - i % 2, i, i % 7 }' >rows
    ulimit -t 10
    nn-prf --by 3 -g classes,macro_f1 rows 2>/dev/null | sed -n 1,2p | is '0 60000 1' '1 60000 0'
    nn-prf --by 3 rows 2>/dev/null | wc -l | is 270001
    nn-confusion --by 3 --long rows | tail -n 1 | is '59999 c59999 c59998 1'
    nn-cluster --by 3 -g clusters rows | wc -l | is 60000
    nn-roc --by 3 -s 4 --positive c5 -g positives rows 2>/dev/null | grep -v '0$' | is '5 1'
}

@test "--get names its columns where the format needs names" {
    printf '1 1 x\n0 0 x\n' >pairs
    nn-prf --by 3 --ci -g n --output-format csv pairs | is group,n,n.low,n.high 'x,2,nan,nan'
    nn-prf --versus pairs -g n --output-format csv pairs | sed -n 1p | is n,n.other,n.difference,n.low,n.high,n.p
}

@test "weights, groups and units give the same figures in blocks as row by row" {
    seeded 5 'BEGIN { while (n++ < 30000) { y = n % 701 ? random() < 0.4 : "NA"
        print y, normal(), int(50 * random()), n % 997 ? int(9 * random()) : "NA", int(40 * random()) } }' >rows
    for options in '--weight 3' '--by 4' '--by 4 --weight 3 --unit 5 --ci --resamples 5'; do
        for command in "nn-regress -p 2 $options" "nn-roc -s 2 $options" "nn-prf --threshold 0 -s 2 $options"; do
            $command --digits 17 rows 2>&1 | cmp - <($command --digits 17 --truth-file rows -t 1 rows 2>&1)
        done
    done
}

@test "classes that look alike get a warning, and a title above two columns is no column" {
    printf 'Yes yes\nyes yes\n' | says 'letter case' nn-prf -g classes | is 2
    printf 'a 0.9\nb 0.2\nB 0.1\n' | says 'letter case' nn-roc --positive a -g auc | is 1
    printf 'Results\n1,1\n2,3\n' | nn-regress -g n,mae | is '2 0.5'
}

@test "a model in place of predictions points to nn-predict" {
    check() { fails 1 'is a model.*nn-predict' "${@:2}" <"$DATA/format-2-classes.model"; }
    each check
    fails 1 nn-predict nn-prf < <(printf 'nn-model 3\n# target y\ninput x number\n')
}

@test "a measure of another command or mode points there" {
    fails 2 'use nn-roc' nn-prf -g auc "$DATA/wine.pred"
    fails 2 'nn-cluster --silhouette' nn-cluster -g silhouette "$DATA/iris.txt"
}

@test "the labels of a LIBSVM file can be the truth" {
    printf '+1 2:0.5 9:1\n-1 1:1\n-1 4:2 5:1\n+1 3:1\n' >test.svm
    printf '1\n1\n-1\n1\n' | nn-prf --truth-file test.svm -g n,accuracy,fp 2>&1 | is '4 0.75 1'
    printf '1\n0\n0\n1\n' | nn-regress --truth-file test.svm -g mae 2>&1 | is 0.5
}

@test "a copy of the truth that is taken as the prediction gets a warning" {
    printf '1 2\n0 0\n1 0\n0 1\n' >bare
    cut -d ' ' -f 1 bare >truths
    for command in nn-prf nn-regress nn-cluster nn-confusion; do
        says 'copy of the truth.*--prediction' "$command" -q --truth-file truths bare >out
    done
    says 'copy of the truth' nn-prf -q --threshold 0.5 --truth-file truths bare >out
    nn-prf -p 1 --truth-file truths -g accuracy bare 2>&1 | is 1
    cat <(echo prediction) truths | nn-prf --truth-file truths -g accuracy 2>&1 | is 1
}

@test "columns of quantiles change no figure" {
    printf '#truth prediction q:0.1 q:0.9\n1 2 0 5\n4 4 NA NA\n7 5 3 9\n' >rows
    nn-regress -g n,mae rows 2>&1 | is '3 1'
    cut -d ' ' -f 2- rows | nn-regress --truth-file rows -g n,mae 2>&1 | is '3 1'
}
