#include "metrics/calibration.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>
#include <stdlib.h>

#define CLIP 0x1p-52

enum { BLOCK = 1 << 14 };

struct job {
    const struct probabilities *rows;
    const double *weights;
    struct calibration *blocks;
};

/* What one row adds to the sums. */
struct terms {
    double chance_of_truth, squared_error, confidence, right;
};

static double score(const struct probabilities *rows, size_t class, size_t row)
{
    return rows->scores[class] ? rows->scores[class][row] : 0;
}

/* The other class's own column has the digits that 1 - p has lost. */
static struct terms terms_of_positive(const struct probabilities *rows, size_t row)
{
    size_t positive = rows->positive, right = rows->truth[row] == positive;
    double p = score(rows, positive, row), chances[] = {1 - p, p};
    if (rows->classes == 2 && rows->scores[0] && rows->scores[1])
        chances[0] = rows->scores[1 - positive][row];
    return (struct terms){.chance_of_truth = chances[right],
                          .squared_error = (p - (double)right) * (p - (double)right),
                          .confidence = p,
                          .right = (double)right};
}

static struct terms terms_of_all(const struct probabilities *rows, size_t row)
{
    size_t truth = rows->truth[row];
    struct terms terms = {.chance_of_truth = score(rows, truth, row), .confidence = -1};
    for (size_t class = 0; class < rows->classes; class++) {
        double p = score(rows, class, row), error = p - (class == truth);
        terms.squared_error += error * error / (rows->classes == 2 ? 2 : 1);
        if (p > terms.confidence) {
            terms.confidence = p;
            terms.right = class == truth;
        }
    }
    return terms;
}

/* The bins are (a, b], with the edges that 0.1, 0.2, ... read as. */
static size_t bin_of(double p)
{
    static const double edges[] = {-1, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1};
    int bin = (int)(p * CALIBRATION_BINS);
    return (size_t)(bin - (p <= edges[bin]));
}

static void measure_block(void *context, size_t block)
{
    const struct job *job = context;
    const struct probabilities *rows = job->rows;
    struct calibration sums = {0};
    for (size_t row = block * BLOCK; row < MIN((block + 1) * BLOCK, rows->count); row++) {
        double weight = job->weights ? job->weights[row] : 1;
        struct terms terms =
            rows->positive == SIZE_MAX ? terms_of_all(rows, row) : terms_of_positive(rows, row);
        struct bin *bin = &sums.bins[bin_of(terms.confidence)];
        sums.n += weight;
        sums.log_loss -= weight * log(MIN(MAX(terms.chance_of_truth, CLIP), 1 - CLIP));
        sums.brier += weight * terms.squared_error;
        bin->n += weight;
        bin->predicted += weight * terms.confidence;
        bin->observed += weight * terms.right;
    }
    job->blocks[block] = sums;
}

struct calibration calibration_from(struct probabilities rows, const double *weights)
{
    size_t blocks = divide_up(rows.count, BLOCK);
    struct job job = {&rows, weights, allocate(blocks, sizeof *job.blocks)};
    struct calibration all = {0};
    pool_run(measure_block, &job, blocks);
    for (const struct calibration *block = job.blocks; block < job.blocks + blocks; block++) {
        all.n += block->n;
        all.log_loss += block->log_loss;
        all.brier += block->brier;
        for (size_t i = 0; i < CALIBRATION_BINS; i++) {
            all.bins[i].n += block->bins[i].n;
            all.bins[i].predicted += block->bins[i].predicted;
            all.bins[i].observed += block->bins[i].observed;
        }
    }
    free(job.blocks);
    return all;
}
