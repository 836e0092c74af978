#!/bin/sh
# Usage: sh demo.sh TABLE
# Trains a network on four fifths of a table of classes, and evaluates it on the rest.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$1" "$work"
table=$(basename "$1")
cd "$work"

show() {
    printf '\n$ %s\n' "$1"
    sh -ec "$1"
}

show "nn-split train $table > train; nn-split test $table > test"
show "nn-train train | nn-predict test > predictions"
show "nn-confusion predictions"
show "nn-prf --digits 3 predictions"
show "nn-prf --digits 3 --ci -g accuracy predictions"
