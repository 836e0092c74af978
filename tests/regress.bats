#!/usr/bin/env bats
load helpers

@test "a large offset changes no figure" {
    seeded 3 'BEGIN { while (n++ < 5000) { y = int(64 * normal()); print y, y + int(16 * normal()) } }' >small
    awk '{ printf "%.0f %.0f\n", $1 + 1e15, $2 + 1e15 }' small >large
    measures=mse,mae,r2,explained_variance,bias,pearson,baseline_rmse,median_ae,spearman
    nn-regress --digits 12 -g $measures large | is "$(nn-regress --digits 12 -g $measures small)"
    nn-regress --digits 12 -g r2,pearson large | is "$(nn-regress --digits 12 --all -g r2,pearson small)"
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
