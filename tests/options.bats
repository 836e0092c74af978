#!/usr/bin/env bats
# What the options of every command have in common.
load helpers

@test "--help fits 80 columns and has each title once" {
    for program in "$BUILD"/bin/*; do
        "$program" --help >help
        [[ -z $(awk 'length > 80' help) ]]
        [[ -z $(grep -E '^[A-Z][a-z ]*:$' help | sort | uniq -d) ]]
        [[ $(grep -c -e '^  -j, --threads' help) -eq 1 ]]
    done
}

@test "-h fits a screen of 24 lines, and its example runs" {
    needs_plain_build
    cp "$DATA"/*.txt "$DATA"/*.pred .
    for program in "$BUILD"/bin/*; do
        "$program" -h | tee help
        [[ $(wc -l <help) -le 24 && -z $(awk 'length > 80' help) ]]
        sed '1,/^Example:/d; /^$/,$d' help >example
        grep -qF "${program##*/}" example
        bash -e -o pipefail example </dev/null >out
    done
}

@test "a near miss gets a suggestion, and a wild one does not" {
    fails 2 'did you mean --epochs' nn-train --epoch 3
    fails 2 'did you mean --epochs' nn-train -epochs 3
    fails 2 'did you mean --append' nn-act --apepnd relu
    fails 2 'did you mean --output-format' nn-act --format=csv relu
    fails 2 'unknown option --colour; try --help' nn-act --colour relu
}

@test "a list that adds up keeps each value apart" {
    "$BUILD/unit/options" -a x,y -a '"u,v"' | is 'item x' 'item y' 'item u,v' 'line x,y' 'line "u,v"'
}

@test "another list keeps the last, with a warning that -q does not hide" {
    says 'warning: --list.*"x"' "$BUILD/unit/options" -q -l x -l y | is 'item y'
    "$BUILD/unit/options" -l x 2>&1 | is 'item x'
}

@test "an option that may be given again keeps every value whole" {
    "$BUILD/unit/options" -e x,y --each=z | is 'each x,y' 'each z'
}

@test "-j sets the threads" {
    "$BUILD/unit/options" --count-threads -j 7 | is 7
    fails 2 'at least 1' nn-act -j 0 relu
}

@test "threads share the steps of a network only while that is faster" {
    "$BUILD/unit/pace"
}

@test "a container's CPU quota counts, rounded up" {
    quota() { "$BUILD/unit/quota" cpu.max; }
    quota | is any
    echo max 100000 >cpu.max
    quota | is any
    echo 250000 100000 >cpu.max
    quota | is 3
    echo 1000 100000 >cpu.max
    quota | is 1
}
