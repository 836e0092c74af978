#!/usr/bin/env bats
# The conditions of --require.
# shellcheck disable=SC2154 # bats sets stderr
load helpers

# exits STATUS OPTION...: so nn-prf ends on 9 right rows of 10, after its usual report.
exits() {
    printf '1 1 x\n1 1 x\n1 1 x\n1 1 y\n1 0 y\n0 0 x\n0 0 x\n0 0 y\n0 0 y\n0 0 y\n' >pairs
    run --separate-stderr nn-prf "${@:2}" pairs
    [[ $status -eq $1 && -n $output ]]
}

@test "each operator holds on its own side of the bound" {
    for condition in 'accuracy>=0.9' 'accuracy<=0.9' ' accuracy > 0.89 ' 'accuracy<0.91' 'tp>3'; do
        exits 0 --require "$condition"
    done
    for condition in 'accuracy>0.9' 'accuracy<0.9' 'accuracy>=0.9000001' 'accuracy<=0.89'; do
        exits 3 --require "$condition"
    done
    exits 0 --require 'macro_recall>=0.9' --require 'kappa<=0.8' --beta 0.5 --require 'f0.5.low>0'
}

@test "the report is as ever, and each failure is named with its group" {
    exits 3 --require 'accuracy>0.9' --require 'n>0' --require 'fnr<0.1' -q
    [[ $output == "$(nn-prf pairs)" && $stderr =~ 'accuracy is 0.9'.*'fnr is 0.2' && ! $stderr =~ 'n>0' ]]
    exits 3 --by 3 -g n --require 'accuracy>0.85'
    [[ $stderr =~ 'y: --require' && ! $stderr =~ 'x: --require' ]]
    nn-regress --require 'median_ae<50' "$DATA/diabetes.pred" | cmp - <(nn-regress "$DATA/diabetes.pred")
}

@test "a condition may be on an interval's end, which is not printed unasked" {
    # Wilson's interval for 9 of 10 is 0.596 to 0.982.
    exits 0 -g accuracy --require 'accuracy.low>0.59' --require 'accuracy.high<0.99'
    [[ $output == 0.9 ]]
    exits 3 --require 'accuracy.low>0.6'
    exits 3 --require 'accuracy.high<0.98'
}

@test "under --versus a condition is on the difference" {
    printf '1 1\n1 1\n1 1\n1 0\n1 0\n0 1\n0 0\n0 0\n0 0\n0 0\n' >other
    exits 0 --versus other --require 'accuracy>=0.2' --require 'accuracy<=0.2'
    exits 3 --versus other --require 'accuracy.low>0'
}

@test "nan fails, and every evaluator with measures has the gate" {
    printf '1 2\n1 3\n' >constant
    run -3 nn-regress --require 'r2>=0' constant
    run -3 nn-regress --require 'r2<0' constant
    run -3 nn-cluster --require 'ami>0.8' "$DATA/iris-clusters.pred"
    run -3 nn-roc --curve --require 'log_loss<0.7' "$DATA/wine.pred"
    run -0 nn-roc --curve --require 'log_loss<0.75' "$DATA/wine.pred"
}

@test "a malformed condition is bad usage" {
    for condition in 'accuracy' 'accuracy=1' 'accuracy>' 'accuracy>x' 'acuracy>0' 'n.low>0' 'positive>0'; do
        fails 2 require nn-prf --require "$condition" </dev/null
    done
    fails 2 'no interval' nn-cluster --require 'ami.low>0' </dev/null
}
