#!/usr/bin/env bats
load helpers

@test "every example in the README and the manual prints what it shows" {
    needs_plain_build
    NN_BUILD=$BUILD "$ROOT/tests/shown"
    for page in "$ROOT"/man/*.[15]; do grep -q '^\$ ' "$page"; done
}

@test "a shown figure may differ only in its last digit, and a refresh corrects it" {
    page() { printf '%s\n' '.Bd -literal' '$ echo 1 | nn-act --digits 4 sigmoid' "$1" .Ed >page.7; }
    page 0.7312
    "$ROOT/tests/shown" page.7
    page 0.7321
    run ! "$ROOT/tests/shown" page.7
    "$ROOT/tests/shown" --refresh page.7
    sed -n 3p page.7 | is 0.7311
}

# Prints the options that these pages describe, each in a line that starts with ".It Fl".
described() {
    awk '/^\.It Fl/ { for (i = 3; i <= NF; i++) if ($(i - 1) == "Fl" || $(i - 1) == "," && $i ~ /^-/) print "-" $i }' "$@" |
        sort -u
}

offered() {
    for command; do "$command" --help; done | grep -Eo '^  (-., |    )--[a-z-]+' | grep -Eo -e '-[-a-zA-Z]+' | sort -u
}

@test "each option is described in its command's page, or in a shared page to which that points" {
    for page in "$ROOT"/man/*.1; do
        echo "$page"
        pages=("$page")
        for shared in nn nn-tables nn-evaluators; do
            if grep -Eq "^\.Xr $shared 7" "$page"; then pages+=("$ROOT/man/$shared.7"); fi
        done
        offered "$(basename "$page" .1)" | comm -23 - <(described "${pages[@]}") | diff - /dev/null
    done
}

@test "no page describes an option that does not exist" {
    for page in "$ROOT"/man/*.1; do
        echo "$page"
        offered "$(basename "$page" .1)" | comm -13 - <(described "$page") | diff - /dev/null
    done
    offered "$BUILD"/bin/* | comm -13 - <(described "$ROOT"/man/*.7) | diff - /dev/null
}

@test "each of our pages that a page points to exists" {
    awk '$1 == ".Xr" && $2 ~ /^nn/ { print $2 "." $3 }' "$ROOT"/man/*.[157] | sort -u >pages
    while read -r page; do ls "$ROOT/man/$page"; done <pages
}

@test "each page names every measure" {
    for command in nn-prf nn-roc nn-regress nn-cluster 'nn-cluster --silhouette'; do
        for name in $($command -g '?' 2>&1 </dev/null | sed 's/.*there are://; s/,//g'); do
            grep -Eq "^\.(It )?Li.* $name( |\$)" "$ROOT/man/${command% *}.1"
        done
    done
}

@test "every command tells its version, and takes no abbreviation" {
    for program in "$BUILD"/bin/*; do
        "$program" --version | is "${program##*/} *"
        fails 2 'unknown option --qui' "$program" --qui
    done
}
