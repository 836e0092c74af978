#!/usr/bin/env bats
load helpers

quick() {
    nn-train -q --epochs 3 --hidden 8 "$@"
}

@test "the defaults learn digits, and beat the mean on diabetes" {
    nn-split train "$DATA/digits.txt" | nn-train -q --epochs 20 -o model
    nn-split test "$DATA/digits.txt" | nn-predict -m model | nn-prf -g accuracy | is 0.96..1
    nn-train -q --cv 3 "$DATA/diabetes.txt" | nn-regress -g r2 | is 0.35..0.6
}

@test "the model is the same on any threads and any kernels, and differs by seed" {
    big() { nn-train -q --hidden 150,70 --epochs 2 "$@" "$DATA/digits.txt" | cksum; }
    one=$(big -j 1)
    [[ $(big -j 2) == "$one" && $(big -j 5) == "$one" && $(big --seed 2) != "$one" ]]
    if NN_ISA=avx2 quick "$DATA/iris.txt" &>/dev/null; then
        [[ $(NN_ISA=avx2 big) == "$one" && $(NN_ISA=baseline big) == "$one" ]]
    fi
}

@test "the model is the same when the threads share a wide first layer by neurons" {
    wide() { nn-train -q --batch 16 --dropout 0.1 --epochs 1 "$@" "$DATA/digits.txt" | cksum; }
    for hidden in 512,64 500,70,140,30; do
        [[ $(wide --hidden $hidden -j 2) == "$(wide --hidden $hidden -j 1)" ]]
    done
}

@test "a first layer of 320 inputs learns, and is the same on any threads and any kernels" {
    awk 'NR > 1 { for (i = 0; i < 320; i++) printf "%s ", $(i % 64 + 1) + $(i * i % 61 + 1); print $NF }' \
        "$DATA/digits.txt" >wide
    nn-split train wide >learned
    wide() { nn-train -q --hidden 160,40 --batch 100 --epochs 8 "$@" learned; }
    wide -j 1 >model
    nn-split test wide | nn-predict -m model | nn-prf -g accuracy | is 0.93..1
    wide -j 2 | cmp - model
    wide -j 3 | cmp - model
    if NN_ISA=avx2 quick "$DATA/iris.txt" &>/dev/null; then
        NN_ISA=avx2 wide | cmp - model
        NN_ISA=baseline wide | cmp - model
    fi
}

@test "the model is the same when the zeros of relu are skipped" {
    NN_ISA=avx2 quick "$DATA/iris.txt" &>/dev/null || skip "only AVX2 skips them"
    sparse() { nn-train -q --hidden 200,130,64 --act relu --epochs 1 "$@" "$DATA/digits.txt" | cksum; }
    for batch in 33 64 150; do
        dense=$(NN_ISA=baseline sparse --batch $batch -j 1)
        [[ $(NN_ISA=avx2 sparse --batch $batch -j 1) == "$dense" ]]
        [[ $(NN_ISA=avx2 sparse --batch $batch -j 2) == "$dense" ]]
    done
}

@test "every activation, output, loss and optimizer learns" {
    for options in --act={sigmoid,bipolar-sigmoid,tanh,leaky-relu,elu,silu,softplus,gelu} \
        --output={linear,sigmoid,tanh} --loss={squared,absolute,huber} --optimizer=sgd --code=global; do
        nn-train -q --hidden 16 "$options" "$DATA/wine.txt" | nn-predict "$DATA/wine.txt" |
            nn-prf -g accuracy | is 0.93..1
    done
}

@test "the perceptron rule separates seeded separable sets" {
    for seed in $(seq 12); do
        seeded "$seed" 'BEGIN {
            for (i = 0; i < 4; i++) w[i] = normal()
            while (n < 80) {
                net = 0.3 * w[0]; row = ""
                for (i = 1; i < 4; i++) { x = normal(); net += w[i] * x; row = row x " " }
                if (net ^ 2 > 0.01) { print row (net > 0); n++ }
            } }' >points
        nn-train -q --output bipolar-step --code global points 2>said | nn-predict points |
            nn-prf -g accuracy | is 1
        [[ ! -s said ]]
    done
}

@test "a perceptron that fails on XOR keeps its best weights, and a hidden layer succeeds" {
    printf '0 0 0\n0 1 1\n1 0 1\n1 1 0\n' >xor
    says 'linearly separable' nn-train --output step --code global xor | nn-predict xor |
        nn-prf -g accuracy | is 0.75
    nn-train -q xor | nn-predict xor | nn-prf -g accuracy | is 1
}

@test "seven bits keep ten classes three bits apart, as Hamming's code does" {
    quick --code global --bits 7 "$DATA/digits.txt" | awk '$1 == "code" {
        least = 7
        for (a = 2; a <= NF; a++) for (b = 2; b < a; b++) {
            for (d = i = 0; i++ < 7;) d += substr($a, i, 1) != substr($b, i, 1)
            if (d < least) least = d
        }
        print NF - 1, least }' | is '10 3'
}

@test "a time stamp keeps its signal" {
    seq 200 | awk '{ printf "1700000000%03d %s\n", $1, ($1 > 100 ? "late" : "early") }' >stamps
    nn-train -q stamps | nn-predict stamps | nn-prf -g accuracy | is 0.97..1
}

@test "categories and missing values are learned from, and ids are left out" {
    seq 120 | awk 'BEGIN { print "id,colour,size,y" } { split("red,blue,", colours, ",")
        print "row" $1 "," colours[$1 % 3 + 1] "," ($1 % 2 ? $1 : "NA") ",c" $1 % 6 }' >table
    says '"id" is left out' nn-train table | nn-predict table | nn-prf -g accuracy | is 1
}

@test "the task follows the target" {
    seq 40 | awk '{ print $1, $1 % 3, $1 % 3 + 0.5, $1 }' >table
    says classify nn-train --epochs 1 -t 2 table >model
    says regress nn-train --epochs 1 -t 3 table >model
    says regress nn-train --epochs 1 -t 4 table >model
    says regress nn-train --epochs 1 -t 2 --task regress table >model
}

@test "weights and --balance set the odds where the inputs say nothing" {
    seq 40 | awk '{ print 1, ($1 % 4 ? 1 : 9), ($1 % 4 ? "a" : "b") }' >table
    chance() { nn-train -q --hidden 0 --epochs 300 --rate 0.05 "$@" table | nn-predict table | sed -n 2p; }
    chance -x 2 | is 'a a 0.74..0.76 *'
    chance --weight 2 | is 'a b 0.24..0.26 *'
    chance -x 2 --balance | is 'a * 0.49..0.51 *'
}

@test "the best epoch is kept, and patience stops the run" {
    nn-split train "$DATA/diabetes.txt" >learn
    nn-split test "$DATA/diabetes.txt" >check
    nn-train -q --epochs 500 --patience 5 --validate check --log log -o model learn
    best=$(tail -n +2 log | sort -g -k 3 | sed -n 1p)
    tail -n 1 log | cut -f 1 | is $((${best%%$'\t'*} + 5))
    nn-predict -m model check | nn-regress -g rmse | is "$(awk '{ printf "%.6g", $4 }' <<<"$best")"
}

@test "--init goes on from a model" {
    quick -o first "$DATA/iris.txt"
    nn-train -q --init first --rate 1e-30 --epochs 1 "$DATA/iris.txt" | nn-predict "$DATA/iris.txt" |
        cmp - <(nn-predict -m first "$DATA/iris.txt")
    nn-train -q --init first --epochs 200 "$DATA/iris.txt" | nn-predict "$DATA/iris.txt" |
        nn-prf -g accuracy | is 0.95..1
    fails 2 'describe another' nn-train --init first --hidden 9 "$DATA/iris.txt"
    fails 1 "model's classes" nn-train -q --init first <<<'1 2 3 4 rose'
}

@test "cross-validation stops if one fold holds all the rows that have weight" {
    seq 8 | awk '{ print $1, $1 == 5, $1 / 3 }' >table
    fails 1 'fold [12] leaves no rows to train on' nn-train -q --cv 2 --weight 2 table
}

@test "cross-validation is nn-split, nn-train and nn-predict, fold by fold" {
    nn-train -q --epochs 5 --cv 3 --keep alcohol "$DATA/wine.txt" >all
    cut -f 6 all | tail -n +2 | cmp - <(cut -d ' ' -f 1 "$DATA/wine.txt" | tail -n +2)
    for fold in 1 2 3; do
        nn-split --folds 3 --fold $fold train "$DATA/wine.txt" | nn-train -q --epochs 5 -o model
        nn-split --folds 3 --fold $fold test "$DATA/wine.txt" | nn-predict -m model --output-header none |
            cmp - <(awk -v fold=$fold '$7 == fold' all | cut -f 1-5)
    done
}

@test "a class that a fold has not seen scores 0" {
    { cat "$DATA/iris.txt"; echo 9 9 9 9 rose; } | quick --cv 2 | tail -n 1 | is 'rose * 0 * * * *'
}

@test "bad data is named, and gives no model" {
    sed '77s/^[^ ]*/6.8x/' "$DATA/iris.txt" >typo
    fails 1 'typo:77: column 1 "sepal_length": "6.8x".*if it has a unit, give --number' nn-train typo
    fails 1 'stdin:2: column 1: "inf"' nn-train < <(printf '1 a\ninf b\n')
    fails 1 'only the class a' nn-train < <(printf '1 a\n2 a\n')
    fails 1 'hardly repeats' nn-train < <(seq 50 | sed 's/.*/& name&/')
    fails 1 'no input column' nn-train < <(printf 'a\nb\na\n')
    fails 1 'diverged.*--rate' nn-train --optimizer sgd --rate 1e9 "$DATA/diabetes.txt"
}

@test "what makes no sense is bad usage, with the reason" {
    fails 2 'no derivative' nn-train --output step --hidden 4 "$DATA/iris.txt"
    fails 2 'sum to 1' nn-train --output softmax --code global "$DATA/iris.txt"
    fails 2 probabilities nn-train --output linear --loss cross-entropy "$DATA/iris.txt"
    fails 2 regression nn-train --balance "$DATA/diabetes.txt"
    fails 2 'one of: linear' nn-train --act ramp "$DATA/iris.txt"
    fails 2 'need 4 bits' nn-train --code global --bits 3 "$DATA/digits.txt"
    fails 2 'no column "kind"' nn-train -t kind "$DATA/iris.txt"
    cp "$DATA/iris.txt" mine
    fails 2 'not a model' nn-train -o mine mine
}

@test "--cv prints enough digits for a target that is large beside its spread" {
    seq 20 | awk '{ printf "%d %.3f\n", $1, 1e9 + $1 / 8 }' >table
    nn-train -q --cv 2 --hidden 0 table | nn-regress -g r2 | is 0.99..1
}

@test "the first note says what is trained, and a second one names an option that asks for one network" {
    notes() { nn-train -o model "$@" "$DATA/iris.txt" 2>&1; }
    notes --hidden 3 --epochs 2 >one
    grep -q 'network [0-9]*-3-3, relu and softmax; 2 epochs' one
    grep -q -e '--[a-z]* asks for one network' one
    notes --hidden 3 --epochs 2 --ensemble 2 >other
    grep -q '2 networks, the first [0-9]*-3-3' other
    notes --output step --epochs 2 >>other
    nn-train --init model --epochs 2 "$DATA/iris.txt" 2>>other >out
    run ! grep 'asks for one network' other
}

@test "--patience needs rows to hold out, and takes those of --validate if there are any" {
    printf '1 a\n2 b\n' >table
    fails 1 'too few rows' nn-train -q --patience 3 table
    says 'on 2 held-out rows' nn-train --patience 3 --validate table -o model table
}

@test "a class of one row is never held out, so every network learns it" {
    { seq 60 | awk '{ print $1 % 2, 0, $1 % 2 ? "a" : "b" }' && echo 0 1 rare; } >table
    says 'on 60 held-out rows' nn-train --ensemble 5 --hidden 0 -o model table
}

@test "the default rate of plain descent is 0.02, and 0.2 through a sigmoid" {
    printf 'x y\n1 yes\n-1 no\n' >table
    for case in linear:0.02 sigmoid:0.2; do
        weights() { nn-train -q --hidden 0 --optimizer sgd --output "${case%:*}" --epochs 3 "$@" table | grep -A 2 '^layer'; }
        weights | cmp - <(weights --rate "${case#*:}")
    done
    weights() { nn-train -q --hidden 0 --epochs 3 --output sigmoid "$@" table | grep -A 2 '^layer'; }
    weights | cmp - <(weights --rate 0.02)
}
