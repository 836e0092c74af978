#include "split/holdout.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MIN_FOLDS = 5,
    MAX_FOLDS = 10,
    MAX_STRETCHES = 8,   /* of time, in one fold */
    ROWS_PER_FOLD = 300, /* that are enough to show when training should stop */
};

size_t holdout_min_folds(size_t rows)
{
    return MAX(MIN(rows / ROWS_PER_FOLD, MAX_FOLDS), MIN_FOLDS);
}

/* Moves a row of any class that would have none to learn from out of all folds. */
static void keep_every_class(struct subset rows, size_t target, size_t *folds, size_t held)
{
    const struct column *column = schema_target(&rows.dataset->schema, target);
    if (column->type != TYPE_CATEGORY || rows.dataset->groups)
        return;
    size_t classes = labels_count(column->labels);
    size_t *first = allocate(classes, sizeof *first); /* 1 plus its first row */
    bool *safe = allocate(classes, sizeof *safe);
    for (size_t i = 0; i < rows.count; i++) {
        double id = subset_target(rows, i, target);
        if (isnan(id))
            continue;
        assert(id >= 0 && id < (double)classes);
        size_t class = (size_t)id;
        first[class] = first[class] ? first[class] : i + 1;
        safe[class] |= folds[i] >= held || folds[i] != folds[first[class] - 1];
    }
    for (size_t class = 0; class < classes; class++)
        if (first[class] && !safe[class])
            folds[first[class] - 1] = FOLD_NONE;
    free(first);
    free(safe);
}

/* Stretches of time go to each fold in turn, so that every fold has early and late rows. The last
 * stretch is in no fold, so that every network learns from the latest rows. */
static size_t *deal_stretches(struct subset rows, struct fold_config parts)
{
    size_t folds = (size_t)parts.folds, *result = NULL;
    for (size_t stretches = MAX_STRETCHES; stretches > 0 && !result; stretches /= 2) {
        parts.folds = (long)(stretches * folds + 1);
        result = folds_try(rows, parts);
    }
    for (size_t i = 0; i < rows.count && result; i++) {
        size_t age = (size_t)parts.folds - 1 - result[i];
        result[i] = age ? folds - 1 - (age - 1) % folds : FOLD_NONE;
    }
    return result;
}

/* Holds out a fraction as fold 0, or else makes folds; but none if some would be empty. */
static void cut(struct holdout *holdout, struct holdout_config config, double fraction,
                size_t folds)
{
    struct subset rows = holdout->rows;
    struct fold_config parts = {
        .folds = (long)folds, .fraction = fraction, .seed = config.seed, .ordered = config.ordered};
    holdout->folds = (config.ordered && isnan(fraction) ? deal_stretches : folds_try)(rows, parts);
    if (!holdout->folds)
        return;
    for (size_t t = 0; t < rows.dataset->schema.target_count; t++)
        keep_every_class(rows, t, holdout->folds, folds);

    bool *filled = allocate(folds, sizeof *filled);
    for (size_t i = 0; i < rows.count; i++)
        if (holdout->folds[i] < folds)
            filled[holdout->folds[i]] = true;
    if (memchr(filled, false, folds)) {
        free(holdout->folds);
        holdout->folds = NULL;
    }
    free(filled);
}

void holdout_assign(struct holdout *holdout, struct holdout_config config)
{
    size_t count = config.networks;
    size_t folds =
        MAX(config.min_folds, config.max_rows ? count * holdout->rows.count / config.max_rows : 0);
    folds = count ? MIN(MAX(count, folds), holdout->rows.count / 2) : 0;
    if (count == 1 && folds > 1 && !config.ordered)
        cut(holdout, config, 1 / (double)folds, 1);
    for (; folds > 1 && !holdout->folds; folds -= MAX(folds / 8, 1)) {
        cut(holdout, config, NAN, folds);
        count = MIN(count, folds);
    }
    holdout->count = holdout->folds ? count : 1;
    if (!holdout->folds && config.share > 0)
        cut(holdout, config, config.share, 1);
}

struct split holdout_split(const struct holdout *holdout, size_t fold)
{
    if (!holdout->folds)
        return (struct split){subset_copy(holdout->rows), subset_copy(holdout->validation)};
    return (struct split){folds_select(holdout->rows, holdout->folds, fold, false),
                          folds_select(holdout->rows, holdout->folds, fold, true)};
}

struct subset holdout_rows(const struct holdout *holdout)
{
    if (!holdout->folds)
        return subset_copy(holdout->validation);
    struct subset rows = {holdout->rows.dataset, allocate(holdout->rows.count, sizeof *rows.rows)};
    for (size_t fold = 0; fold < holdout->count; fold++)
        for (size_t i = 0; i < holdout->rows.count; i++)
            if (holdout->folds[i] == fold)
                rows.rows[rows.count++] = holdout->rows.rows[i];
    return rows;
}
