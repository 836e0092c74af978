#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# What the default model finds in the errors of its first networks, and tables of unusual shapes.
load helpers

# table SEED ROWS HEADER STATEMENTS
table() {
    seeded "$1" "BEGIN { print \"$3\"; while (n++ < $2) { $4 } }"
}

# learns ROWS HEADER STATEMENTS [OPTION...]: prints the RMSE on new rows. The notes go to `said`.
learns() {
    table 1 "$1" "$2" "$3" | nn-train --ensemble 15 "${@:4}" -o model 2>said
    table 2 1000 "$2" "$3" | nn-predict -q -m model 2>/dev/null | nn-regress -q -g rmse
}

@test "a ratio of two amounts with long tails is found and named" {
    learns 800 'debt size income y' 's = exp(3 * normal()); a = exp(normal() / 3); b = exp(normal() / 3)
        print s * a, s * exp(normal()), s * b, 3 * log(a / b) + normal() / 10' | is 0.09..0.2
    grep -Ec 'combinations.*(debt / income|income / debt)' said | is 1
}

@test "a small difference between two large numbers is found" {
    learns 800 'start other end y' 's = 1000 * normal(); d = normal(); print s, normal(), s + d, sin(2 * d) + normal() / 10' | is 0.09..0.2
    grep -Ec 'combinations.*(start - end|end - start)' said | is 1
}

@test "a pair of codes matters, and neither alone" {
    learns 3000 'user item x y' 'a = int(150 * random()); b = (7 * a + 31 * int(4 * random())) % 120
        print "u" a, "i" b, normal(), sin((120 * a + b) ^ 2 % 1009) + normal() / 10' | is 0.09..0.33
    grep -Ec 'combinations.*(user with item|item with user)' said | is 1
}

@test "a category that acts only through a number is learned with more than 100 labels" {
    learns 3000 'shop a y' 's = int(110 * random()); a = normal(); print "s" s, a, sin(s * s) * a + normal() / 5' | is 0.19..0.35
}

@test "in much noise, such a category is not crossed with the number's many ranges" {
    learns 3000 'shop a y' 's = int(150 * random()); a = normal(); print "s" s, a, sin(s * s) * a + normal()' | is 0.95..1.17
    run -1 grep 'shop with a' said
}

@test "columns that act alone get no combination" {
    learns 500 'a b k y' 'a = normal(); b = normal(); print a, b, "k" n % 5, a + sin(b) + n % 5 + normal() / 2' | is 0.45..0.6
    run -1 grep combinations said
}

@test "a cross, a ratio and a difference are encoded as nn-model(5) says" {
    printf '%s\n' 'nn-model 4' 'input a number' 'input b number' 'input k categories' 'target y categories' \
        'feature 1 ratio 2' 'feature 1 difference 2' 'feature 3 sparse cross and 1 and 2 2' 'cuts 0 10' cuts '5 x 1 1' '7 z 2 -30' \
        'outputs p q r s' network 'layer 4 linear' '1 0 0' '0 1 0' '0 0 0' '0 0 0' '0 0 1 0' '0 0 0 1' end >model
    printf '%s\n' 'a b k' '3 1 x' '10 -30 z' '0 0 x' '3 1 new' | nn-predict -q -m model --net 2>/dev/null | tail -n +2 | cut -f 3- |
        is '0.5 1 5 0' '1 20 0 7' '0 0 0 0' '0.5 1 0 0'
    sed 's/3 sparse cross/3 flagged sparse cross/' model >flagged
    fails 1 'a cross cannot be flagged' nn-predict -m flagged /dev/null
}

@test "jumps get sharp edges" {
    needs_plain_build
    # Bins at the quantiles alone would blur about 18 rows in 1,000.
    steps='a = random(); print a, random(), int(5.3 * a) % 2 + (random() - 0.5) / 10'
    table 1 10000 'a b y' "$steps" | nn-train -q --ensemble 15 -o model
    table 2 10000 'a b y' "$steps" | nn-predict -q -m model | awk '($1 - $2) ^ 2 > 0.15 ^ 2 { n++ } END { print n + 0 }' | is 0..90
}

@test "where two of many columns matter, networks do without the others" {
    needs_plain_build
    learns 600 "$(echo x{1..60}) y" 'for (j = 1; j <= 60; j++) printf "%.2f ", x[j] = normal(); print sin(2 * x[7]) + x[30] ^ 2 / 2 + normal() / 10' | is 0.09..0.4
    awk '/^feature/ { features++ } /^outputs/ { print features; features = 0 }' model | sort -n | sed -n 1p | is 2..20
}

@test "inputs that the lasso removed are not stored" {
    table 1 1500 "$(echo x{1..20}) y" 'for (j = 1; j <= 20; j++) printf "%d ", x[j] = random() < 0.5; print x[1] && x[2]' >rows
    nn-train -q --no-header --ensemble 10 -o model <(tail -n +2 rows) 2>/dev/null
    awk '/^feature/ { features++ } /^outputs/ { print features; exit }' model | is 2..15
    nn-predict -q -m model <(tail -n +2 rows) | nn-prf -q -g accuracy | is 1
}

@test "a straight line with a long tail is followed far out" {
    table 1 1000 'a b y' 'a = exp(5 + 1.5 * normal()); b = exp(4 + normal()); print a, b, (2 * a + b) * exp(normal() / 10)' | nn-train -q --effort 0.5 -o model
    printf '%s\n' 'a b' '10 20' '20000 50' | nn-predict -q -m model --bare 2>/dev/null | is 36..44 34000..43000
}

@test "fifteen rows give a classifier that beats a coin, but a truth table is learned by heart" {
    needs_plain_build
    rows() { table "$1" "$2" 'a b c d y' 'a = normal(); print a, normal(), normal(), normal(), random() < 1 / (1 + exp(-2 * a))'; }
    rows 99 500 >new
    for seed in 1 2 3 4 5 6; do
        rows $seed 15 | nn-train -q 2>/dev/null | nn-predict -q new 2>/dev/null | nn-roc -q -g log_loss
    done | awk '{ sum += $1 } END { print sum / NR }' | is 0.45..0.69
    seq 0 15 | awk '{ for (j = s = 0; j < 4; j++) { s += b = int($1 / 2 ^ j) % 2; printf "%d ", b }; print s % 2 }' >parity
    nn-train -q parity | nn-predict -q parity | nn-prf -q -g accuracy | is 1
}

@test "a column that never varied has no effect" {
    table 1 100 'x fee kind y' 'x = random(); print x, 0, "same", 10 * x + random()' | nn-train -q --effort 0.3 -o model
    printf '%s\n' 'x fee kind' '0.5 0 same' '0.5 5000 same' '0.5 0 other' '0.5 NA NA' | nn-predict -q -m model --bare 2>/dev/null | uniq | wc -l | is 1
}
