#!/usr/bin/env bats
load helpers

@test "rows are the truth, and percentages are of rows, columns or all" {
    printf 'a a\na b\na b\nb b\n' >pairs
    nn-confusion pairs | is '#truth\prediction a b' 'a 1 2' 'b 0 1'
    nn-confusion --long pairs | is '#truth prediction count' 'a a 1' 'a b 2' 'b b 1'
    nn-confusion --percent rows --digits 2 pairs | is '#truth\prediction% a b' 'a 33 67' 'b 0 100'
    nn-confusion --percent columns --digits 3 pairs | is '* a b' 'a 100 66.7' 'b 0 33.3'
    nn-confusion --percent all --labels b,c,a pairs | is '* b c a' 'b 25 0 0' 'c 0 0 0' 'a 50 0 25'
}

@test "shards sum to the whole, in either form and in any mix" {
    seeded 2 'BEGIN { while (n++ < 900) print int(n / 100 + random()), int(n / 100 + 2 * random()) }' >pairs
    split -l 130 pairs shard.
    for forms in '--digits=6 --digits=6' '--long --long' '--long --digits=6'; do
        for shard in shard.*; do
            nn-confusion "${forms% *}" "$shard" 2>/dev/null
            forms="${forms#* } ${forms% *}"
        done | nn-confusion | cmp - <(nn-confusion pairs)
    done
}

@test "a typed matrix may have labels on either side, both or none" {
    for typed in 'x 1 2\ny 3 4' 'x y\n1 2\n3 4' 'x y\nx 1 2\ny 3 4' ',y,x\nx,2,1\ny,4,3'; do
        printf '%b\n' "$typed" | nn-confusion --matrix | is '* x y' 'x 1 2' 'y 3 4'
    done
    printf '5 6\n7 8\n' | nn-confusion --matrix | is '* 1 2' '1 5 6' '2 7 8'
    printf '0 1\n0 5 6\n1 7 8\n' | nn-confusion --matrix | is '* 0 1' '0 5 6' '1 7 8'
    fails 1 square nn-confusion --matrix <<<'1 2 3'
}

@test "percentages and grouped dense matrices are not read as counts" {
    fails 1 percentages nn-prf <(nn-confusion --percent all "$DATA/wine.pred")
    fails 1 --long nn-prf <(nn-confusion --by w "$DATA/wine.pred")
}

@test "labels that would be misread are quoted" {
    printf '"#a","#a"\n"NA","NA"\n[macro],[macro]\n"x ""y""","x ""y"""\n' | nn-confusion --long |
        cut -f 1 | tail -n +2 | cmp - <(printf '%s\n' '"#a"' '"NA"' '"[macro]"' '"x ""y"""')
}

@test "a threshold makes predictions from scores" {
    printf '0 0.2\n0 0.5\n1 0.5\n' | nn-confusion --threshold 0.5 | is '* 0 1' '0 1 1' '1 0 1'
    printf 'truth p:yes\nyes .9\nno .2\n' | nn-confusion --threshold 0.5 | is '* no yes' 'no 1 0' 'yes 0 1'
    printf 'a 0.9\nb 0.7\nc 0.1\n' | nn-confusion --threshold 0.5 --positive a |
        is '* a not:a' 'a 1 0' 'not:a 1 1'
}

@test "totals in a typed matrix, and classes outside --labels, get warnings" {
    printf '1 2 3\n4 5 9\n5 7 12\n' | says totals nn-confusion --matrix >out
    printf 'a a\nb b\n' | says 'come last: a' nn-confusion --labels b | is '* b a' 'b 1 0' 'a 0 1'
}

@test "counts in long form are weights for the other evaluators too" {
    printf 'truth prediction count\n1 1 5\n2 2 5\n' | says 'weighted by' nn-regress -g n | is 10
}

@test "the highest score is the prediction where there is none, or -s names several" {
    cut -d ' ' -f 1,3- "$DATA/wine.pred" | says highest nn-confusion | cmp - <(nn-confusion "$DATA/wine.pred")
    printf 'truth prediction b a\na b 1 1\nb b 2 1\na b 0 1\n' >scores
    nn-confusion -s b,a scores | is '* a b' 'a 1 1' 'b 0 1'
    nn-confusion -s b,a --threshold 2 --positive b scores | is '* a b' 'a 2 0' 'b 0 1'
    printf 'truth p:a p:b p:c\na .8 .1 .1\nb .1 .8 .1\n' | nn-prf -g classes,accuracy | is '2 1'
    fails 2 --threshold nn-confusion -s a scores
}

@test "a matrix may be as a textbook or Weka prints it" {
    for typed in 'classified as -> a b\na = no rain 40 5\nb = wet 10 45' 'a b\na = no rain 40 5\nb = wet 10 45' \
        'Kappa 0.7\n=== Confusion Matrix ===\n\n  a  b   <-- classified as\n 40  5 |  a = no rain\n 10 45 |  b = wet\n' \
        'Classified as -> b a\n---\nb = wet 45 10\na = no rain 5 40'; do
        printf '%b\n' "$typed" | nn-confusion --matrix --long --output-format csv |
            is truth,prediction,count 'no rain,no rain,40' 'no rain,wet,5' 'wet,no rain,10' wet,wet,45
    done
    weka() { printf 'a b <-- classified as\n%b\n' "$@"; }
    weka '1 2 | a = x\n3 4 | b = y'{,} | says summed nn-prf --matrix -g n | is 20
    for rows in '1 2 | a = x' '1 | a = x\n3 4 | b = y' '1 2 3 | a = x\n3 4 | b = y' '1 2 | a = x\n3 4 | a = y' \
        '1 2 | a = x\n3 4 | b = y\n5 6 | c = z'; do
        fails 1 ':[0-9]: --matrix' nn-prf --matrix < <(weka "$rows")
    done
}

@test "--labels names the classes of a bare square" {
    printf '1 2\n3 4\n' | nn-confusion --matrix --labels y,x | is '* y x' 'y 1 2' 'x 3 4'
    printf '1 2\n3 4\n' | nn-prf --matrix --labels yes,no -g tp,fn | is '1 2'
    fails 2 'names 3 classes' nn-confusion --matrix --labels a,b,c < <(printf '1 2\n3 4\n')
}

@test "a square of counts without --matrix gets a hint, and a few pairs none" {
    printf '50 0 0\n0 44 6\n0 5 45\n' | says --matrix nn-confusion -q >out
    printf 'pos 40 5\nneg 10 45\n' | says --matrix nn-confusion -q >out
    [[ -z $(printf '1 1\n0 0\n' | nn-confusion 2>&1 >/dev/null) ]]
    [[ -z $(printf '7 7\n9 9\n9 7\n' | nn-confusion 2>&1 >/dev/null) ]]
}

@test "typed matrices in several files are summed, or reported apart" {
    printf '1 2\n3 4\n' >bare
    printf '1 2 <-- classified as\n5 0 | 1\n0 5 | 2\n' >weka
    says 'null: no data rows' nn-prf --matrix -g n bare /dev/null weka | is 20
    nn-prf --matrix --by-file -g accuracy weka bare | is 'weka 1' 'bare 0.5'
}

@test "the heading of a matrix may be in any language" {
    for heading in 'eingeordnet als -> a b' 'classificado como a → a b' 'a b <-- classé comme' 'Vorhersage: a b'; do
        printf '%s\na = x 1 2\nb = y 3 4\n' "$heading" | nn-confusion --matrix 2>&1 | is '* x y' 'x 1 2' 'y 3 4'
    done
}

@test "the totals of a matrix are left out, but a class that happens to be a sum is not" {
    for matrix in '\ta\tb\tAll\na\t8\t2\t10\nb\t1\t9\t10\nAll\t9\t11\t20' '8 2 10\n1 9 10\n9 11 20' \
        'a 8 2\nb 1 9\nSum 9 11' 'a 8 2 10\nb 1 9 10' 'a b Total\na 8 2 10\nb 1 9 10\nTotal 9 11 20'; do
        printf '%b\n' "$matrix" | nn-prf --matrix -g n,classes,accuracy | is '20 2 0.85'
    done
    printf 'a 8 2 0\nb 1 9 0\nc 9 11 0\n' | nn-prf --matrix -g n | is 40
    printf '8 2 10\n1 9 10\n9 11 20\n' | nn-prf --matrix --labels a,b,c -g n | is 80
}

@test "Weka's matrix of the training rows is left out, if one of the test rows follows" {
    matrix() { printf '=== %s ===\n\n a b <-- classified as\n %s 0 | a = yes\n 1 5 | b = no\n\n' "$@"; }
    for test in 'Stratified cross-validation' 'Error on test data'; do
        matrix 'Error on training data' 90 "$test" 4 | nn-prf --matrix -g n,accuracy | is '10 0.9'
    done
    matrix 'Error on training data' 90 | nn-prf --matrix -g n | is 96
}

@test "a pivot table may leave a count of 0 empty, and name its rows in a line of its own" {
    printf '%s\n' col_0,a,b row_0,, a,10, b,2,8 | nn-prf --matrix -g n,accuracy | is '20 0.9'
}
