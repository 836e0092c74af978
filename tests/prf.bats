#!/usr/bin/env bats
load helpers

@test "the two-class measures are the textbook's" {
    printf 'pos 40 5\nneg 10 45\n' |
        nn-prf --matrix --beta 0.5 -g positive,tp,fp,fn,tn,specificity,npv,fpr,f0.5 |
        is 'pos 40 10 5 45 0.818182 0.9 0.181818 0.816327'
}

@test "0/0 is 0 with a warning, or as chosen" {
    printf 'a a\na a\nb a\nc c\n' >pairs
    says '"b" is never predicted, so a figure is 0/0' nn-prf -g macro_precision pairs | is 0.555556
    says '"b" is never true' nn-prf -g macro_recall <<<$'a a\na b' | is 0.25
    says 'a row has no labels' nn-prf --multi-label , -g samples_f1 <<<$'a a\n"" ""' | is 0.5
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

@test "--labels reports those classes alone, and any other answer is just wrong" {
    printf 'yes yes\nyes maybe\nno no\nno no\nno 0.5\n' >pairs
    says 'not in --labels.*maybe' nn-prf --labels yes,no pairs | cut -f 1,2,3,5 | is '#class * * *' \
        'yes 1 0.5 2' 'no 1 0.666667 3' '[macro] 1 0.583333 5' '[weighted] 1 0.6 5' '[accuracy] 0.6 0.6 5'
    nn-prf --labels yes,no -g classes,positive,tp,fp,fn,tn,specificity pairs | is '2 yes 1 0 1 2 0.666667'
    says 'names "Yes", which no row' nn-prf --labels Yes,no pairs >out
}

@test "a missing answer can count as wrong, but names no class" {
    printf 'truth,prediction\n1,1\n1,\n0,0\n0,0\n0,NA\n' >pairs
    says '2 rows' nn-prf --missing-as-wrong -g n,classes,accuracy,recall,precision,specificity pairs | is '5 2 0.6 0.5 1 0.666667'
    printf '1 0.9\n0 NA\n0 0.1\n' | nn-prf --missing-as-wrong --threshold 0.5 -g accuracy | is 0.666667
    fails 2 skip-missing nn-prf --missing-as-wrong --skip-missing pairs
}

@test "a weighted kappa counts steps among all classes, and a stray answer as the most" {
    # The errors are 1 and 2 steps, and the 16 pairs of a truth and a prediction are 18 apart in all.
    printf '1 1\n2 1\n10 10\n10 1\n' | nn-prf -g linear_kappa | is 0.333333
    printf 'a a\nb b\nc x\n' | nn-prf --labels a,b,c -g linear_kappa,quadratic_kappa | is '0.454545 0.368421'
    printf 'low low\nmid mid\nhigh high\n' | says 'this order.*high, low, mid' nn-prf -g linear_kappa | is 1
}

@test "the new names appear only on request" {
    printf '1 1\n1 0\n1 1\n1 1\n0 0\n' >pairs
    nn-prf -g sensitivity,tpr,fnr pairs | is '0.75 0.75 0.25'
    nn-prf --summary pairs | tail -n 1 | is 'f1 0.857143'
}

@test "a set's labels may come in any order, repeat, or be none" {
    printf 'truth\tprediction\n1,2\t2, 1,1\n1,20\t1\n\t\n\t2\nNA\t1\n' >sets
    nn-prf --multi-label , --zero-division 1 -g n,classes,subset_accuracy,samples_f1 sets | is '4 3 0.5 0.666667'
    nn-prf --multi-label , --digits 2 sets | is '#class precision recall f1 support' '1 1 1 1 2' '2 0.5 1 0.67 1' \
        '20 0 0 0 1' '[macro] 0.5 0.67 0.56 4' '[weighted] 0.62 0.75 0.67 4' '[micro] 0.75 0.75 0.75 4'
    nn-prf --multi-label , --summary sets | cut -f 1 | xargs | is "#measure n classes subset_accuracy hamming_loss $(
        echo {micro,macro}_{precision,recall,f1}) samples_f1"
    fails 2 'one character' nn-prf --multi-label '||' sets
}

@test "sets work in groups, under --versus and beside a file of truth" {
    sets() { nn-prf --multi-label '|' --zero-division 0 "$@"; }
    sets --by w -g micro_f1,samples_f1 "$DATA/tags.csv" | sed -n 3p | is "3 $(grep -E ',(w|3)$' "$DATA/tags.csv" | sets -g micro_f1,samples_f1)"
    printf 'truth\na|b\nb|c\na|c\n' >gold
    printf 'prediction\nb|a\nb|c\nc|b\n' >one
    sets --truth-file gold --versus <(sed 1s/truth/prediction/ gold) -g subset_accuracy one | is '0.666667 1 -0.333333 * * 1'
}

@test "giving up accuracy to find a rare class earns no warning" {
    printf 'no 80 15\nyes 0 5\n' | nn-prf --matrix -g accuracy,baseline 2>&1 | is '0.85 0.95'
}

@test "a set may be written as Python or JSON prints a list" {
    cat >lists <<-'END'
	truth	prediction
	['a, b', "it's"]	["it's", "a, b"]
	('c',)	{'c', 'it\'s'}
	[1 2]	[2, 1.0]
	[]	set()
	END
    for separator in ',' '|'; do
        nn-prf --multi-label "$separator" --zero-division 0 -g classes,subset_accuracy,micro_precision lists | is '5 0.75 0.833333'
    done
    printf 'truth\tprediction\n[x]|[y]\t[x]\n' | nn-prf --multi-label '|' -g classes,micro_recall | is '2 0.5'
    fails 1 quotes nn-prf --multi-label , < <(printf 'truth\tprediction\n[a, b]\t[b]\n')
}
