#!/usr/bin/env bats
# What a person at a terminal sees.
load helpers

# Prints where the fields of each line start, once for each distinct layout.
starts() {
    sed 's/[^ ]/x/g; s/xx*$/x/' | awk '{
        for (i = 1; i <= length; i++) if (substr(" " $0, i, 2) == " x") printf "%d ", i
        print ""
    }' | sort -u
}

@test "a stream's header lines up with its rows" {
    needs_terminal
    nn-train -q --epochs 2 -o model "$DATA/iris.txt"
    on_terminal "nn-predict -m model '$DATA/iris.txt'" | starts | is '1 * * * *'
    printf 'x\n0\n-7.5\n100\n' >table
    on_terminal 'nn-act --append sigmoid,tanh table' | starts | is '1 7 *'
    on_terminal 'nn-act --append --line-buffered sigmoid,tanh table' | starts | is '1 * *'
}

@test "a wide character takes two columns, and an accent none" {
    needs_terminal
    printf 'label x\n日本語 1\ne\xcc\x81 2\n' >table
    on_terminal 'nn-act -c x relu table' >out
    printf '#label  x\n日本語  1\ne\xcc\x81       2\n' | cmp - out
}

@test "control bytes reach a terminal escaped, and a file as they are" {
    needs_terminal
    printf 'truth,prediction,x\n' >table
    printf 'a\033]0;b\007,c\xc2\x9b,%d\n' 1 2 3 4 5 >>table
    for command in 'nn-act -c x relu' nn-confusion 'nn-confusion --output-format csv' 'nn-split train'; do
        on_terminal "$command table" >out
        grep -Fq 'a\x1b]0;b\x07' out
        grep -Fq 'c\xc2\x9b' out
        $command table | grep $'a\033]0;b\007'
    done
}

@test "--versus fits 80 columns, unless more digits are asked for" {
    needs_terminal
    cp "$DATA"/cancer*.pred .
    for command in nn-prf nn-roc; do
        on_terminal "$command -q --positive malignant --versus cancer-rival.pred cancer.pred" >out
        [[ -s out && -z $(awk 'length > 80' out) ]]
    done
    on_terminal 'nn-prf -q --digits 6 --versus cancer-rival.pred cancer.pred' | grep -E '^accuracy +0\.[0-9]{6} '
}

@test "a command that waits on a terminal says so" {
    needs_terminal
    on_terminal 'nn-act relu' </dev/null >out || true
    grep -q 'waiting.*Ctrl-D' out
    on_terminal 'echo 1 | nn-act relu' | is 1
}

@test "the progress bar gives way to a message, is gone at the end, and shows only on a terminal" {
    needs_terminal
    on_terminal "'$BUILD/unit/progress'" | tr '\r\033' '<^' >out
    grep -Eq 'working \[#{15} {15}\] 50%, about [1-9][0-9]* s left.*<\^\[Kprogress: warning: halfway$' out
    grep -Eq '100%, about 0 s left.*<\^\[K$' out
    on_terminal "'$BUILD/unit/progress' -q" | is 'progress: warning: halfway'
    "$BUILD/unit/progress" 2>&1 | is 'progress: warning: halfway'
}
