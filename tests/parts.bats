#!/usr/bin/env bats
# The parts of training, each by itself, on tables that the unit tests make up.
load helpers

# What holds for one made-up table must hold for another.
on_two_tables() {
    "$BUILD/unit/$1" 1 && "$BUILD/unit/$1" 2
}

@test "each planner gives a table the networks and settings that suit it" {
    on_two_tables planners
}

@test "the budget counts the work of a network, and spends about what a table can afford" {
    "$BUILD/unit/budget"
}

@test "the knots of numbers and the lookups of categories come in the order of their columns" {
    on_two_tables lookups
}

@test "descent and ridge take the steps of a calculation on paper, and stop where they should" {
    on_two_tables solvers
}

@test "the tests for cells, jumps and sparse inputs find a pattern in the errors, and none in noise" {
    on_two_tables errors
}

@test "the search finds the combination of columns that is there, and no other" {
    on_two_tables combinations
}

@test "held-out rows give the right scores, calibration and blend for networks with known weights" {
    on_two_tables blend
}

@test "intervals and their doubts fit errors of a known size" {
    on_two_tables intervals
}

@test "links, output codes and scorings agree with their formulas" {
    on_two_tables heads
}

@test "summaries and spellings of columns are joined and stored without loss" {
    "$BUILD/unit/summaries"
}

@test "training fills its progress bar exactly, and runs a backtest only where one is needed" {
    on_two_tables steps
}
