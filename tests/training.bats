#!/usr/bin/env bats
# Each option of one network, and each default that nn-train(1) states.
load helpers

# One linear neuron, y = 3 x, and a table on which its error is 2 and its gradients are 2 and 2.
neuron() {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '3 0' end >neuron
    printf 'x y\n1 1\n' >row
}

weights() {
    nn-train -q --init neuron --holdout 0 "$@" row | grep -A 1 '^layer' | tail -n 1
}

# same_as TABLE 'OPTION...' 'MORE...' [OTHER...]: the further options change nothing, and each other does.
same_as() {
    read -ra given <<<"$2"
    read -ra stated <<<"$3"
    weights_of() { nn-train -q "${given[@]}" "$@" -o model && grep -Ev '^(#|training|checksum)' model | cksum; }
    plain=$(weights_of "$1") && again=$(weights_of "${stated[@]}" "$1") && [[ $again == "$plain" ]] || return
    for other in "${@:4}"; do
        changed=$(weights_of "$other" "$1") && [[ $changed != "$plain" ]] || return
    done
}

@test "a step of SGD is the rate times the gradient, for each loss" {
    neuron
    step() { weights --optimizer sgd --epochs 1 --rate 0.105 "$@"; }
    step | is '2.79999..2.80001 0.19999..0.20001' # the first step has 1 / 1.05 of the rate
    step --loss absolute | is '2.89999..2.90001 0.09999..0.10001'
    step --loss huber | is '2.89999..2.90001 0.09999..0.10001'
    step --decay 2 | is '2.19999..2.20001 0.19999..0.20001'
}

@test "momentum carries a step on, and the rate falls" {
    neuron
    # The rates are 0.1 / 1.1 and 0.1 / 1.9, and the gradients 2 and 1.63636.
    weights --optimizer sgd --epochs 2 --rate 0.1 --momentum 0 | is '2.7320..2.7321 *'
    weights --optimizer sgd --epochs 2 --rate 0.1 | is '2.6373..2.6374 *'
}

@test "Adam's first step is the rate, whatever the gradient" {
    neuron
    weights --epochs 1 --rate 0.105 | is '2.8999..2.9001 0.0999..0.1001'
}

@test "the defaults of one network are those of the manual" {
    same_as "$DATA/iris.txt" '--epochs 2' \
        '--hidden 128,128 --act relu --output softmax --scale robust --loss cross-entropy --optimizer adam --rate 0.003 --momentum 0.9 --dropout 0.2 --decay 1 --batch 32 --holdout 0 --seed 1' \
        --dropout=0 --decay=0 --batch=16 --act=tanh --scale=standard --holdout=0.2 --seed=2
    same_as "$DATA/digits.txt" '--epochs 1' '--rate 0.008 --dropout 0.1 --batch 74 --holdout 0.1' --holdout=0
    same_as "$DATA/diabetes.txt" '--epochs 1' '--output linear --loss squared --holdout 0.1' --loss=huber
    same_as "$DATA/iris.txt" '--epochs 2 --hidden 8' '--rate 0.02 --dropout 0 --decay 0' --dropout=0.1
    same_as "$DATA/iris.txt" '--epochs 2 --hidden 0' '--scale standard' --scale=robust --scale=none
    same_as "$DATA/iris.txt" '--epochs 2 --act sigmoid --optimizer sgd' '--rate 0.2 --steepness 1' --steepness=2
}

@test "robust scaling has the median, the interquartile range and ramps between quantiles" {
    seq 0 160 | awk 'BEGIN { print "x y" } { print $1, $1 % 2 }' >table
    nn-train -q --epochs 1 table | grep '^feature' |
        is 'feature 1 lookups number centre 80 scale 80 fill 80 squash 3 centred 0.5 bins -0.9487..-0.9486 -0.4932..-0.4931 0 0.4931..0.4932 0.9486..0.9487'
    nn-train -q --epochs 1 --scale standard table | grep '^feature' | is 'feature 1 number centre 80 scale 46.4758..46.4759 fill 80'
}

@test "dropout raises the training loss" {
    loss() { nn-train -q --epochs 20 --log log -o model "$@" "$DATA/iris.txt" && tail -n 1 log | cut -f 2; }
    awk -v none="$(loss --dropout 0)" -v much="$(loss --dropout 0.8)" 'BEGIN { exit !(much > 2 * none) }'
}

@test "smoothed targets put a floor under the loss" {
    seq 40 | awk '{ print $1 % 2, $1 % 2 }' >table
    nn-train -q --epochs 300 --dropout 0 --decay 0 --log log -o model table
    tail -n 1 log | cut -f 2 | is 0.0560..0.058 # the entropy of 0.99 and 0.01
}

@test "the temperature is the one that suits the validation rows" {
    nn-split train "$DATA/digits.txt" >learn
    nn-split test "$DATA/digits.txt" >check
    nn-train -q --epochs 8 --validate check -o model learn
    for steepness in 0.8 1 1.6; do
        nn-predict -m model --net --output-header none check | nn-act -c 3- --steepness $steepness softmax |
            nn-roc -q -s 3- -g log_loss
    done | awk '{ loss[NR] = $1 } END { exit !(NR == 3 && loss[2] < loss[1] && loss[2] < loss[3]) }'
}

@test "every epoch is watched, and the best one is kept" {
    seeded 1 'BEGIN { while (n++ < 300) print random(), random(), random() }' >table
    nn-train -q --hidden 16 --log log -o model table 2>/dev/null
    awk 'NR > 1 { n[$3 == "nan"]++ } END { print n[0], n[1] + 0 }' log | is '300 0'
    seeded 2 'BEGIN { while (n++ < 50) print random(), random(), random() }' >check
    nn-train -q --hidden 16 --validate check --log log -o model table 2>/dev/null
    best=$(sed 1d log | sort -g -k 3 | awk 'NR == 1 { print $4 * 0.9999 ".." $4 * 1.0001 }')
    nn-predict -q -m model check | nn-regress -g rmse | is "$best"
}

@test "the holdout leaves each class a row to learn from" {
    { seq 30 | sed 's/.*/& a/' && echo 90 b; } >table
    for seed in 1 2 3 4 5; do
        nn-train -q --hidden 0 --holdout 0.9 --balance --categorical 2 --seed $seed table 2>/dev/null |
            nn-predict table | tail -n 1 | is 'b b * *'
    done
}

@test "a large table holds out at most 10,000 rows" {
    seq 120000 | awk '{ print $1 % 4, $1 % 2 }' | says '10000 held-out rows' nn-train --hidden 0 --epochs 1 >model
}

@test "a single layer over many sparse inputs takes short steps" {
    seq 4000 | awk '{ print $1 % 2, $1 ":1" }' >table
    nn-train -q --hidden 0 --epochs 1 --rate 0.005 table | grep -v '^#' >model
    nn-train -q --hidden 0 --epochs 1 table | grep -v '^#' | cmp - model
}

@test "knots learn exactly as the ramps between them would" {
    seeded 1 'BEGIN { print "x y"; while (n++ < 40) { x = 6 * random() - 3; print x, sin(2 * x) } }' >table
    bins='centred 0.5 bins -2 -1 -0.5 0.5 1 2'
    printf '%s\n' 'nn-model 2' "input x number $bins" 'target y number' network 'layer 1 linear' '0 0 0 0 0 0 0' end >ramps
    printf '%s\n' 'nn-model 3' 'input x number' 'target y number' "feature 1 lookups number $bins" outputs network \
        'layer 1 linear' '0 0' 0 0 0 0 0 0 end >knots
    learned() { nn-train -q --init "$1" --epochs 30 --rate 0.1 --holdout 0 table | nn-predict -q --bare table; }
    paste <(learned ramps) <(learned knots) | nn-regress -g max_error | is 0..0.0001
    learned knots | paste <(sed 1d table | cut -d ' ' -f 2) - | nn-regress -g r2 | is 0.6..1
}
