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
        fails 1 'no rows to evaluate' "${@:2}" --by-file "$1" /dev/null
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
