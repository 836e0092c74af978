#!/usr/bin/env bats
load helpers

@test "the two-class measures are the textbook's" {
    printf 'pos 40 5\nneg 10 45\n' |
        nn-prf --matrix --beta 0.5 -g positive,tp,fp,fn,tn,specificity,npv,fpr,f0.5 |
        is 'pos 40 10 5 45 0.818182 0.9 0.181818 0.816327'
}

@test "0/0 is 0 with a warning, or as chosen" {
    printf 'a a\na a\nb a\nc c\n' >pairs
    says 0/0 nn-prf -g macro_precision pairs | is 0.555556
    nn-prf --zero-division 1 -g macro_precision pairs 2>&1 | is 0.888889
    nn-prf --zero-division nan -g macro_precision pairs 2>&1 | is 0.833333
    nn-prf -g accuracy pairs 2>&1 | is 0.75
}

@test "naming the commonest class earns a warning" {
    printf 'no no\nno no\nyes no\n' | says commonest nn-prf -g accuracy | is 0.666667
}

@test "the positive class is not guessed" {
    printf 'TRUE FALSE\nFALSE FALSE\nTRUE TRUE\n' | nn-prf -g positive | is TRUE
    fails 2 '--positive.*benign, malignant' nn-prf -g recall "$DATA/cancer.pred"
    fails 2 'not one of the classes' nn-prf --positive ill "$DATA/cancer.pred"
}

@test "scores and foreign labels are not predictions" {
    fails 1 --threshold nn-prf < <(printf '0 0.2\n1 0.9\n')
    fails 1 'no label in common' nn-prf < <(printf 'a 1\nb 2\n')
}

@test "the table has a row for each class, and --summary one for each measure" {
    printf 'a a\na b\nb b\nb b\n' >pairs
    nn-prf pairs | cut -f 1,3 | is '#class recall' 'a 0.5' 'b 1' '[macro] 0.75' '[weighted] 0.75' '[accuracy] 0.75'
    nn-prf --summary pairs | sed -n 1,4p | is '#measure value' 'n 4' 'classes 2' 'accuracy 0.75'
}
