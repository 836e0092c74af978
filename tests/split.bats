#!/usr/bin/env bats
load helpers

@test "the folds are disjoint, complete, even and stratified" {
    for fold in 1 2 3 4; do
        nn-split --folds 4 --fold $fold test "$DATA/wine.txt" | tail -n +2 >test$fold
        wc -l <test$fold | is 44..45
        grep -c class_2 test$fold | is 12
    done
    sort test? | cmp - <(tail -n +2 "$DATA/wine.txt" | sort)
    nn-split --folds 4 train "$DATA/wine.txt" | tail -n +2 | sort | cmp - <(sort test[234])
}

@test "a fraction is stratified, and the seed draws it" {
    nn-split --fraction 0.3 test "$DATA/iris.txt" >one
    cut -d ' ' -f 5 one | uniq -c | is '1 species' '15 setosa' '15 versicolor' '15 virginica'
    [[ $(nn-split --fraction 0.3 --split-seed 2 test "$DATA/iris.txt") != "$(cat one)" ]]
}

@test "lines are copied as they are" {
    printf 'a;b\r\n"x\r\ny";1,5\r\n z ;2,5\r\n' >table
    nn-split --ordered --folds 2 test table | cmp - <(printf 'a;b\r\n"x\r\ny";1,5\r\n')
    nn-split --ordered --fraction 0.5 test table | cmp - <(printf 'a;b\r\n z ;2,5\r\n')
}

@test "a group stays in one fold" {
    seeded 1 'BEGIN { while (n++ < 600) print "g" int(60 * random()), int(2 * random()) }' >table
    for fold in 1 2 3; do
        nn-split --group 1 --folds 3 --fold $fold test table >part
        wc -l <part | is 185..215
        cut -d ' ' -f 1 part | sort -u >>groups
    done
    wc -l <groups | is 60
}

@test "a part cannot be empty" {
    fails 1 '2 rows cannot fill 5' nn-split test < <(printf '1 2\n3 4\n')
    fails 1 'too few' nn-split --group species test "$DATA/iris.txt"
    fails 2 'not one of the 5' nn-split --fold 6 test "$DATA/iris.txt"
}
