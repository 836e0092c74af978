#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# One network: how it scales what it learns, what it reports, and what it refuses.
load helpers

# inputs OPTION...: the first row's inputs, which are a perceptron's weights after its first mistake.
inputs() {
    nn-train -q --output sign --code global --no-shuffle --epochs 1 --trace trace -o model "$@" 2>/dev/null
    sed -n 2p trace | cut -f 7- | sed 's/\t[^\t]*$//'
}

@test "each scaling gives the inputs of its formula, and a missing value gets the median" {
    printf '%s\n' 'x z y' '9 NA 1' '1 1 0' '2 2 0' '3 9 0' '5 NA 0' >table
    inputs --scale none table | is '9 2'
    inputs --scale standard table | is '1.7677..1.7678 -0.562..-0.5619' # means 4, 4; variances 8, 12.67
    inputs --scale robust table | is '1.664..1.6642 0 1'                 # 2 / sqrt(1 + 4 / 9), and a flag
}

@test "a LIBSVM index that most rows lack is divided by the root mean square of its values" {
    printf '%s\n' '1 1:1 2:-5' '0 1:7' '0 3:1' '0 3:1' '0 4:1' >table
    inputs table | is '0.1999..0.2001 -1 0 0'
    inputs --scale none table | is '1 -5 0 0'
}

@test "in a large table, a word that is in only one row is no input" {
    seq 120 | awk 'BEGIN { print "t,y" } { print ($1 % 2 ? "odd" : "even") " only" $1 "," $1 % 2 }' >table
    inputs --text t table | tr '\t' '\n' | sort | is 0 2
}

@test "a bounded output reaches every target, in the middle of its range" {
    seq 40 | awk '{ print $1 % 2, $1 % 2 * 100 + 0.5 }' >table
    ends() {
        nn-train -q --hidden 0 --epochs 300 --rate 0.05 --output "$1" table |
            nn-predict -q --outputs --output-header none <(printf '0\n1\n') | cut -f 2-
    }
    ends sigmoid | is '0..1 0.095..0.105' '100..101 0.895..0.905'
    ends tanh | is '0..1 -0.81..-0.79' '100..101 0.79..0.81'
}

@test "squared error drives bipolar outputs to -1 and 1, and cross-entropy gives the class's share" {
    seq 40 | awk '{ print 1, ($1 % 4 ? "a" : "b") }' >table
    outputs() { nn-train -q --hidden 0 --epochs 300 --rate 0.05 "$@" table | nn-predict --outputs table | sed -n 2p | cut -f 3-; }
    outputs --output tanh --loss squared | is '0.48..0.52 -0.52..-0.48'
    outputs --output sigmoid | is '0.74..0.76 0.24..0.26'
    outputs --output linear --code global | is 0.24..0.26
}

@test "the log gives each epoch's mean loss, and the validation error by weight" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '1 0' end >line
    printf 'x w y\n0 1 2\n0 3 4\n' >rows
    printf 'x w y\n0 8 1\n0 1 10\n' >check
    # Half the squared error: (4 + 3 * 16) / 8 and (8 + 100) / 18. The RMSE is sqrt(12).
    nn-train -q --init line --weight w --epochs 2 --rate 1e-20 --validate check --log log -o model rows 2>/dev/null
    sed 1d log | is '1 6.4999..6.5001 5.9999..6.0001 3.4641..3.4642 0..20' '2 6.4999..6.5001 5.9999..6.0001 3.4641..3.4642 0..20'
}

@test "the note gives the held-out loss of each kind, beside that of the best constant" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' 'layer 1 linear' '1 0' end >line
    printf 'x y\n1 1\n2 2\n5 9\n' >check
    printf 'x y\n1 1\n3 3\n' >rows
    scored() { says "$2" nn-train --init line --loss "$1" --epochs 1 --rate 1e-20 --validate check -o model rows; }
    scored squared 'RMSE 2.309 \(baseline 3.559\)'
    scored absolute 'MAE 1.333 \(baseline 2.667\)'
    scored huber 'Huber loss 1.167 \(baseline 2.333\)'
}

@test "the note names the network's layers, functions and epochs" {
    says 'classify into 3 classes.*150 rows.*4-5-6-3, tanh and softmax; 1 epoch$' \
        nn-train --hidden 5,6 --act tanh --scale standard --epochs 1 -o model "$DATA/iris.txt"
    says 'regress.* in 2 folds.*10-1, linear; at most 3 epochs' nn-train --hidden 0 --epochs 3 --patience 1 --cv 2 "$DATA/diabetes.txt" >out
    seq 9 | sed 's/$/ 2.5/' | says 'is 2.5 in every' nn-train -q --epochs 1 -o model
}

@test "a class that a fold has not seen gets the lowest score that its outputs have" {
    { cat "$DATA/iris.txt" && echo 9 9 9 9 rose; } >table
    unseen() { nn-train -q --hidden 0 --epochs 1 --cv 2 "$@" table 2>/dev/null | tail -n 1 | cut -f 3; }
    unseen --output tanh | is -1
    unseen --output step | is -inf
    unseen --code global | is 0
    unseen --code global --output linear | is -inf
}

@test "options that contradict each other, or the task, are bad usage" {
    while IFS='|' read -r table options message; do
        read -ra given <<<"$options"
        fails 2 "$message" nn-train "${given[@]}" "$DATA/$table.txt"
    done <<'END'
iris|--hidden 4,0|whole numbers
iris|--hidden 2.5|whole numbers
iris|--hidden 100000,100000|limit
iris|--hidden 0 --act tanh|--act is for hidden
iris|--hidden 0 --dropout 0.5|--dropout is for hidden
iris|--steepness 2|--steepness needs
iris|--bits 3|--code global
iris|--patience 3 --holdout 0|--patience needs
iris|--holdout 0.2 --validate other|--holdout cannot
iris|--ensemble 2 --init other|--ensemble cannot
iris|--output relu|one of
iris|--output step --momentum 0.5|--momentum does not suit
iris|--output step --batch 2|--batch does not suit
diabetes|--output softmax|needs classes
diabetes|--output step|needs classes
diabetes|--code global|needs classes
diabetes|--loss cross-entropy|needs classes
END
    fails 1 'too few rows' nn-train -q --holdout 0.5 < <(echo 1 2.5)
}

@test "--init refuses each option that describes another network" {
    nn-train -q --hidden 4 --act tanh --code global --epochs 1 -o model "$DATA/iris.txt" 2>/dev/null
    for option in --hidden=4,4 --hidden=5 --act=relu --output=tanh --steepness=2 --code=local '--code=global --bits=3'; do
        read -ra given <<<"$option"
        fails 2 'describe another' nn-train --init model "${given[@]}" "$DATA/iris.txt"
    done
    nn-train -q --init model --hidden 4 --act tanh --output sigmoid --steepness 1 --code global --bits 2 --epochs 1 "$DATA/iris.txt" >further
}
