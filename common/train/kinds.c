/* The kinds of network in the default model. */
#include "train/plan.h"

// clang-format off
const struct kind all_kinds[] = {
    {SCALE_ROBUST, 16, NO_SPARSE, {64, 64}, "relu", 16, false, 0.1, 0.1, 0.3, 0.006, 4000},
    {SCALE_STANDARD, 0, ALL_SPARSE, {0}, NULL, 0, true, 0, 0, 0, 0, 1},
    {SCALE_ROBUST, 32, USEFUL_SPARSE, {128, 128}, "relu", 16, false, 0.1, 0.05, 0, 0.004, 4000},
    {SCALE_STANDARD, 0, USEFUL_SPARSE, {64, 64}, "silu", 2, true, 0.1, 0.05, 0, 0.006, 4000},
    {SCALE_STANDARD, 0, ALL_SPARSE, {0}, NULL, 0, false, 0, 0, 0, 0, 1},
    {0},
};
// clang-format on
