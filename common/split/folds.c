#include "split/folds.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"

#include <assert.h>
#include <stdlib.h>

struct option_group fold_options(struct fold_config *config, const char **group)
{
    const struct option options[] = {
        {"split-seed", 0, "N", "the seed that draws the folds", .integer = &config->seed,
         .max = INFINITY},
        {"group", 0, "COL", "keep rows that share a value of this column together", .text = group},
        {"ordered", 0, NULL, "cut the folds in file order", .flag = &config->ordered},
        {"forward", 0, NULL, "train only on the rows that come before each test fold",
         .flag = &config->forward},
        {0},
    };
    return options_group("Folds", options);
}

struct partition {
    struct fold_config config;
    size_t count, folds;
    size_t *strata, stratum_count; /* of each row */
    size_t *groups, group_count;   /* of each row, or NULL */
    size_t *result;
};

static bool by_fraction(const struct partition *partition)
{
    return !isnan(partition->config.fraction);
}

static size_t test_rows(const struct partition *partition)
{
    size_t rows = (size_t)(partition->config.fraction * (double)partition->count + 0.5);
    return MIN(MAX(rows, 1), partition->count - 1);
}

/* A group goes where its first row falls. */
static void assign_in_order(struct partition *partition)
{
    size_t *group_folds = allocate(partition->group_count, sizeof *group_folds),
           *sizes = allocate(partition->group_count, sizeof *sizes);
    for (size_t i = 0; i < partition->count && partition->groups; i++)
        sizes[partition->groups[i]]++;
    for (size_t i = 0, assigned = 0; i < partition->count; i++) {
        size_t group = partition->groups ? partition->groups[i] : 0;
        if (!partition->groups || sizes[group]) {
            size_t size = partition->groups ? sizes[group] : 1, middle = assigned + size / 2;
            group_folds[group] = by_fraction(partition)
                                     ? middle < partition->count - test_rows(partition)
                                     : middle * partition->folds / partition->count;
            assigned += size;
            sizes[group] = 0;
        }
        partition->result[i] = group_folds[group];
    }
    free(group_folds);
    free(sizes);
}

/* Shuffled, sorted by class, and given to each fold in turn. */
static void assign_rows(struct partition *partition, struct random *random)
{
    size_t *shuffled = random_order(random, partition->count);
    uint64_t *keys = allocate(partition->count, sizeof *keys);
    for (size_t i = 0; i < partition->count; i++)
        keys[i] = partition->strata[shuffled[i]];
    uint32_t *order = sort_order(keys, partition->count);
    size_t tests = by_fraction(partition) ? test_rows(partition) : 0, owed = partition->count / 2;
    for (size_t i = 0; i < partition->count; i++) {
        owed = owed % partition->count + tests;
        partition->result[shuffled[order[i]]] =
            tests ? owed < partition->count : i % partition->folds;
    }
    free(order);
    free(keys);
    free(shuffled);
}

/* How full a fold would be, in the classes of a group, once it was half in. */
static double fullness(const struct partition *partition, const double *filled,
                       const double *totals, const uint32_t *rows, size_t count, size_t fold)
{
    double share = !by_fraction(partition) ? 1
                   : fold                  ? 1 - partition->config.fraction
                                           : partition->config.fraction;
    const double *held = filled + fold * (partition->stratum_count + 1);
    double sum = (double)count * (held[partition->stratum_count] + (double)count / 2) /
                 (double)partition->count;
    for (size_t i = 0; i < count; i++)
        sum += held[partition->strata[rows[i]]] / totals[partition->strata[rows[i]]];
    return held[partition->stratum_count] == 0 && !by_fraction(partition) ? 0 : sum / share;
}

/* Each group in turn joins the fold that most lacks its classes and its rows. The order is random,
 * but that groups of more than a twentieth of a fold come first, the largest leading. */
static void assign_groups(struct partition *partition, struct random *random)
{
    size_t *rank = random_order(random, partition->group_count),
           width = partition->stratum_count + 1;
    size_t *sizes = allocate(partition->group_count, sizeof *sizes);
    double *totals = allocate(width, sizeof *totals),
           *filled = allocate(partition->folds, width * sizeof *filled);
    uint64_t *keys = allocate(partition->count, sizeof *keys);
    for (size_t i = 0; i < partition->count; i++) {
        sizes[partition->groups[i]]++;
        totals[partition->strata[i]]++;
    }
    for (size_t i = 0; i < partition->count; i++) {
        size_t size = sizes[partition->groups[i]],
               large = 20 * size * partition->folds > partition->count;
        keys[i] = (partition->count - large * size) << 32 | rank[partition->groups[i]];
    }
    uint32_t *order = sort_order(keys, partition->count);
    for (size_t first = 0, size; first < partition->count; first += size) {
        size_t best = 0;
        double emptiest = INFINITY;
        size = sizes[partition->groups[order[first]]];
        for (size_t fold = 0; fold < partition->folds; fold++) {
            double full = fullness(partition, filled, totals, order + first, size, fold);
            bool last_chance =
                first + size == partition->count && filled[fold * width + width - 1] == 0;
            if (full < emptiest || last_chance) {
                emptiest = last_chance ? -1 : full;
                best = fold;
            }
        }
        for (size_t i = first; i < first + size; i++) {
            partition->result[order[i]] = best;
            filled[best * width + partition->strata[order[i]]]++;
        }
        filled[best * width + width - 1] += (double)size;
    }
    free(order);
    free(keys);
    free(filled);
    free(totals);
    free(sizes);
    free(rank);
}

static bool is_filled(const struct partition *partition)
{
    bool *filled = allocate(partition->folds, sizeof *filled);
    for (size_t i = 0; i < partition->count; i++)
        filled[partition->result[i]] = true;
    bool all = !memchr(filled, false, partition->folds);
    free(filled);
    return all;
}

static size_t count_parts(struct fold_config config)
{
    return isnan(config.fraction) ? (size_t)config.folds + config.forward : 2;
}

size_t *folds_try(struct subset rows, struct fold_config config)
{
    const struct dataset *dataset = rows.dataset;
    struct partition partition = {
        .config = config, .count = rows.count, .stratum_count = 1, .group_count = 1};
    struct random random = random_start((uint64_t)config.seed, 0);
    partition.folds = count_parts(config);
    if (partition.count < partition.folds)
        return NULL;
    partition.result = allocate(partition.count, sizeof *partition.result);
    partition.strata = allocate(partition.count, sizeof *partition.strata);
    partition.groups = dataset->groups ? allocate(partition.count, sizeof *partition.groups) : NULL;
    for (size_t i = 0; i < partition.count; i++) {
        double target = subset_target(rows, i, 0);
        assert(!(target < 0) || schema_task(&dataset->schema) == TASK_REGRESS);
        if (!isnan(target))
            partition.strata[i] =
                schema_task(&dataset->schema) == TASK_CLASSIFY ? (size_t)target + 1 : 1;
        partition.stratum_count = MAX(partition.stratum_count, partition.strata[i] + 1);
        if (partition.groups) {
            partition.groups[i] = (size_t)dataset->groups[rows.rows[i]];
            partition.group_count = MAX(partition.group_count, partition.groups[i] + 1);
        }
    }
    if (config.ordered || config.forward)
        assign_in_order(&partition);
    else if (partition.groups)
        assign_groups(&partition, &random);
    else
        assign_rows(&partition, &random);
    if (!is_filled(&partition)) {
        free(partition.result);
        partition.result = NULL;
    }
    for (size_t i = 0; i < rows.count && config.forward && partition.result; i++)
        partition.result[i] = partition.result[i] ? partition.result[i] - 1 : FOLD_NONE;
    free(partition.strata);
    free(partition.groups);
    return partition.result;
}

size_t *folds_assign(struct subset rows, struct fold_config config)
{
    size_t *folds = folds_try(rows, config), parts = count_parts(config);
    if (rows.count < parts)
        die("%zu row%s cannot fill %zu parts", rows.count, plural((double)rows.count), parts);
    if (!folds)
        die("the groups are too few or too uneven to fill %zu parts", parts);
    return folds;
}

void split_free(struct split split)
{
    free(split.train_set.rows);
    free(split.validation.rows);
}

struct subset folds_train_set(struct subset rows, const size_t *folds, size_t fold,
                              struct fold_config config)
{
    struct subset chosen = {rows.dataset, allocate(rows.count, sizeof *chosen.rows), 0};
    for (size_t i = 0; i < rows.count; i++)
        if (folds[i] < fold || folds[i] == FOLD_NONE || (folds[i] > fold && !config.forward))
            chosen.rows[chosen.count++] = rows.rows[i];
    return chosen;
}

struct subset folds_select(struct subset rows, const size_t *folds, size_t fold, bool inside)
{
    struct subset chosen = {rows.dataset, allocate(rows.count, sizeof *chosen.rows), 0};
    for (size_t i = 0; i < rows.count; i++)
        if ((folds[i] == fold) == inside)
            chosen.rows[chosen.count++] = rows.rows[i];
    return chosen;
}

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
        note("%.0f test rows have a twin (a training row with the same inputs), but chance would "
             "give about %.0f; the score may be too good; --group keeps twins together",
             twins, by_chance);
}
