#!/usr/bin/env bats
# The scripts in man/examples. They run in a locale with a decimal comma, where there is one.
# shellcheck disable=SC2016 # backquotes and dollars in users' text are the point
load helpers

EXAMPLES=$ROOT/man/examples
AWKWARD='my $(touch ran) `touch ran` (1)'"'"'s #%.txt'

experiment() {
    MAKEFLAGS='' abroad make -s -j 2 -f "$EXAMPLES/experiment.mk" DATA="$DATA/wine.txt" "$@"
}

@test "the demo trains and evaluates a table of any name" {
    cp "$DATA/wine.txt" "$AWKWARD"
    abroad sh "$EXAMPLES/demo.sh" "$AWKWARD" >out
    grep -A 1 -e --ci out | tail -n 1 | is '0.9..1 0.7..1 0.9..1'
    grep '^#column.importance' out
    tail -n 1 out | is '| 0.8..1 | 0.8..1 |'
}

@test "the experiment ranks its runs, compares the best two, and ends with means over the seeds" {
    experiment SIZES='4 16' SEEDS='1 2' gate >out
    cut -f 1 ranking.tsv | sort | is 16-1 16-2 4-1 4-2
    sort -c -g -k 2 ranking.tsv
    grep ^accuracy versus.tsv | is 'accuracy 0.85..1 0.85..1 * * * 0..1'
    is '#hidden measure value sd low high' '4 accuracy * * * *' '16 accuracy 0.85..1 * * *' <out
}

@test "the experiment forgets a size that has left its list" {
    experiment SIZES='4 16' SEEDS=1 gate
    for size in 4 16; do
        experiment SIZES=$size SEEDS=1 gate
        cut -f 1 ranking.tsv | is $size-1
        cmp place-1.test $size-1.predictions
    done
}

@test "the experiment's interval is Student's" {
    printf '%s\n' 'truth prediction' 'a a' 'b b' 'a b' 'b a' >7-1.predictions
    printf '%s\n' 'truth prediction' 'a a' 'b b' 'a a' 'b a' >7-2.predictions
    printf '%s\n' 'truth prediction' 'a a' 'b b' 'a a' 'b b' >7-3.predictions
    experiment SIZES=7 SEEDS='1 2 3' --old-file=7-{1,2,3}.predictions means.tsv
    tail -n 1 means.tsv | is '7 accuracy 0.75 0.25 0.129 *' # 0.75 - 4.303 * 0.25 / sqrt(3)
}

@test "the experiment ranks by value in a locale with a decimal comma" {
    has_comma_locale || skip "there is no locale de_DE.UTF-8"
    for run in 1-1:0.6 2-1:0.9 3-1:0.7; do
        printf 'truth p:0 p:1\n1 %s\n0 0.5 0.5\n' "0.$((10 - ${run#*.})) ${run#*:}" >"${run%:*}.validation"
    done
    experiment SIZES='1 2 3' SEEDS=1 --old-file={1,2,3}-1.validation ranking.tsv
    cut -f 1 ranking.tsv | is 2-1 3-1 1-1
}

@test "the experiment fails at its gate, and works with one model" {
    experiment SIZES=4 SEEDS=1 REQUIRE='accuracy > 0.5' gate
    grep ^accuracy versus.tsv | is 'accuracy 0.85..1 0..1 0..1'
    run ! experiment SIZES=4 SEEDS=1 REQUIRE='accuracy>1' gate
    [[ $output == *'gate] '*' 3' ]]
}

@test "the experiment takes a table of any name, follows its changes, and never overwrites it" {
    cp "$DATA/wine.txt" "$AWKWARD"
    experiment DATA="$AWKWARD" test.txt
    nn-split test "$DATA/wine.txt" | cmp - test.txt
    touch -t 200001010000 test.txt
    cp "$DATA/iris.txt" "$AWKWARD"
    experiment DATA="$AWKWARD" test.txt
    nn-split test "$DATA/iris.txt" | cmp - test.txt
    cp "$DATA/wine.txt" train.txt
    run ! experiment DATA=train.txt train.txt
    cmp "$DATA/wine.txt" train.txt
    [[ ! -e ran ]]
}

@test "a failure early in a pipe fails the experiment, even where make has no .SHELLFLAGS" {
    echo rubbish >4-1.validation
    run ! experiment .SHELLFLAGS=-c SIZES=4 SEEDS=1 -o 4-1.validation ranking.tsv
    [[ $output == *nn-roc:* && ! -e ranking.tsv ]]
}

@test "the experiment draws its pictures" {
    needs gnuplot
    experiment SIZES=4 SEEDS=1
    [[ -s means.png && -s roc.png && -s confusion.png && -s learning.png ]]
}

# sharded COMMAND...: a script that works in shards scores as one process does, though some shards
# have no rows, and trains an ensemble of three.
sharded() {
    { head -n 600 "$DATA/digits.txt" && seq -f '# comment %060g' 4000 && tail -n +601 "$DATA/digits.txt"; } >"$TABLE"
    nn-train -q --epochs 1 -o "$AWKWARD" "$DATA/digits.txt"
    abroad "${@:2}" "$AWKWARD" "$TABLE" "$1" | cmp - <(nn-predict -m "$AWKWARD" "$DATA/digits.txt" | nn-prf)
    abroad "${@:2}" --train "$DATA/digits.txt" 3 -q --hidden 32 --epochs 20 >merged
    grep -c '^nn-model' merged | is 3
    nn-predict -m merged "$DATA/digits.txt" | nn-prf -g accuracy | is 0.9..1
    [[ ! -e ran ]]
}

# quoted SHARDS COMMAND...: it refuses a line break in a quoted field, and takes other quotes.
quoted() {
    printf '%s\n' size,note,kind '1,"a,",x' '2,5" nail,y' '3,"say ""b""",x' >whole.csv
    nn-train -q --hidden 0 -o model whole.csv
    "${@:2}" model whole.csv "$1" | cmp - <(nn-predict -m model whole.csv | nn-prf)
    printf '%s\n' '4,"two ""c""' 'lines",y' | cat whole.csv - >broken.csv
    fails 1 'quoted field has a line break' "${@:2}" model broken.csv "$1"
    printf '%s\n' '"size" "note" "kind"' '4 "two' 'lines" "y"' >broken.txt
    fails 1 'quoted field has a line break' "${@:2}" --train broken.txt 2
}

@test "GNU parallel scores and trains in shards" {
    needs parallel
    export PARALLEL_HOME=$PWD
    TABLE="at 10:30, [a]* $AWKWARD" sharded 40k bash "$EXAMPLES/parallel.sh"
    quoted 40k bash "$EXAMPLES/parallel.sh"
}

@test "Spark scores and trains in shards" {
    [[ -n ${NN_SPARK:-} ]] || skip "run by make spark"
    TABLE="at 10:30, [a]* $AWKWARD" sharded 8 "${PYTHON:-python3}" "$EXAMPLES/spark.py"
    quoted 2 "${PYTHON:-python3}" "$EXAMPLES/spark.py"
}

@test "Spark passes on bytes that are not UTF-8" {
    [[ -n ${NN_SPARK:-} ]] || skip "run by make spark"
    { echo drink,y && for _ in {1..50}; do printf 'caf\351,a\r\ncaf\350,b\r\n'; done; } >table
    nn-train -q --hidden 0 -o model table
    "${PYTHON:-python3}" "$EXAMPLES/spark.py" model table 3 | tail -n 1 | is '[accuracy] 1 1 1 100'
}
