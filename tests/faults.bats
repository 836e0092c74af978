#!/usr/bin/env bats
# Limits, failed output and damaged models.
load helpers

capped() (
    ulimit -v "$1"
    "${@:2}"
)

@test "each limit is refused by name, under a cap on memory" {
    needs_plain_build
    fails 1 '64 MiB' capped 500000 nn-regress < <(tr '\0' 7 </dev/zero)
    fails 1 '1,000,000 columns' capped 500000 nn-act relu < <(yes 1 | head -n 1000005 | tr '\n' ' ')
    seq 30003 | awk '{ print $1 % 10001, "c" $1 % 10001 }' >classes
    fails 1 10,000 capped 500000 nn-train classes
    fails 1 '10,000.*--long' capped 500000 nn-confusion -p 1 -t 1 classes
    fails 2 '2\^28' capped 500000 nn-train --hidden 20000,20000 "$DATA/iris.txt"
    fails 1 '2\^28' capped 500000 nn-train --hidden 9000000 "$DATA/digits.txt"
}

@test "running out of memory is a message" {
    needs_plain_build
    fails 1 'out of memory' capped 60000 nn-roc < <(yes $'0 0.25\n1 0.5')
}

@test "a full disk is an error" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    full() { "$@" >/dev/full; }
    nn-train -q --epochs 1 -o model "$DATA/iris.txt"
    fails 1 space full nn-predict -m model "$DATA/iris.txt"
    fails 1 space full nn-split test "$DATA/iris.txt"
    fails 1 space full nn-roc "$DATA/wine.pred"
    fails 1 space full nn-act --help
    fails 1 space nn-train --epochs 1 -o /dev/full "$DATA/iris.txt"
    fails 1 space nn-train --epochs 1 --log /dev/full "$DATA/iris.txt"
}

@test "a closed pipe is silent, even where SIGPIPE is ignored" {
    (
        trap '' PIPE
        seq 500000 2>/dev/null | nn-act relu 2>said | sed -n 1p >out
    ) || true
    [[ $(cat out) == 1 && ! -s said ]]
}

@test "a signal or a failure while -o writes leaves the old model, and nothing else" {
    mkdir folder
    echo old >folder/model
    small_files() (
        [[ $1 == fatal ]] || trap '' XFSZ
        ulimit -f 8
        nn-train -q --epochs 1 -o folder/model "$DATA/iris.txt"
    )
    for action in fatal ignored; do
        run ! small_files "$action"
        [[ $(ls -A folder) == model && $(cat folder/model) == old ]]
    done
}

@test "-o writes to a pipe, and through a link" {
    mkfifo pipe
    nn-train -q --epochs 1 -o pipe "$DATA/iris.txt" 3>&- &
    tail -n 1 <pipe | is end
    touch model
    ln -s model link
    nn-train -q --epochs 1 -o link "$DATA/iris.txt"
    [[ -p pipe && -L link && -s model ]]
}

@test "a model that is cut or changed anywhere but in a comment is refused" {
    nn-train -q --hidden 2 --epochs 1 --scale standard "$DATA/iris.txt" | grep -v '^#' >model
    for at in $(seq 0 11 $(($(wc -c <model) - 2))); do
        head -c "$at" model >short
        { cat short && printf 7 && tail -c +$((at + 1)) model; } >changed
        for damaged in short changed; do
            nn-predict -m $damaged "$DATA/iris.txt" >>out 2>/dev/null || echo $? >>statuses
        done
    done
    [[ ! -s out && $(sort -u statuses) == 1 ]]
}

@test "a model that claims an enormous size or a newer format is refused" {
    needs_plain_build
    claim() { printf '%s\n' "nn-model $1" 'input x number' 'target y number' "layer $2 relu" '1 0' end >model; }
    claim 1 1e18
    fails 1 '2\^28' capped 100000 nn-predict -m model <<<1
    claim 1 100000000
    fails 1 'model:6: .*damaged' capped 100000 nn-predict -m model <<<1
    claim 5 1
    fails 1 'format 5' nn-predict -m model <<<1
}
