#!/usr/bin/env bats
# Whole experiments: --by, --by-file and --mean.
load helpers

# Four folds. The errors of `one` are 2, 4, 4 and 10, and those of `other` are 1, 2, 3 and 6.
folds() {
    printf '%s\n' 'truth prediction fold' '0 1 a' '0 3 a' '0 4 b' '0 4 c' '0 10 d' >one
    printf '%s\n' 'truth prediction fold' '0 1 a' '0 1 a' '0 2 b' '0 3 c' '0 6 d' >other
}

@test "each file of --by-file gives what it gives alone, whatever classes and columns the others have" {
    printf 'p:yes truth p:no\n0.9 yes 0.1\n0.4 no 0.6\n0.3 yes 0.7\n' >pair
    for command in nn-roc 'nn-roc --per-class' nn-prf 'nn-prf --ci' 'nn-confusion --long'; do
        for file in pair "$DATA/wine.pred"; do
            $command --by-file pair "$DATA/wine.pred" | grep -F "$file" | cut -f 2- |
                cmp - <($command "$file" | tail -n +2)
        done
    done
}

@test "a dense matrix of several files has the classes of them all" {
    printf '2 10\n10 10\n' >numbers
    printf 'x 2\nx 2\nx x\n' >mixed
    nn-confusion --by-file numbers mixed | is '#file * 10 2 x' \
        'numbers 10 1 0 0' 'numbers 2 1 0 0' 'numbers x 0 0 0' 'mixed 10 0 0 0' 'mixed 2 0 0 0' 'mixed x 0 2 1'
}

@test "an error about the classes of one file names that file" {
    printf 'yes yes\nno no\n' >good
    printf 'cat cat\ndog dog\n' >pets
    fails 2 'pets: .*--positive' nn-prf --by-file -g f1 good pets
}

@test "a pipe that --by-file would read twice is refused" {
    folds
    fails 1 'versus several times.* pipe' nn-regress --by-file --versus <(cat other) one one
    fails 1 'truth-file several times' nn-regress -q --by-file --truth-file - one one <other
    nn-regress -q --by-file --truth-file <(cat other) -g mae one | is 'one 4.4'
}

@test "--by takes several columns, which may lie in either file" {
    printf '%s\n' 'truth prediction size w' '0 1 10 b' '0 2 9 NA' '0 3 9 b' '0 4 9 a' '0 6 9 a' >rows
    nn-regress --by size,w -g n,mae rows | is '9 a 2 5' '9 b 1 3' '9 NA 1 2' '10 b 1 1'
    nn-regress --by w,3 rows | sed -n 1,2p | is '#w size measure value' 'a 9 n 2'
    cut -d ' ' -f 2,3 rows | nn-regress --truth-file rows --by w,size -g mae | is 'a 9 5' 'b 9 3' 'b 10 1' 'NA 9 2'
    tail -n +2 rows | nn-regress --by 3,4 | sed -n 1p | is '#group1 group2 measure value'
    printf 'truth\tprediction\tp,q\n1\t1\tx\n' | nn-regress --by p,q -g n | is 'x 1'
    nn-confusion --long --by size,w <(cat rows rows) | nn-prf --labels 0 -g n | is 10
}

@test "--mean gives the mean, the standard deviation and Student's interval" {
    folds
    # The variance is 36 / 3, and the tables give t = 3.182446 for 3 degrees of freedom.
    nn-regress --by fold --mean --ci -g mae one | is '5 3.4641 -0.512159 10.5122'
    # For 1, 2 and 4 degrees of freedom, t is 12.7062, 4.302653 and 2.776445.
    printf '0 1 1\n0 3 2\n' | nn-regress --by 3 --mean -g mae.high | is 14.7062
    seq 3 | sed 's/.*/0 & &/' | nn-regress --by 3 --mean -g mae.high | is 4.48414
    seq 5 | sed 's/.*/0 & &/' | nn-regress --by 3 --mean -g mae.high | is 4.96324
    nn-regress --by fold --mean one | sed -n 1,2p | is '#measure value sd' 'n 1.25 0.5'
    nn-regress --by-file --mean -g mae one other | is '3.5 1.27279'
    nn-cluster --by-file --mean --ci -g n one other | is '5 0 5 5'
}

@test "--mean with --versus is a paired t-test" {
    folds
    # The differences 1, 2, 1 and 4 give t = 2 sqrt 2, with 3 degrees of freedom.
    nn-regress --by fold --mean --versus other --digits 4 -g mae one | is '5 3.464 3 2 -0.2503 4.25 0.06628'
}

@test "--require tests the mean, and a group without a figure is left out aloud" {
    folds
    run -0 nn-regress --by fold --mean --require 'mae<6' --require 'mae.high>10' one
    run -3 nn-regress --by fold --mean --require 'mae<5' one
    printf '1 .9 a\n0 .1 a\n1 .2 b\n0 .2 b\n1 .5 c\n' | says 'auc is nan in 1 of 3' nn-roc --by 3 --mean -g auc |
        is '0.75 0.353553'
    fails 2 'needs --by' nn-regress --mean one
}

@test "a warning about many groups is shown for a few, and then counted" {
    seq 50 | sed 's/.*/1 2 &/' | nn-regress --by 3 -g r2 2>said >out
    grep -c constant said | is 3
    grep -q '47 more' said
    run -3 nn-regress --by 3 -g n --require 'n>1' < <(seq 50 | sed 's/.*/1 2 &/')
    [[ $output =~ 'fails 40 more times' ]]
}

@test "--get takes the end of an interval, and names in any case" {
    # Wilson's interval for 9 of 10 is 0.596 to 0.982.
    printf '4 1\n0 5\n' | nn-prf --matrix --digits 3 -g ACCURACY.Low,n,accuracy.high | is '0.596 10 0.982'
    nn-prf -g N,mcc.low --output-format csv "$DATA/wine.pred" | sed -n 1p | is n,mcc.low
    fails 2 'no interval' nn-prf -g n.low "$DATA/wine.pred"
}

@test "on a terminal, several numbers of --get have their names" {
    needs_terminal
    folds
    on_terminal 'nn-regress -g n,mae one 2>/dev/null' | is '#n mae' '5 4.4'
    on_terminal 'nn-regress -g mae one 2>/dev/null' | is 4.4
}

@test "a very small p of the t-test keeps its digits" {
    # The p-values are those of SciPy's ttest_1samp.
    for case in '30 3.07579e-62' '31 1.49536e-64' '3 3.26749e-05'; do
        seq "${case% *}" | awk '{ print 0, 100 + $1 % 3, $1 }' >ours
        awk '{ print 0, 0, $3 }' ours >theirs
        nn-regress --by 3 --mean --versus theirs -g mae ours | cut -f 7 | is "${case#* }"
    done
}

@test "runs of new labels are counted in full, with comments and other new labels among them" {
    awk 'BEGIN { print "truth,prediction,shop"; while (n++ < 60000) { print "c" int(n / 770) ",c" int(n / 771) ",s" int(n / 500)
        if (n % 4999 == 0) print "# a,b,s" int(n / 500) } }' >rows
    nn-confusion --long --by shop --output-header none rows | sort |
        is "$(awk -F , '/^c/ { n[$3 " " $1 " " $2]++ } END { for (k in n) print k, n[k] }' rows | sort)"
}
