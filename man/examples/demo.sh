#!/bin/sh
# Usage: sh demo.sh TABLE
# Trains a model on four fifths of a table of classes, and then evaluates and explains it on the rest.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cat <"${1:?usage: sh demo.sh TABLE}" >"$work/table"
cd "$work"

show() {
    printf '\n# %s\n$ %s\n' "$1" "$2"
    sh -ec "$2"
}

show "How will the columns be taken? These are the last few." "nn-train --describe table | tail -n 3"
show "Set a fifth of the rows aside." "nn-split train table > train; nn-split test table > test"
show "Train." "nn-train -o model train"
show "Which classes are mistaken for which?" "nn-predict -m model test | tee predictions | nn-confusion"
show "How good is it, and how sure is that?" "nn-prf --digits 3 --ci -g accuracy predictions"
show "Which columns matter most?" "nn-explain --digits 3 -m model test | sed -n 1,6p"
show "A gate for CI, and a table for the report." \
    "nn-prf --require 'kappa>0' --digits 3 -g kappa,macro_f1 --output-format markdown predictions"
