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
