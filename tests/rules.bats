#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# --increasing and --decreasing.
load helpers

# table SEED ROWS TARGET: the target may use a, b and c. The inputs have long tails, ties and blanks.
table() {
    seeded "$1" "BEGIN { print \"a b c k y\"; while (n++ < $2) { a = normal() * exp(normal()); b = int(6 * random()); c = normal()
        print (n % 20 ? a : \"NA\"), b, c, \"k\" n % 5, $3 } }"
}

# violations MODEL COLUMN: in how many of 2,000 pairs of rows the last output falls as a (1) rises, or
# b (2) falls. The values and the steps are of any size.
violations() {
    seeded 7 "function any() { return exp(20 * random() - 8) }
        BEGIN { print \"a b c k\"; while (n++ < 2000) { x[1] = normal() * any(); x[2] = normal() * any(); rest = normal() * any() \" k\" n % 6
            printf \"%.17g %.17g %s\n\", x[1], x[2], rest; x[$2] += ($2 == 1 ? 1 : -1) * any() / 1000; printf \"%.17g %.17g %s\n\", x[1], x[2], rest } }" |
        nn-predict -q -m "$1" --digits 17 2>/dev/null |
        awk 'NR % 2 == 0 { before = $NF } NR > 1 && NR % 2 { count += $NF < before } END { print NR == 4001 ? count : "lost rows" }'
}

obeys() {
    violations "$1" 1 | is 0
    violations "$1" 2 | is 0
}

@test "no pair of rows breaks a rule of the default model, whatever the table says" {
    seed=0
    for target in 'sin(2 * a) + b * c + normal()' 'exp(c + cos(b) + normal())' '(sin(a) + cos(b) * c + normal() > 0)'; do
        table $((seed += 1)) 300 "$target" >rows
        nn-train -q --ensemble 35 --increasing a --decreasing b -o model rows 2>/dev/null
        obeys model
    done
    nn-train -q --ensemble 2 -o free rows 2>/dev/null
    violations free 1 | is 50..2000
}

@test "described networks, perceptrons and --init obey the rules too" {
    table 1 200 '(sin(a) + b * c > 0 ? "yes" : "no")' >rows
    for options in '--hidden 6,5 --epochs 30' '--hidden 0 --optimizer sgd' '--act leaky-relu --hidden 9 --code global' '--output step --epochs 5'; do
        read -ra given <<<"$options"
        nn-train -q "${given[@]}" --increasing a --decreasing b -o model rows 2>/dev/null
        obeys model
        table 2 200 '(a < b ? "yes" : "no")' | nn-train -q --init model --epochs 20 -o further 2>/dev/null
        obeys further
    done
    grep -c '^# rule: .*never \(falls as .*"a"\|rises as .*"b"\)' further | is 2
}

@test "a rule leaves the shape free: steps, both bends, and interactions" {
    shape='(a > 1) + (a > 0 ? sqrt(a) : -sqrt(-a)) * (1 + (c > 0)) + cos(2 * c) + normal() / 5'
    table 1 1500 "$shape" | grep -v NA | nn-train -q --effort 0.3 --increasing a -o model
    table 2 1000 "$shape" | grep -v NA | nn-predict -q -m model 2>/dev/null | nn-regress -q -g mae | is 0.15..0.25
}

@test "a rule applies to each of several targets" {
    table 1 200 '-a " " a' | sed '1s/y/p q/' | nn-train -q -t p,q --hidden 8 --increasing a -o model 2>/dev/null
    printf '%s\n' 'a b c k' '-1 0 0 k1' '1 0 0 k1' | nn-predict -q -m model --bare |
        awk '{ p = $1 - p; q = $2 - q } END { print p, q }' | is '0..0.5 1..3'
}

@test "a note names the class of the rules, and a warning a rule that the rows contradict" {
    table 1 300 '(b + normal() > 2.5 ? "bad" : "good")' >rows
    says '"good"' nn-train --hidden 0 --decreasing b -o model rows
    run -0 --separate-stderr nn-train -q --hidden 0 --decreasing b --increasing c -o model rows
    [[ -z $stderr ]]
    says 'increasing for .*"b".*other way' nn-train -q --hidden 0 --increasing b -o model rows
}

@test "a rule that cannot hold is a usage error" {
    table 1 60 'a + normal()' >rows
    fails 2 'numbers.*"k"' nn-train --increasing k rows
    fails 2 '"y" is not an input' nn-train --increasing y rows
    fails 2 'both' nn-train --increasing a --decreasing a rows
    fails 2 'gelu' nn-train --increasing a --act gelu rows
    fails 2 'two classes' nn-train --increasing 1 "$DATA/iris.txt"
    nn-train -q --increasing a --epochs 1 -o model rows 2>/dev/null
    fails 2 'no such rule.*"b"' nn-train --init model --increasing a,b rows
}

@test "joined models claim a rule only if all of them have it" {
    table 1 100 'a b y' 'a = random(); b = random(); print a, b, a + b' >rows
    nn-train -q --hidden 4 --increasing a -o ruled rows
    nn-train -q --hidden 4 -o free rows
    cat ruled ruled | nn-export 2>err | grep -c ' rule: ' | is 2
    [ ! -s err ]
    cat ruled free >joined
    says 'same rule for column 1 "a"' nn-predict -m joined rows >/dev/null
    nn-export joined 2>/dev/null | awk '/ rule: / { n++ } END { print (NR > 100), n + 0 }' | is '1 0'
}

@test "the comments of a model name the class of its rules, and --effect can show it alone" {
    seeded 1 'BEGIN { print "debt,status"
        for (i = 0; i < 200; i++) { x = random(); print x "," (random() < x ? "bad" : "good") } }' >loans
    nn-train -q --hidden 4 --decreasing debt -o model loans
    grep -q '^# rule: the probability of "good" never rises' model
    nn-explain -q -m model --effect debt loans | cut -f 1-3 >both
    nn-explain -q -m model --effect debt --positive bad loans | cmp - both
    nn-explain -q -m model --effect debt --positive good loans | sed -n 1p | is '#debt prediction p:good'
}
