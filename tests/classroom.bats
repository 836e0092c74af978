#!/usr/bin/env bats
# What a first course shows of training and prediction, and nn-predict's choice of columns.
load helpers

@test "--trace shows each step of the perceptron rule" {
    printf '1 1 yes\n-1 1 no\n' >table
    nn-train -q --output bipolar-step --code global --scale none --no-shuffle --trace - -o model table >trace
    head -n 1 trace | is '#epoch row neuron net output target w:1 w:2 threshold'
    # Each step's net input is from the weights before it, which a mistake moves by the row.
    awk 'NR > 1 { x = $2 == 1 ? 1 : -1; wrong += $4 != a * x + b - t || $6 != x; step = $5 == $6 ? 0 : $6
        a += step * x; b += step; t -= step; moves += step != 0; wrong += $7 != a || $8 != b || $9 != t || $2 != NR % 2 + 1 }
        END { print wrong, (moves > 0) }' trace | is '0 1'
    fails 2 perceptron nn-train --trace trace -o model table
}

@test "rows are shuffled in each epoch, unless --no-shuffle" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '0 0' end >start
    seq 20 | awk 'BEGIN { print "x y" } { print $1 / 20, $1 % 3 }' >table
    models() {
        for seed in 1 2; do
            nn-train -q --init start --holdout 0 --epochs 2 --batch 1 --seed $seed "$@" table | grep -v '^#' | cksum
        done | uniq | wc -l
    }
    models | is 2
    models --no-shuffle | is 1
}

@test "--log - is stdout where the model goes to a file" {
    nn-train -q --epochs 2 --log - -o model "$DATA/iris.txt" | cut -f 1 | is '#epoch' 1 2
    fails 2 "standard output" nn-train -q --epochs 2 --log - "$DATA/iris.txt"
}

@test "--layer prints a hidden layer's outputs" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 2 relu' '1 0' '-1 0' 'layer 1 linear' '1 1 0' end >model
    printf 'x\n3\n-2\n' >rows
    nn-predict -m model --layer 1 rows | is '#truth prediction h:1 h:2' 'NA 3 3 0' 'NA 2 0 2'
    fails 2 'hidden layer' nn-predict -m model --layer 2 rows
}

@test "--select picks, orders and renames columns" {
    printf '%s\n' 'nn-model 1' 'unused Id' 'input x number' 'target y number' 'layer 1 linear' '2 0' end >model
    printf 'Id,x\n007,3\n"a,b",4\n' >rows
    nn-predict -m model --select Id,Price=prediction --output-format csv rows | is Id,Price 007,6 '"a,b",8'
    nn-predict -m model --select prediction,x rows | is '#prediction x' '6 3' '8 4'
    fails 2 nowhere nn-predict -m model --select nowhere rows
}

@test "a predicted number keeps six digits of the target's spread" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number centre 1.7e12 scale 100' 'layer 1 linear' '1 0' end >model
    printf 'x\n0.25\n' | nn-predict -m model --bare | grep -qx 1700000000025
}

@test "nn-train says how to save a model that would not fit the screen" {
    needs_terminal
    { on_terminal "nn-train '$DATA/iris.txt'" || true; } | grep -q -e '-o FILE'
    on_terminal "nn-train -q --hidden 0 '$DATA/iris.txt'" | tail -n 1 | is end
}

@test "a perceptron's trace and log count the epochs from 1, and its loss is the share of mistakes" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y classes no yes' 'code 0 1' 'layer 1 step' '0 0.5' end >start
    printf 'x y\n1 yes\n-1 no\n-2 no\n-3 no\n' >table
    nn-train -q --init start --no-shuffle --rate 1 --trace trace --log log -o model table
    sed 1d trace | cut -f 1,2 | xargs | is '1 1 1 2 1 3 1 4 2 1 2 2 2 3 2 4'
    sed 1d log | cut -f 1,2 | is '1 0.25' '2 0'
    nn-train -q --init start --rate 1 --trace - -o model <(repeated 5 <table) | sed -n 2,21p | cut -f 2 >order
    sort -n order | cmp - <(seq 20)
    run ! cmp -s order <(seq 20)
}

@test "each of a hundred perceptrons learns its own class" {
    seq 100 | awk '{ for (i = 1; i <= 100; i++) printf "%d ", i == $1; print "c" $1 }' >table
    nn-train -q --categorical 101 --output step --scale none table 2>/dev/null | nn-predict -q table | nn-prf -q -g accuracy | is 1
}
