#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# Several targets, and sets of tags.
load helpers

# two SEED ROWS [BLANK]: p = a and q = 100 b, with a tenth of noise. This share of q is blank.
two() {
    seeded "$1" "BEGIN { print \"p,a,q,b\"; while (n++ < $2) { a = normal(); b = normal()
        print a + normal() / 10 \",\" a \",\" (random() < ${3:-0} ? \"\" : 100 * b + 10 * normal()) \",\" b } }"
}

signs() {
    seeded "$1" "BEGIN { print \"a b u v\"; while (n++ < $2) { a = normal(); b = normal(); print a, b, (a > 0 ? \"yes\" : \"no\"), (b > 0 ? \"up\" : \"down\") } }"
}

tags() {
    seeded "$1" "BEGIN { print \"a,b,tags\"; while (n++ < $2) { a = normal(); b = normal()
        print a \",\" b \",\" (b > 0.5 ? \"red\" : \"\") (a > 0.5 && b > 0.5 ? \"|\" : \"\") (a > 0.5 ? \"big\" : \"\") } }"
}

@test "each target gets a line in its own unit, and --bare one line for a row" {
    two 1 200 | nn-train -q --effort 0.3 -t q,p -o model
    printf 'a,b\n1,-1\n' >row
    nn-predict -m model --keep a row | is '#truth prediction a target' 'NA 0.9..1.1 1 p' 'NA -110..-90 1 q'
    echo 1,-1 | nn-predict -q -m model --bare | is '0.9..1.1 -110..-90'
    nn-predict -m model --bare --output-format csv --interval 0.5 row | sed -n 1p | is p:prediction,p:low,p:high,q:prediction,q:low,q:high
    nn-predict -m model --select target,b row | is '#target b' 'p -1' 'q -1'
}

@test "a blank target costs only its cell, and each target has its own interval" {
    two 1 500 0.6 | says '"q" on (1[789]|2[012]). held-out' nn-train --ensemble 10 -t p,q -o model
    grep -c '"p" on 500 held-out' model | is 1
    two 2 1000 | nn-predict -q -m model --interval 0.9 | nn-regress -q --by target -g rmse,coverage |
        is 'p 0.09..0.13 0.85..0.95' 'q 9..14 0.84..0.97'
}

@test "targets of two classes share the columns of their probabilities" {
    signs 1 200 >table
    for options in '--effort 0.2' '--hidden 0' '--output step' '--code global --hidden 4'; do
        read -ra given <<<"$options"
        nn-train -q -t 3- "${given[@]}" -o model table 2>/dev/null
        printf 'a b\n2 -2\n' | nn-predict -q -m model --no-scores | is '#truth prediction target' 'NA yes u' 'NA down v'
    done
    nn-train -q -t u,v --hidden 0 -o model table
    printf 'a b\n2 -2\n' | nn-predict -q -m model | is '#truth prediction p:no p:yes p:down p:up target' 'NA yes 0..0.1 0.9..1 NA NA u' 'NA down NA NA 0.9..1 0..0.1 v'
}

@test "--cv, --init, joined models and nn-explain take several targets" {
    two 1 200 >table
    nn-train -q -t p,q --hidden 0 --cv 2 table | nn-regress -q --by target -g n,r2 | is 'p 200 0.97..1' 'q 200 0.97..1'
    nn-train -q -t p,q --hidden 0 --holdout 0.2 -o first table
    awk -F , -v OFS=, 'NR > 1 { $3 *= 3 } 1' table | nn-train -q --init first -o second 2>/dev/null
    cat first second >joined
    echo 1,1 | nn-predict -q -m joined --bare --interval 0.8 | is '0.9..1.1 0.7..1 1..1.3 180..220 140..200 200..260'
    nn-explain -q -m first table | awk 'NR == 1 || $2 > 0.5 { print $1, $NF }' | is '#column target' 'a p' 'b q'
    nn-explain -q -m first --effect b --points 2 table | cut -f 3 | is target p p q q
}

@test "targets that cannot share a model are refused with the reason" {
    fails 2 'all be numbers, or all have two classes.*"species"' nn-train -t 4,5 "$DATA/iris.txt"
    two 1 50 | nn-train -q -t p,q --epochs 1 -o both 2>/dev/null
    fails 2 'two classes.*numbers' nn-predict -m both --threshold 0.5 <<<1,1
    two 1 50 | nn-train -q -t p -x q --epochs 1 -o one 2>/dev/null
    fails 1 'differ in their target' nn-predict -m <(cat both one) <<<1,1
}

@test "a column whose name has a comma is one target" {
    seq 30 | awk 'BEGIN { print "a\tb\ta,b" } { print $1 "\t" $1 % 3 "\t" $1 / 4 }' | says 'target column 3' nn-train -t a,b --epochs 1 -o model
}

@test "a set of tags is predicted sorted, with a probability for each tag" {
    tags 1 400 | says '2 tags' nn-train --effort 0.2 --multi-label '|' -o model
    printf '%s\n' a,b,tags '2,2,red|big' -1,2,new -1,-1, >rows
    nn-predict -m model rows | is '#truth prediction p:big p:red' 'red|big big|red 0.9..1 0.9..1' 'new red 0..0.1 0.9..1' '"" "" 0..0.1 0..0.1'
    nn-predict -m model --threshold 0 --bare rows | uniq | is '"big|red"'
    tags 2 300 | nn-predict -q -m model | nn-prf -q --multi-label '|' -g micro_f1 | is 0.93..1
}

@test "a row with no tags keeps its truth in the predictions, and an unknown set stays unknown" {
    tags 1 400 | nn-train -q --effort 0.2 --multi-label '|' -o model
    printf '%s\n' a,b,tags 2,2, 2,2,NA '2,2,red|big' >rows
    nn-predict -q -m model rows | nn-prf -q --multi-label '|' -g n,micro_precision | is '2 0.5'
}

@test "tags work with --cv, --init and nn-explain" {
    tags 1 300 >table
    nn-train -q --hidden 0 --multi-label '|' --cv 2 table | nn-prf -q --multi-label '|' -g n,micro_f1 | is '300 0.9..1'
    nn-train -q --hidden 0 --multi-label '|' table | nn-train -q --init - --epochs 2 -o model table
    nn-explain -q -m model table | awk 'NR > 1 && $2 > 0.2' | wc -l | is 2
    head -n 2 table | nn-explain -q -m model --per-row --background table --positive red --top 1 | cut -f 2,3 | is 'column value' '[base] red' 'b *' '[other] NA'
    fails 2 'sigmoid.*--balance' nn-train --multi-label '|' --balance table
}

@test "a table of only texts and tags keeps its header" {
    printf '%s\n' message,tags 'cannot log in,login' 'wrong bill,billing' 'no bill after log in,login|billing' |
        nn-train -q --multi-label '|' --epochs 1 | grep -c '^# target: column 2 "tags"' | is 1
}

@test "-t given twice gets a warning" {
    two 1 30 | says 'given twice' nn-train -q -t p -t q --epochs 1 -o model
}

@test "a target that only the latest rows have gets no score from a backtest" {
    seeded 1 'BEGIN { print "x y z"; while (n++ < 200) { x = normal(); print x, x, (n > 180 ? 100 + x : "NA") } }' |
        nn-train -q --effort 0.1 --ordered -t y,z 2>/dev/null | { ! grep -w nan; }
}

@test "sets of tags that are scored as classes get a warning" {
    printf '%s\n' 'a a' 'a|b b|a' 'b b' | says 'give --multi-label' nn-prf -g accuracy
}

@test "sets of tags are not silently taken for classes" {
    printf '%s\n' x,tags 1,a '2,a|b' 3,b 4,7 5,a 6,b '7,a|b' >tagged
    nn-train -q --hidden 0 tagged 2>err >/dev/null
    grep -q "give --multi-label '|'" err
    nn-split -q train tagged 2>err >/dev/null
    [ ! -s err ]
    printf '%s\n' 'truth prediction p:a p:b' 'a a 0.9 0.1' 'b b 0.2 0.7' 'a|b a|b 0.8 0.9' >scores
    fails 1 'is a set of tags' nn-roc scores
    fails 1 '"a.b" is a set of tags' nn-roc -s p:b --positive b scores
    sed 's/a|b/a|bc/g' scores | nn-roc -q -s p:b --positive b -g auc | is 0.5
    says 'use nn-prf --multi-label' nn-confusion scores >/dev/null
}

@test "an evaluator says when it pools several targets" {
    printf '%s\n' 'truth prediction target' '1 2 u' '2 2 u' '10 11 v' '20 19 v' >lines
    nn-regress -g mae lines 2>err | is 0.75
    grep -q -e '--by target' err
    nn-regress -g mae --by target lines 2>err >/dev/null
    [ ! -s err ]
}
