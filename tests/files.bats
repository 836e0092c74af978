#!/usr/bin/env bats
# No file is lost: not to a signal, and not to the command that reads it.
load helpers

@test "a signal while a file is replaced ends the command, and leaves the old file and no other" {
    mkdir folder
    echo old >folder/model
    run "$BUILD/unit/replace" folder/model "$(kill -l TERM)"
    [[ $(kill -l "$status") == TERM ]]
    [[ $(ls -A folder) == model && $(cat folder/model) == old ]]
}

@test "a signal that is ignored, as under nohup, does not keep a file from being replaced" {
    echo old >model
    (
        trap '' HUP
        "$BUILD/unit/replace" model "$(kill -l HUP)"
    )
    is new <model
}

@test "a replaced file keeps its permissions, and a new one follows the umask" {
    umask 027
    install -m 604 /dev/null old
    "$BUILD/unit/replace" old
    "$BUILD/unit/replace" new
    find old -perm 604 | is old
    find new -perm 640 | is new
}

@test "a command refuses to write to a file that it reads, under any name" {
    seq 10 >table
    ln -s table symbolic
    ln table hard
    for input in table symbolic hard '<table' '/dev/stdin <table'; do
        fails 2 'is an input' bash -c "nn-act relu $input >>table"
    done
    seq 3 >first
    fails 2 'is an input' bash -c 'nn-act --line-buffered relu first table >>table'
    seq 10 | cmp - table
    # shellcheck disable=SC2094 # a function is no input
    nn-act relu table >relu
}

@test "a model is not written to while it is read" {
    nn-train -q --epochs 1 -o model "$DATA/iris.txt"
    cp model before
    fails 2 'model is an input' bash -c "nn-predict -m model '$DATA/iris.txt' >>model"
    cmp before model
}

@test "a file is replaced through a chain of links to where nothing is yet" {
    mkdir folder
    ln -s folder/next link
    ln -s later folder/next
    "$BUILD/unit/replace" link
    [[ -L link && -L folder/next && $(cat folder/later) == new ]]
}

@test "-o finds out that it cannot write before it reads anything" {
    ln -s loop loop
    ln -s nowhere/model dangling
    for path in . nowhere/model new/ loop dangling "$(printf '%0300d' 1)"; do
        fails 1 "^nn-train: $path: " nn-train -o "$path" </dev/null
    done
}

@test "-o takes the longest name that a file may have, and leaves nothing else" {
    mkdir folder
    nn-train -q --epochs 1 -o "folder/$(printf '%0255d' 1)" "$DATA/iris.txt"
    [[ $(ls -A folder) == "$(printf '%0255d' 1)" ]]
}
