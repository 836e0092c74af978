#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# The default model, models in a row, and the folds.
load helpers

# line SLOPE [TARGET]: a model of y = SLOPE x.
line() {
    printf '%s\n' 'nn-model 1' 'input x number' "target ${2:-y} number" 'layer 1 linear' "$1 0" end
}

# coin CLASS...: a model that gives each class the same probability.
coin() {
    printf '%s\n' 'nn-model 1' 'input x number' "target y classes $*" "layer $# softmax"
    printf '0 0\n%.0s' "$@"
    echo end
}

noise() {
    seeded 1 'BEGIN { while (n++ < 300) print random(), random(), random(), random(), random() }'
}

@test "the default is several kinds of network, the same on any threads" {
    says 'kept [0-9]+ networks' nn-train -j 1 "$DATA/wine.txt" >one
    says "kept $(grep -c '^network' one) networks" nn-train -j 3 "$DATA/wine.txt" | cmp - one
    nn-train -q --ensemble 25 "$DATA/iris.txt" | awk '$1 == "layer" { print $2, $3 }' | sort | uniq -c |
        is '25 3 softmax' '15 64 gelu' '20 64 relu' '10 64 silu'
    awk '$1 == "network" { sum += $3 } END { print sum }' one | is 1
}

@test "a few rows do not give all the weight to the kind that they favour by chance" {
    needs_plain_build
    for seed in 1 2 3 4; do
        seeded "$seed" 'BEGIN { while (n++ < 60) { x = normal(); print x, (x + normal() > 0) } }' |
            says 'kept [0-9]+ networks, of ([3-9]|[1-9][0-9]) kinds' nn-train -o model
    done
}

@test "a kind of small weight keeps few networks, so that all networks weigh about the same" {
    # The heaviest kind weighs several times as much as the lightest one here.
    nn-train -q "$DATA/diabetes.txt" | sed '/^intervals/,$d' |
        awk '$1 == "network" { print $3 }' | sort -g >weights
    awk 'NR == 1 { lightest = $1 } END { print $1 / lightest }' weights | is 1.01..2
    awk '{ sum += $1 } END { print sum }' weights | is 1
}

@test "a large table keeps fewer than half of the networks that it trained" {
    seeded 4 'BEGIN { while (n++ < 13000) { x = int(9 * random()); print x, x + normal() } }' | nn-train -o model 2>notes
    trained=$(sed -nE 's/.* ([0-9]+) kinds of network, ([0-9]+) of each.*/\1 * \2/p' notes)
    sed '/^intervals/,$d' model | grep -c '^network' | is "1..$((trained / 2))"
}

@test "--ensemble N gives N different networks, of the kind that options describe" {
    nn-train -q --ensemble 7 "$DATA/iris.txt" | grep -c '^network' | is 7
    head -n 61 "$DATA/iris.txt" | nn-train -q --ensemble 23 | grep -c '^network' | is 23
    nn-train -q --ensemble 3 --hidden 5 --epochs 2 "$DATA/iris.txt" >model
    grep -c '^layer 5 relu' model | is 3
    grep -A 1 '^layer 5' model | grep '^-*[0-9]' | sort -u | wc -l | is 3
    nn-train -q --hidden 5 --epochs 2 "$DATA/iris.txt" | grep -c '^layer 5' | is 1
}

@test "the networks of a described ensemble hold out different rows, unless --holdout is given" {
    says 'on 150 held-out rows' nn-train --ensemble 10 --hidden 2 --epochs 1 -o model "$DATA/iris.txt"
    says 'on 30 held-out rows' nn-train --ensemble 10 --hidden 2 --epochs 1 --holdout 0.2 -o model "$DATA/iris.txt"
}

@test "a truth table has no row to spare, and gets one network" {
    printf '0 0 a\n0 1 b\n1 0 b\n1 1 a\n' >xor
    says 'network 2-128-128-2' nn-train xor | nn-predict xor | nn-prf -g accuracy | is 1
}

@test "noise is not learned, and draws a warning" {
    noise >table
    says 'warning: the model is not clearly better than the baseline' nn-train -q -o model table
    seeded 2 'BEGIN { while (n++ < 500) print random(), random(), random(), random(), random() }' |
        nn-predict -q -m model | nn-regress -g r2 | is -0.04..0.01
}

@test "the note gives the held-out score and the baseline" {
    says 'on 150 held-out rows: accuracy 0.9.* \(baseline 0.333\), log loss .* \(baseline 1.099\)' \
        nn-train -o model "$DATA/iris.txt"
    says 'RMSE 5[0-9.]+ \(baseline 77.01\)' nn-train -o model --ensemble 5 "$DATA/diabetes.txt"
}

@test "the blend prefers the linear kind for a line, which goes on beyond the training range" {
    needs_plain_build
    seq 100 | awk '{ print $1, 3 * $1 + 2 }' | nn-train -q -o model
    printf '150\n1000\n' | nn-predict -q -m model --bare | is 450..454 2980..3020
}

@test "the blend drops the linear kind where it cannot help" {
    needs_plain_build
    seeded 3 'BEGIN { while (n++ < 300) { a = random(); b = random(); print a, b, (a < 0.5) != (b < 0.5) } }' >table
    nn-train -q table >model
    awk '$1 == "network" { getline; print $2 }' model | sort -u | is 64
    nn-predict -m model table | nn-prf -g accuracy | is 0.96..1
}

@test "a long tail keeps its signal" {
    needs_plain_build
    seq 300 | awk '{ u = $1 * 113 % 301 / 301; x = u / (1 - u); print x, $1 % 7, 2 * x }' >table
    nn-train -q table | nn-predict table | nn-regress -g r2 | is 0.99..1
}

@test "inner holdouts keep groups together, and stretches of an ordered table" {
    # A group's rows are near twins, and its class is chance: only a leak can learn it.
    seeded 4 'BEGIN { for (g = 0; g < 50; g++) { a = random(); b = random(); c = random(); y = random() < 0.5
        for (i = 0; i < 6; i++) print g, a + random() / 999, b, c, y } }' >table
    says 'held-out rows: accuracy (0.9|1)' nn-train --ensemble 5 -x 1 -o model table
    says 'not clearly better' nn-train -q --ensemble 5 -x 1 --group 1 -o model table
    says 'not clearly better' nn-train -q --ensemble 5 -x 1 --ordered -o model table
}

@test "a column that is nearly all missing is centred on the values that it has" {
    seq 30000 | awk 'BEGIN { print "x,stamp,y" } { print $1 % 10 "," ($1 % 9973 == 7 ? 1e9 + $1 : "") "," $1 % 2 }' |
        nn-train -q --hidden 0 --epochs 1 | awk '$2 == "stamp" { print $NF }' | is 1000000000..1000030000
}

@test "--init keeps a model that new rows do not improve, and improves one that they do" {
    seq 200 | awk 'BEGIN { print "x y" } { print $1 / 100, $1 / 50 }' >table
    line 2 >right
    says 'stays as it was' nn-train -q --init right table | grep -A 1 '^layer' | is 'layer 1 linear' '2 0'
    line 1.7 >wrong
    nn-train -q --init wrong table | nn-predict table | nn-regress -g rmse | is 0..0.1
    head -n 6 table | says 'too few rows' nn-train -q --init wrong -o model
}

@test "models in a row answer with their mean, whatever each one holds" {
    printf 'x\n10\n' >row
    { line 2 && line 4 && line 9; } | nn-predict --bare row | is 50
    printf '%s\n' 'nn-model 2' 'input x number' 'target y number' 'network weight 3' 'layer 1 linear' '1 0' \
        'network weight 1' 'layer 1 linear' '5 0' end >pair
    nn-predict -m pair --bare row | is 20
    { cat pair && line 4; } | nn-predict --bare row | is 30
}

@test "their classes are matched by label, and --net gives the logits of the mean" {
    printf 'x\n1\n' >row
    { coin a b && coin b c d e; } >model
    nn-predict -m model row | is '#truth prediction p:a p:b p:c p:d p:e' 'NA b 0.25 0.375 0.125 0.125 0.125'
    nn-train -q --ensemble 3 --hidden 4 --epochs 3 -o model "$DATA/iris.txt"
    nn-predict -m model --digits 4 --outputs "$DATA/iris.txt" | sed -n '2,9p' | cut -f 3- >means
    nn-predict -m model --net "$DATA/iris.txt" | sed -n '2,9p' | cut -f 3- | nn-act --digits 4 softmax | diff - means
}

@test "models that are cut, damaged or of different targets are refused" {
    printf 'x\n1\n' >row
    { line 1 && coin a b; } >model
    fails 1 'target' nn-predict -m model row
    { line 1 && line 1 z; } >model
    fails 1 'target' nn-predict -m model row
    { line 1 && line 2 | sed '$d'; } >model
    fails 1 'model:' nn-predict -m model row
    { line 1 && echo more; } >model
    fails 1 'only another model can follow' nn-predict -m model row
    awk '$1 == "network" && n++ { $3 = 0.75 } 1' "$DATA/format-2-quantity.model" >model
    fails 1 checksum nn-predict -m model "$DATA/format-2.csv"
}

@test "--forward tests each fold on the part after those that it learns from" {
    seq 12 | awk '{ print $1, $1 / 7 }' >table
    nn-split --forward --folds 3 --fold 2 train table | cut -d ' ' -f 1 | xargs | is '1 2 3 4 5 6'
    nn-split --forward --folds 3 --fold 2 test table | cut -d ' ' -f 1 | xargs | is '7 8 9'
    # The target jumps in the last part, which no fold may have seen.
    seq 40 | awk '{ print $1 % 2, ($1 > 30 ? 100.5 : $1 % 2 / 2) }' |
        nn-train -q --hidden 0 --cv 3 --forward | awk 'NR > 1 { n++; high += $2 > 1 } END { print n, high }' | is '30 0'
}

@test "copies stay in one fold, unless chance explains them" {
    noise >once
    cat once once | says '300 rows are copies' nn-train --cv 3 --epochs 1 >/dev/null
    seeded 5 'BEGIN { while (n++ < 300) print (random() < 0.5), (random() < 0.5), (random() < 0.5) }' |
        nn-train --cv 3 --epochs 1 2>&1 >/dev/null | { ! grep copies; }
}

@test "--init refuses joined models that know different classes" {
    head -n 101 "$DATA/iris.txt" | nn-train -q --hidden 8 >joined
    sed 2,51d "$DATA/iris.txt" | nn-train -q --hidden 8 >>joined
    fails 1 'different classes' nn-train --init joined "$DATA/iris.txt"
}
