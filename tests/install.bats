#!/usr/bin/env bats
load helpers

@test "the tarball installs a working pipeline with its manual and completion, and uninstalls" {
    needs_plain_build
    export MAKEFLAGS=''
    make -s -C "$ROOT" dist BUILD="$PWD/dist"
    tar -xzf dist/*.tar.gz
    mv nn-* source
    # The tarball has the same sources, so their objects need not be compiled again.
    for part in cmd common man Makefile; do diff -r "$ROOT/$part" "source/$part"; done
    mkdir source/build
    cp -R "$BUILD/cmd" "$BUILD/common" source/build
    make -s -j 2 -C source install DESTDIR="$PWD/the root" PREFIX=/opt/nn

    PATH="$PWD/the root/opt/nn/bin:$PATH"
    share="the root/opt/nn/share"
    nn-train -q --hidden 0 "$share/doc/nn/examples/iris.txt" | nn-predict "$share/doc/nn/examples/iris.txt" |
        nn-confusion | nn-prf -g accuracy | is 0.95..1
    [[ -s $share/man/man1/nn-roc.1 && -s $share/man/man5/nn-model.5 && -s $share/man/man7/nn.7 ]]

    # shellcheck source=/dev/null
    source "$share/bash-completion/completions/nn-train"
    completed() {
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _nn "$1"
        echo "${COMPREPLY[@]}"
    }
    completed nn-train --ba | is '--balance --batch'
    completed nn-train --scale s | is standard
    completed nn-act sig | is 'sign sigmoid'
    completed nn-split tr | is train

    make -s -C source uninstall DESTDIR="$PWD/the root" PREFIX=/opt/nn
    [[ -z $(find "the root" -type f) ]]
}
