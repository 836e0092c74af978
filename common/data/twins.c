#include "data/twins.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"

#include <stdlib.h>

/* A new array of a hash of each row's inputs. With `shuffled`, each column is taken from other
 * rows, at a distance of its own along one random order, which leaves only the twins of chance. */
static uint64_t *hash_rows(const struct dataset *dataset, bool shuffled)
{
    struct random random = random_start(0, 0);
    size_t rows = dataset->rows, *order = random_order(&random, rows);
    uint64_t *hashes = allocate(rows, sizeof *hashes);
    for (size_t c = 0; c < dataset->schema.count; c++) {
        const struct column *column = &dataset->schema.columns[c];
        size_t from = random_below(&random, rows);
        for (size_t row = 0; row < rows && column->role == ROLE_INPUT; row++) {
            from = from + 1 == rows ? 0 : from + 1;
            hashes[row] = random_mix(hashes[row] +
                                     dataset_hash(dataset, shuffled ? order[from] : row, column));
        }
    }
    free(order);
    return hashes;
}

static size_t count_twins(const struct dataset *dataset, const size_t *folds,
                          struct fold_config config, bool shuffled)
{
    uint64_t *hashes = hash_rows(dataset, shuffled);
    uint32_t *order = sort_order(hashes, dataset->rows);
    size_t twins = 0;
    for (size_t first = 0, end; first < dataset->rows; first = end) {
        /* The sort is stable, so a run of twins starts with the earliest. */
        size_t earliest = folds[order[first]], elsewhere = 0;
        for (end = first; end < dataset->rows && hashes[end] == hashes[first]; end++)
            elsewhere += folds[order[end]] != earliest;
        twins += config.forward || !elsewhere ? elsewhere : end - first;
    }
    free(hashes);
    free(order);
    return twins;
}

void twins_note(const struct dataset *dataset, const size_t *folds, struct fold_config config)
{
    if (message_quiet)
        return;
    double twins = (double)count_twins(dataset, folds, config, false);
    double by_chance = twins > 0 ? (double)count_twins(dataset, folds, config, true) : 0;
    if (twins > 1.2 * by_chance + 4 * sqrt(by_chance + 1) && twins > 0.01 * (double)dataset->rows)
        note("%.0f test rows have a twin, with the same inputs, among the training rows, where "
             "chance "
             "would give about %.0f; the score may be too good, and --group keeps twins together",
             twins, by_chance);
}
