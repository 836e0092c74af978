#!/usr/bin/env bats
load helpers

@test "each function has its textbook value" {
    while read -r name left right; do
        echo -1 2 | nn-act --digits 12 "$name" | is "$left $right"
    done <<-END
	linear -1 2
	step 0 1
	bipolar-step -1 1
	sign -1 1
	sigmoid 0.26894142137 0.880797077978
	bipolar-sigmoid -0.46211715726 0.761594155956
	tanh -0.761594155956 0.964027580076
	relu 0 2
	leaky-relu -0.01 2
	elu -0.632120558829 2
	silu -0.26894142137 1.76159415596
	softplus 0.313261687518 2.12692801104
	gelu -0.158655253931 1.9544997361
	softmax 0.0474258731776 0.952574126822
	log-softmax -3.04858735157 -0.0485873515737
	END
}

@test "each derivative equals a finite difference" {
    for name in $(nn-act --list --output-header none | cut -f 1); do
        slope=$(echo 0.7 -0.3 | nn-act --derivative --steepness 1.5 "$name" | cut -f 1)
        printf '0.699999 -0.3\n0.700001 -0.3\n' | nn-act --digits 17 --steepness 1.5 "$name" |
            awk -v slope="$slope" 'NR == 2 { print ($1 - last) / 2e-6 - slope } { last = $1 }' |
            is -1e-7..1e-7
    done
}

@test "no function overflows" {
    for name in $(nn-act --list --output-header none | cut -f 1); do
        echo -8e307 8e307 | nn-act "$name" | is '-1.7e308..1.7e308 -1.7e308..1.7e308'
        echo -1e308 1e308 | nn-act --derivative "$name" | is '0..1 0..1'
    done
}

@test "a neuron replaces its fields, and the others pass unchanged" {
    printf 'id,a,b,note\n007,1,2,"x y"\n' | nn-act -c a,b --weights 3,-1 --threshold 0.5 linear >out
    printf '#id\tlinear\tnote\n007\t0.5\t"x y"\n' | cmp - out
}

@test "appended columns are named, and a missing value gives nan" {
    printf 'x\n0\nNA\n' | nn-act --append --derivative sigmoid | is '#x d-sigmoid:x' '0 0.25' 'NA nan'
}

@test "a long table keeps its order" {
    seq 100000 | nn-act linear | cmp - <(seq 100000)
}

@test "the rows before a bad one are answered" {
    run --separate-stderr nn-act relu < <(printf '1\n2\nx\n3\n')
    [[ $status -eq 1 && $output == $'1\n2' ]]
}

@test "what makes no sense is bad usage" {
    fails 2 'one of: linear' nn-act sigmod <<<1
    fails 2 '2 weights, but there are 3' nn-act --weights 1,1 step <<<'1 2 3'
    fails 2 'above 0' nn-act --steepness 0 tanh <<<1
    fails 2 leaky-relu nn-act --slope 1 relu <<<1
}

@test "steepness, threshold and slope shape a function" {
    echo 1 | nn-act --steepness 2 --digits 12 sigmoid | is 0.880797077978
    echo 1 3 | nn-act --threshold 2 step | is '0 1'
    echo -2 2 | nn-act --slope 0.25 leaky-relu | is '-0.5 2'
}

@test "--list gives each function's range and kind" {
    nn-act --list | grep -E '^(#|step|tanh)' |
        is '#function low high kind polarity' 'step 0 1 discrete unipolar' 'tanh -1 1 continuous bipolar'
}

@test "--line-buffered answers a line before the next is written" {
    mkfifo questions answers
    nn-act --line-buffered relu <questions >answers 3>&- &
    exec 7>questions 8<answers
    echo -3 >&7
    read -r -t 20 answer <&8
    exec 7>&- 8<&-
    [[ $answer == 0 ]]
}

@test "several functions stand side by side, each with all its columns" {
    printf 'a b\n-2 1\n' | nn-act --append --slope 0.5 relu,leaky-relu,sign |
        is '#a b relu:a relu:b leaky-relu:a leaky-relu:b sign:a sign:b' '-2 1 0 1 -1 1 -1 1'
    echo 1 2 | nn-act --append --weights 1,-2 --threshold 1 linear,sign | is '1 2 -4 -1'
    fails 2 'needs --append' nn-act relu,tanh <<<1
}

@test "softmax over a single column gets a hint" {
    says 'across a row' nn-act -q softmax <<<$'1\n2' | is 1 1
    nn-act softmax <<<'1 1' 2>&1 | is '0.5 0.5'
}

@test "a row of bare separators is counted in a warning, or answered under --line-buffered" {
    printf '1,2\n,\n3,4\n' >table
    says warning nn-act -q relu table | is '1 2' '3 4'
    nn-act --line-buffered relu table | is '1 2' 'nan nan' '3 4'
}

@test "a number in place of a file gets the command to type" {
    fails 1 'echo 0.5 \| nn-act sigmoid' nn-act sigmoid 0.5
    fails 2 'echo -2 \| nn-act relu' nn-act relu -2
    echo 3 >./7
    nn-act relu 7 | is 3
}

@test "a number in place of a file is refused in the command's own name" {
    fails 1 '^nn-act: 0.5 is not a file' nn-act sigmoid 0.5
    fails 2 '^nn-act: -1 is not a file' nn-act sigmoid -1
}

@test "a file that is not there is named before any row is printed" {
    seq 600000 >numbers # more than the queue of rows can hold
    fails 1 'nothing: No such file' nn-act tanh numbers nothing
}

@test "every row is answered before the error of a later file" {
    seq 50000 >numbers
    mkdir folder
    printf '1\0\n' >binary
    for later in folder binary; do
        for threads in 1 3; do
            run -1 nn-act -j $threads relu numbers $later
            [[ $output == "$(<numbers)"$'\n'"nn-act: $later:"* ]]
        done
    done
}
