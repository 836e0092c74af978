#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# What nn-train says of a table that would give a good score and a useless model.
load helpers

# said INPUT TARGET [OPTION...]: the messages about 400 rows of a, x and y. Both may use a and z.
said() {
    seeded 1 "BEGIN { print \"a,x,y\"; while (n++ < 400) { a = normal(); z = a + normal(); print a \",\" ($1) \",\" ($2) } }" |
        { nn-train --hidden 0 --epochs 1 "${@:3}" >model; } 2>&1
}

# count PATTERN: how many lines of stdin match.
count() {
    awk -v pattern="$1" '$0 ~ pattern { n++ } END { print n + 0 }'
}

@test "a label, an amount or an empty field that stands for a class is named" {
    for copy in 'z > 0 ? "left" : "none"' 'z > 0 ? 1 + random() : 0' 'z > 0 ? normal() : ""' '(z > 0) != (n == 9)'; do
        said "$copy" 'z > 0' | count 'warning: .*"x" gives the target away.*--ignore' | is 1
    done
    said '"k" int(z)' '"c" (-int(z))' | count 'away' | is 1
}

@test "a numeric target in another unit, as a logarithm, or in half the rows is named" {
    for copy in '100 * exp(z)' '-z' 'n % 2 ? z : ""'; do
        said "$copy" 'exp(z)' | count '"x" gives the target away' | is 1
    done
}

@test "a strong column is no copy, and neither is the only input" {
    said 'z + normal() / 10' z | count away | is 0
    said '(z > 0) != (n % 20 == 0)' 'z > 0' | count away | is 0
    said 7 'n > 200' | count away | is 0
    said z z -x a | count away | is 0
    head -n 101 "$DATA/iris.txt" | nn-train --epochs 1 -o model 2>&1 | count away | is 0
}

@test "a filler among the targets is named, at either end" {
    said 1 'n % 50 ? 15 + z : -8888' | count 'warning: .* -8888 in 8 rows.*--missing=-8888' | is 1
    said 1 'n == 7 ? 9999 : n % 50 ? z : -88' | count ' (9999 in 1 row,|-88 in 8 rows)' | is 2
    said 1 'n % 50 ? 15 + z : -9999' --missing=-9999 | count 'far from' | is 0
}

@test "a long tail and a heap of zeros hold no filler" {
    for target in 'exp(2 * z)' '1 / random()' 'n % 10 ? 0 : 1000 + z' 'n == 7 ? 100 : z'; do
        said 1 "$target" | count 'far from' | is 0
    done
}

@test "random folds of rows in the order of their dates get a note" {
    about() { seeded 1 "BEGIN { print \"x,y\"; while (n++ < 100) print ($1) \",\" normal() }" | { nn-train --ensemble 1 --cv 2 "${@:2}" >out; } 2>&1; }
    about '1600 + n "-01-01"' | count 'random.*"x".*--forward' | is 1
    about '1600 + n "-01-01"' --forward | count random | is 0
    about '1900 + n * 37 % 50 "-01-01"' | count random | is 0
}

@test "of many copies, three are named and all are counted" {
    seq 40 | awk '{ y = $1 / 3; print y, y, y, y, y, y }' | nn-train --hidden 0 --epochs 1 2>&1 >model |
        grep -oE 'gives the target|5 columns in all' | uniq -c | is '3 gives the target' '1 5 columns in all'
}
