#!/usr/bin/env bats
load helpers

@test "a large offset changes no figure" {
    seeded 3 'BEGIN { while (n++ < 5000) { y = int(64 * normal()); print y, y + int(16 * normal()) } }' >small
    awk '{ printf "%.0f %.0f\n", $1 + 1e15, $2 + 1e15 }' small >large
    measures=mse,mae,r2,explained_variance,bias,pearson,baseline_rmse,median_ae,spearman
    nn-regress --digits 12 -g $measures large | is "$(nn-regress --digits 12 -g $measures small)"
    nn-regress --digits 12 -g r2,pearson large | is "$(nn-regress --digits 12 --all -g r2,pearson small)"
}

@test "--unit without an interval loses no rows" {
    seq 2000 | awk '{ print $1, $1 + 1, $1 % 2 }' | nn-regress --unit 3 -g n,mae | is '2000 1'
}

@test "bias and the baseline are those found by hand" {
    printf '1 2\n3 3\n5 7\n7 7\n' | nn-regress -g bias,baseline_rmse,median_ae | is '0.75 2.23607 0.5'
}

@test "an undefined figure is nan" {
    printf '0.1 1\n0.1 2\n0.1 4\n' | says constant nn-regress -g r2,explained_variance,pearson | is 'nan nan nan'
    printf '0 0\n1 1\n' | nn-regress -g mape | is nan
}

@test "a useless model and a classifier get warnings, and labels an error" {
    printf '1 2\n2 1\n' | says 'predicting the mean' nn-regress -g r2 | is -3
    printf '#truth prediction p:1\n1 1 1\n2 2 0\n' | says classifier nn-regress -g mae | is 0
    fails 1 'column 1 "truth": "class_0" is not a number' nn-regress "$DATA/wine.pred"
}

@test "the measures that hold the rows wait for --all" {
    nn-regress "$DATA/diabetes.pred" | tail -n 1 | is 'baseline_rmse *'
    nn-regress --all "$DATA/diabetes.pred" | tail -n 2 | is 'median_ae 38.7525' 'spearman *'
}

@test "mape and rmsle say why they are nan, where they are shown" {
    printf '0 -1\n5 5\n' >pairs
    says 'mape is nan' nn-regress -q pairs >out
    says 'rmsle is nan' nn-regress -g rmsle pairs | is nan
    nn-regress -g mae pairs 2>&1 | is 0.5
}

@test "coverage and width come from the columns low and high, ends included" {
    printf 'high truth prediction low w\n2 1 1 0 3\n4 5 3 2 1\n4 4 3 1 1\n1.5 0 1 0.5 1\n' >table
    nn-regress -g coverage,width table | is '0.5 2'
    nn-regress --weight w -g coverage,width table | is '0.666667 2'
    nn-regress --by w -g coverage table | is '1 0.333333' '3 1'
    nn-regress --ci -g coverage,width table | is '0.5 0.150039 0.849961 2 1..1.5 2.5..3'
    repeated 5000 <table | nn-regress -g n,coverage,width | is '20000 0.5 2'
    says 'get coverage' nn-regress table | tail -n 1 | is 'baseline_rmse *'
    sed '1s/high/x/; 1s/low/high/; 1s/x/low/' table | says 'low is above high in 4' nn-regress -g coverage | is 0
    fails 1 'low and high' nn-regress -g width "$DATA/diabetes.pred"
}

@test "a row without an interval counts in all but coverage and width" {
    printf 'truth prediction low high\n1 1 0 2\n9 1 NA NA\n5 3 2 4\n' >table
    says 'leave out 1 row' nn-regress -g n,max_error,coverage,width table | is '3 8 0.5 2'
    nn-regress --skip-missing -g n,coverage table | is '2 0.5'
}

@test "the Poisson deviance is scikit-learn's, and nan where that is undefined" {
    # 2 (2 log 4 - 1.5 + 0.5 + log 0.5 + 1 + 4 log 2 - 2) / 4
    printf '2 0.5\n0 0.5\n1 2\n4 2\n' | nn-regress -g poisson_deviance | is 1.42602
    printf '0 0\n1 1\n' | says 'not above 0' nn-regress -g poisson_deviance | is nan
}

@test "the warning about r2 is not given for measures that one wild error hardly moves" {
    seq 100 | awk '{ print $1, $1 == 50 ? 400 : $1 }' >rows
    nn-regress -g mae rows 2>&1 | is 3.5
    says 'squared error' nn-regress -g rmse rows | is 35
}

@test "wape and pinball are those found by hand, with weights and beside an interval" {
    printf '%s\n' 'truth prediction low high q:0.1 q:0.9 w' '10 12 9 11 8 15 1' '0 1 2 3 0 3 0' '-30 -24 0 1 -40 -32 3' >rows
    # The rows' losses are (0.2 + 0.5) / 2, (0 + 0.3) / 2 and (1 + 1.8) / 2.
    nn-regress -g wape,pinball,coverage rows | is '0.225 0.633333 0.333333'
    nn-regress -g wape,pinball --weight w rows | is '0.2 1.1375'
    fails 1 'q:0.9.*--quantile' nn-regress -g pinball < <(cut -d ' ' -f 1,2 rows)
    fails 1 'from 0 to 1' nn-regress -g pinball < <(sed s/q:0.9/q:90/ rows)
    printf '0 1\n0 2\n' | says 'every truth is 0' nn-regress -g wape | is nan
}

@test "a repeated filler among the truths is missing" {
    printf -- '-9999 12 a\n10 11 a\n-9999 -170 b\n14 11 b\n' >rows
    says 'skipped 2 rows with the truth -9999' nn-regress -g n,mae rows | is '2 2'
    nn-regress --by 3 -g n,mae rows 2>/dev/null | is 'a 1 1' 'b 1 3'
    nn-regress --missing NA -g n rows 2>/dev/null | is 4
    printf 'note truth prediction\nx -9999 1\ny -9999 1\nz 1 2\nz 2 3\n' >first
    printf 'prediction truth\n3 4\n' >second
    nn-regress -g n,mae first second 2>/dev/null | is '3 1'
}

@test "a filler is found at any place in a long table, and at either end of the range" {
    for filler in -9999 9999; do
        for place in 1000 1001 1002 1003 1004; do
            seq 3000 | awk -v filler=$filler -v place=$place \
                '{ print NR == place || NR == 2 * place ? filler : NR % 50, NR % 50 + 1 }' |
                nn-regress -g n,mae 2>/dev/null | is '2998 1'
        done
    done
}

@test "a run of nines is a truth if other truths or its predictions are near it" {
    printf '99 98\n99 97\n10 11\n14 15\n80 82\n' | nn-regress -g n,mae 2>&1 | is '5 1.4'
    printf '999 990\n999 1000\n10 11\n14 15\n' | nn-regress -g n,mae 2>&1 | is '4 3'
}

@test "a single truth that looks like a filler is named" {
    printf '10 11\n-9999 12\n14 13\n' >rows
    says 'a truth is -9999.*--missing NA,-9999' nn-regress -g n rows | is 3
    nn-regress --missing NA,-9999 -g n,mae rows 2>/dev/null | is '2 1'
}
