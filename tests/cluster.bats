#!/usr/bin/env bats
load helpers

@test "renaming the clusters changes nothing" {
    awk 'NR > 1 { $2 = "c" ($2 * 3 + 1) % 5 } 1' "$DATA/iris-clusters.pred" | nn-cluster |
        is "$(nn-cluster "$DATA/iris-clusters.pred")"
}

@test "identical partitions score 1, even trivial ones" {
    for pairs in 'a 1\na 1' 'a 1\nb 2\nc 3' 'a 1\na 1\nb 2'; do
        printf '%b\n' "$pairs" | nn-cluster -g adjusted_rand,nmi,ami,v_measure | is '1 1 1 1'
    done
}

@test "independent partitions of many rows score 0" {
    printf '2e12 6e12\n1e12 3e12\n' | nn-cluster --matrix -g ami,adjusted_rand,purity |
        is '-1e-9..1e-9 -1e-9..1e-9 0.666667'
}

@test "pairs cannot be counted under fractional weights" {
    says fractions nn-cluster --weight w -g rand,ami "$DATA/iris-clusters.pred" | is 'nan nan'
}

@test "each point's silhouette is the one found by hand, wherever the points lie" {
    printf '1e9 a\n1000000005 b\n1000000001 a\n' | nn-cluster --silhouette --per-row |
        is '#cluster silhouette' 'a 0.8' 'b 0' 'a 0.75'
}

@test "the silhouette is the same on any threads, and a sample comes near it" {
    nn-cluster --silhouette --digits 17 -j 1 "$DATA/digits.txt" |
        cmp - <(nn-cluster --silhouette --digits 17 -j 3 "$DATA/digits.txt")
    nn-cluster --silhouette --sample 600 -g n,silhouette "$DATA/digits.txt" | is '600 0.14..0.19'
}

@test "a point's weight is its repeats" {
    printf '0 2 a\n1 1 a\n5 3 b\n7 1 b\n' | nn-cluster --silhouette --weight 2 |
        is "$(printf '0 a\n0 a\n1 a\n5 b\n5 b\n5 b\n7 b\n' | nn-cluster --silhouette)"
}

@test "one cluster has no silhouette" {
    fails 1 'one cluster' nn-cluster --silhouette < <(printf '1 a\n2 a\n')
}

@test "labels that look alike get a warning on one side, but not across the sides" {
    printf 'a 1\nA 1\nb 2\n' | says 'letter case' nn-cluster -g classes | is 3
    printf 'a A\na A\nb B\n' | nn-cluster -g nmi 2>&1 | is 1
}

@test "ignored columns are no coordinates, and the seed chooses the sample" {
    printf '0 70 a\n1 9 a\n5 3 b\n' | nn-cluster --silhouette -x 2 -g silhouette | is 0.516667
    sample() { nn-cluster --silhouette --sample 30 -g silhouette "$@" "$DATA/iris.txt"; }
    [[ $(sample --seed 2) != "$(sample)" && $(sample --seed 1) == "$(sample)" ]]
}
