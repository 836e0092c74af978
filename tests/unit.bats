#!/usr/bin/env bats
load helpers

# Runs a unit test on each instruction set that this processor has. Every one has the baseline.
on_every_isa() {
    NN_ISA=baseline "$BUILD/unit/$1" "${@:2}" || return
    for isa in avx2 avx512 neon; do
        if NN_ISA=$isa nn-cluster --silhouette "$DATA/iris.txt" &>/dev/null; then
            NN_ISA=$isa "$BUILD/unit/$1" "${@:2}" || return
        fi
    done
}

@test "each kernel equals a plain loop" {
    on_every_isa kernels
}

@test "the quantized product is near the exact one, and never overflows" {
    on_every_isa quantized
}

@test "a sample of rows goes backward without bias, on any threads" {
    for threads in 1 2 3; do on_every_isa sampler $threads; done
}

@test "gradients equal finite differences for all 310 pairings of activation, output, loss and task" {
    on_every_isa gradients | sort -u | is 310
}

@test "numbers convert as strtod and printf convert them" {
    on_every_isa numbers
}

@test "each queued call is made once, and is done when it has been awaited" {
    for threads in 1 2 5; do "$BUILD/unit/queue" $threads; done
}

@test "each long task runs once, and only the last one left gets help with its jobs" {
    for threads in 1 2 5; do "$BUILD/unit/long_tasks" $threads; done
}

@test "delimiters are found where a loop over the bytes finds them" {
    on_every_isa delimiters
}

@test "a table in memory keeps each value exactly, as a byte, a float or a double" {
    on_every_isa grid
}

@test "the sort is stable" {
    "$BUILD/unit/sorting"
}

@test "a table that we write reads back, however it is cut into reads" {
    on_every_isa tables
}

@test "dates agree with libc's calendar" {
    "$BUILD/unit/dates"
}

@test "conformal quantiles are those of a calculation on paper" {
    "$BUILD/unit/conformal"
}

@test "L-BFGS finds known minima in few evaluations" {
    "$BUILD/unit/lbfgs"
}
