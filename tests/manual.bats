#!/usr/bin/env bats
load helpers

# Prints the commands of a page's examples: the lines after "$ " and "> ". With "output", the rest.
examples() {
    awk -v part="$2" '
        /^\.Ed/ { inside = 0 }
        inside == 1 { inside = /^\$ / ? 2 : 0 }
        inside && /^[$>] / == (part != "output") {
            sub(/^[$>] /, "")
            gsub(/\\e/, "\\")
            print
        }
        /^\.Bd -literal/ { inside = 1 }' "$1"
}

@test "every example in the manual prints what it shows" {
    cp "$DATA"/*.txt "$ROOT"/man/examples/*.awk .
    for page in "$ROOT"/man/*.[157]; do
        echo "$page"
        examples "$page" commands >script
        [[ ! -s script && $page == */nn.7 ]] && continue
        [[ -s script ]]
        bash -e script </dev/null 2>&1 | is "$(examples "$page" output)"
    done
}

@test "each page has the options of its --help, and no others" {
    for page in "$ROOT"/man/*.1; do
        "$(basename "$page" .1)" --help | grep -Eo '^  (-., |    )--[a-z-]+' | grep -Eo -e '-[-a-zA-Z]+' | sort >help
        awk '/^\.It Fl/ { for (i = 3; i <= NF && $i !~ /^(Ar|Cm)$/; i++) if ($i != ",") print "-" $i }' "$page" |
            sort | diff help -
    done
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
