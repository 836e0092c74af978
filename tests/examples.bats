#!/usr/bin/env bats
load helpers

EXAMPLES=$ROOT/man/examples

experiment() {
    MAKEFLAGS='' make -s -j 2 -f "$EXAMPLES/experiment.mk" DATA="$DATA/wine.txt" "$@"
}

# draw SCRIPT TEXT: all three kinds of picture are made from stdin, and two show the text.
draw() {
    cat >table
    gnuplot -c "$EXAMPLES/$1.gp" picture.png <table
    gnuplot -c "$EXAMPLES/$1.gp" picture.svg <table
    gnuplot -c "$EXAMPLES/$1.gp" <table >picture.txt
    [[ $(head -c 4 picture.png) == *PNG ]]
    grep -Fq "$2" picture.svg
    grep -Fq "$2" picture.txt
}

@test "the demo trains and evaluates" {
    sh "$EXAMPLES/demo.sh" "$DATA/wine.txt" | tail -n 1 | is '0.9..1 0.7..1 0.9..1'
}

@test "the experiment ranks its runs and compares the best two" {
    experiment SIZES='4 16' versus.tsv
    cut -f 1 ranking.tsv | sort | is 16-1 16-2 4-1 4-2
    sort -c -g -k 2 ranking.tsv
    grep ^accuracy versus.tsv | is 'accuracy 0.85..1 0.85..1 * * * 0..1'
}

@test "a failed step of the experiment leaves no target" {
    run ! experiment DATA=/dev/null train.txt
    [[ ! -e train.txt ]]
}

@test "the experiment draws its pictures" {
    needs gnuplot
    experiment SIZES=4
    [[ -s roc.png && -s confusion.png && -s learning.png ]]
}

@test "each gnuplot script draws our output, and a label stays plain text" {
    needs gnuplot
    # shellcheck disable=SC2016 # the backquotes are the point
    label='a_b `touch run` "c"'
    sed "s/p:class_0/\"p:${label//\"/\"\"}\"/; s/class_0/\"${label//\"/\"\"}\"/g" "$DATA/wine.pred" >pred
    nn-roc --curve pred | draw roc "$label"
    nn-roc --curve pred | draw pr "$label"
    nn-confusion pred | draw confusion "$label"
    nn-roc --calibration pred | draw calibration model
    nn-train -q --epochs 5 --holdout 0.2 --log log "$DATA/diabetes.txt" | nn-predict "$DATA/diabetes.txt" |
        draw regression perfect
    draw learning validation <log
    { echo x && seq -4 4; } | nn-act --append tanh | draw activations tanh:x
    [[ ! -e run ]]
}

@test "GNU parallel gives the report of a single process" {
    needs parallel
    nn-train -q --epochs 1 -o model "$DATA/digits.txt"
    PARALLEL_HOME=$PWD bash "$EXAMPLES/parallel.sh" model "$DATA/digits.txt" 40k |
        cmp - <(nn-predict -m model "$DATA/digits.txt" | nn-prf)
}

@test "Spark gives the report of a single process" {
    [[ -n ${NN_SPARK:-} ]] || skip "run by make spark"
    nn-train -q --epochs 1 -o model "$DATA/digits.txt"
    "${PYTHON:-python3}" "$EXAMPLES/spark.py" model "$DATA/digits.txt" |
        cmp - <(nn-predict -m model "$DATA/digits.txt" | nn-prf)
}
