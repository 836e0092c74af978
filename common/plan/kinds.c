#include "plan/kinds.h"

#include "base/memory.h"
#include "simd/gemm.h"

#include <math.h>

/* Which of the kinds below do without needless columns, and which of the default ones takes
 * guesses. Every second further kind takes some too, each from a later place in their list. */
enum { FIRST_CHOOSY = 2, LAST_CHOOSY = 4, GUESSING_KIND = 3, GUESSES = 15 };

enum { MAX_LINEAR_WEIGHTS = 1 << 22, MAX_SPARSE_ROOM = 64 };

/* The budget expects networks to stop early, so it would not notice a much longer schedule. */
#define MAX_LONGER 6 /* times the usual steps */

#define ROWS_OF_A_KIND 12000 /* of two classes; a larger table can teach wider layers */

/* Variety helps more than any one setting. These kinds were drawn at random, and trained on 28
 * public tables. They are ordered so that each adds much, for its cost, to those before it. The
 * linear and the smooth kinds stand early, because only they follow a relation beyond the training
 * range. The smooth kind has no lasso, which would hide a small difference between similar columns.
 * The first kind takes no sparse inputs, since its errors show which ones are useful. */
// clang-format off
static const struct kind kinds[] = {
    /* scale         bins sparse  label tail hidden         act     sparse   lasso drop- decay rate   batch steps wait
                                  scale                             width gain     out */
    {SCALE_ROBUST,   32,  NONE,   2, AS_IS, {64, 64},      "relu", 16, 1,   0.5,  0,    0.03, 0.01,  128, 8000,  0},
    {SCALE_STANDARD, 0,   ALL,    4, AS_IS},
    {SCALE_ROBUST,   96,  USEFUL, 2, AS_IS, {64, 64},      "relu", 16, 6,   0.05, 0.05, 0.2,  0.005, 256, 4000,  0.5},
    {SCALE_ROBUST,   4,   USEFUL, 2, LOG,   {64, 64, 64},  "gelu", 4,  2,   0.4,  0,    0.1,  0.005, 128, 4500,  0.5},
    {SCALE_STANDARD, 0,   USEFUL, 1, AS_IS, {64, 64},      "silu", 16, 2,   0,    0,    0.05, 0.004, 128, 4500,  0},
    {SCALE_STANDARD, 0,   USEFUL, 1, TIGHT, {0},           NULL,   0,  0,   1},
    {SCALE_ROBUST,   8,   USEFUL, 2, TIGHT, {192},         "relu", 16, 6,   0.1,  0.1,  0.1,  0.01,  128, 6000,  0.5},
    {SCALE_ROBUST,   64,  USEFUL, 2, TIGHT, {128, 128},    "relu", 16, 6,   0.2,  0,    0.1,  0.012, 128, 9000,  0},
    {SCALE_ROBUST,   4,   USEFUL, 2, LOG,   {64, 64},      "relu", 4,  0.5, 0.03, 0,    0.03, 0.008, 256, 4000,  0.5},
    {SCALE_ROBUST,   16,  USEFUL, 2, TIGHT, {128},         "silu", 8,  2,   0.8,  0,    0.03, 0.008, 128, 6000,  0},
    {SCALE_ROBUST,   64,  USEFUL, 2, AS_IS, {128},         "relu", 8,  0.5, 0,    0,    0.1,  0.005, 128, 4500,  0.5},
    {SCALE_ROBUST,   4,   ALL,    2, AS_IS, {96, 64, 48},  "relu", 4,  2,   0.8,  0,    0.3,  0.012, 256, 6000,  0},
    {SCALE_ROBUST,   32,  USEFUL, 2, AS_IS, {128, 128},    "relu", 32, 2,   0.2,  0.05, 0.1,  0.012, 256, 3000,  0.5},
    {SCALE_ROBUST,   128, USEFUL, 2, AS_IS, {64, 64},      "relu", 16, 6,   0.03, 0.05, 0.1,  0.008, 128, 6000,  0.5},
    {SCALE_ROBUST,   32,  USEFUL, 1, AS_IS, {48, 48},      "silu", 4,  0.5, 0.2,  0.05, 0.03, 0.003, 128, 6000,  0.5},
    {SCALE_ROBUST,   32,  USEFUL, 2, AS_IS, {128, 96, 96}, "relu", 8,  6,   0.2,  0,    0.6,  0.005, 128, 9000,  0.5},
    {SCALE_ROBUST,   0,   USEFUL, 2, TIGHT, {64, 64},      "relu", 8,  0.5, 0.4,  0,    0.03, 0.003, 128, 4500,  0},
    {SCALE_ROBUST,   16,  ALL,    1, TIGHT, {128},         "relu", 32, 6,   0.4,  0.3,  0.03, 0.008, 128, 4500,  0.5},
    {SCALE_ROBUST,   64,  USEFUL, 2, AS_IS, {192, 128},    "relu", 32, 6,   0.05, 0.3,  0.05, 0.008, 128, 8000,  0.5},
    {SCALE_ROBUST,   16,  USEFUL, 2, TIGHT, {64, 64},      "relu", 2,  3,   0.15, 0,    0.05, 0.025, 128, 8000,  0},
    {SCALE_ROBUST,   32,  USEFUL, 1, AS_IS, {96, 64, 48},  "relu", 16, 6,   0.2,  0.2,  0.03, 0.008, 128, 4500,  0.5},
    {SCALE_ROBUST,   4,   USEFUL, 2, LOG,   {64, 64, 64},  "relu", 8,  6,   0,    0,    0.3,  0.008, 128, 9000,  0.5},
    {SCALE_ROBUST,   16,  USEFUL, 1, AS_IS, {128, 128},    "relu", 16, 3,   0.1,  0.15, 0.1,  0.012, 256, 5000,  0},
    {SCALE_ROBUST,   8,   USEFUL, 2, TIGHT, {96, 96, 96},  "relu", 16, 6,   0.1,  0.05, 0.2,  0.012, 128, 10000, 0.5},
    {SCALE_ROBUST,   8,   USEFUL, 2, AS_IS, {128, 64},     "silu", 16, 6,   0,    0.2,  0.3,  0.005, 256, 6000,  0.5},
};
/* It takes the place of a linear kind that would have a weight for each of many words and outputs. */
static const struct kind bottleneck =
    {SCALE_STANDARD, 0,   ALL,    2, AS_IS, {32},          "linear", 32, 2, 0,    0,    0.01, 0.01,  128, 8000,  0};
// clang-format on

size_t kind_depth(const struct kind *kind)
{
    size_t depth = 0;
    while (depth < COUNT(kind->hidden) && kind->hidden[depth])
        depth++;
    return depth;
}

/* More effort helps most where it lets a large table train for longer. Other tables stop early. */
static struct kind further_kind(struct kind kind, size_t i, double effort)
{
    double longer = MIN(sqrt(effort * sqrt(effort)), MAX_LONGER);
    kind.steps = (size_t)((double)kind.steps * longer);
    kind.decay /= sqrt(longer);
    kind.keeps_late = true;
    kind.guesses = i % 2 ? GUESSES : 0;
    kind.first_guess = GUESSES / 3 * (i / 2);
    return kind;
}

/* Wider layers take larger batches, a lower rate, and dropout and decay in place of the lasso. */
struct kind kind_at(size_t i, size_t rows, size_t outputs, size_t sparse_inputs, double effort)
{
    enum { WIDEST_FIRST = 256, WIDEST_LATER = 128, MAX_BATCH = 256, MAX_WIDER = 4 };
    size_t place = i < DEFAULT_KINDS ? i : i - DEFAULT_KINDS;
    struct kind kind = kinds[place % COUNT(kinds)];
    if (!kind_depth(&kind) && sparse_inputs * outputs > MAX_LINEAR_WEIGHTS)
        kind = bottleneck;
    if (i >= DEFAULT_KINDS)
        kind = further_kind(kind, place, effort);
    kind.sparse_room = MIN(MAX(outputs / GEMM_PAD, 1), MAX_SPARSE_ROOM);
    kind.is_choosy = i % DEFAULT_KINDS >= FIRST_CHOOSY && i % DEFAULT_KINDS <= LAST_CHOOSY;
    kind.guesses = i == GUESSING_KIND ? GUESSES : kind.guesses;
    double shorter = sqrt(sqrt(MIN(effort, 1)));
    double wider =
        MAX(MIN(sqrt((double)rows * (double)MAX(outputs, 2) / 2 / ROWS_OF_A_KIND), MAX_WIDER), 1);
    for (size_t layer = 0; layer < kind_depth(&kind); layer++) {
        double width = MIN((double)kind.hidden[layer] * wider, layer ? WIDEST_LATER : WIDEST_FIRST);
        kind.hidden[layer] = GEMM_PAD * (size_t)(width / GEMM_PAD + 0.5);
    }
    if (kind_depth(&kind)) {
        size_t batch = MIN((size_t)((double)kind.batch * wider), MAX_BATCH);
        kind.steps = (size_t)((double)(kind.steps * kind.batch) / (double)batch * shorter);
        kind.batch = batch;
        if (outputs > 2 * (size_t)GEMM_PAD)
            kind.sparse_width =
                MAX(kind.sparse_width, MIN(round_up(outputs, GEMM_PAD), kind.hidden[0]));
        kind.rate /= sqrt(wider);
        kind.lasso *= (MAX_WIDER - wider) / (MAX_WIDER - 1);
        kind.dropout = MAX(kind.dropout, 0.04 * (wider - 1));
        kind.decay = MAX(kind.decay, 0.04 * (wider - 1));
    }
    return kind;
}

struct kind kind_with_rules(struct kind kind)
{
    kind.act = "relu";
    if (!kind.steps) {
        kind.decay = 0.03;
        kind.rate = 0.02;
        kind.batch = 128;
        kind.steps = 2000;
    }
    return kind;
}
