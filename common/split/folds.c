#include "split/folds.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"
#include "split/repeats.h"
#include "split/timeline.h"

#include <assert.h>
#include <stdlib.h>

struct option_group fold_options(struct fold_config *config, struct load_config *load)
{
    const struct option options[] = {
        {"split-seed", 0, "N", "the seed that draws the folds", .integer = &config->seed,
         .max = INFINITY},
        {"group", 0, "COL", "keep rows that share a value of this column together",
         .text = &load->group},
        {"ordered", 0, NULL, "cut the folds in the order of time", .flag = &config->ordered},
        {"time", 0, "COL", "the column that orders the rows (default: sorted dates)",
         .text = &load->time},
        {"forward", 0, NULL, "train only on the rows that come before each test fold",
         .flag = &config->forward},
        {"horizon", 0, "H", "with --forward, the folds are the last blocks of H dates",
         .integer = &config->horizon, .min = 1, .max = INFINITY},
        {0},
    };
    return options_group("Folds", options);
}

struct partition {
    struct fold_config config;
    size_t count, folds;
    size_t *strata, stratum_count; /* of each row */
    size_t *groups, group_count;   /* of each row, or NULL */
    size_t copies;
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

/* The part of a group of `size` rows, which starts at this step and after so many other rows. */
static size_t part_in_order(const struct partition *partition, size_t steps_left, size_t before,
                            size_t size)
{
    size_t middle = before + size / 2;
    if (partition->config.horizon > 0)
        return partition->folds -
               MIN(divide_up(steps_left, (size_t)partition->config.horizon), partition->folds);
    if (by_fraction(partition))
        return middle < partition->count - test_rows(partition);
    return middle * partition->folds / partition->count;
}

/* The steps up to the last that has a target. Later rows are yet to be forecast. */
static size_t count_known_steps(struct subset rows, const struct timeline *timeline)
{
    for (size_t rank = rows.count; rank--;)
        if (dataset_has_target(rows.dataset, rows.rows[timeline->places[rank]]))
            return timeline->steps[timeline->places[rank]] + 1;
    return timeline->step_count;
}

/* A group goes where its earliest row falls. */
static void assign_in_order(struct partition *partition, struct subset rows,
                            const struct timeline *timeline)
{
    size_t known = count_known_steps(rows, timeline);
    const size_t *groups = partition->groups ? partition->groups : timeline->steps;
    size_t group_count = partition->groups ? partition->group_count : timeline->step_count;
    size_t *parts = allocate(group_count, sizeof *parts),
           *sizes = allocate(group_count, sizeof *sizes);
    for (size_t i = 0; i < partition->count; i++)
        sizes[groups[i]]++;
    for (size_t rank = 0, assigned = 0; rank < partition->count; rank++) {
        size_t i = timeline->places[rank], group = groups[i];
        if (sizes[group])
            parts[group] = part_in_order(partition, known - MIN(timeline->steps[i], known - 1),
                                         assigned, sizes[group]);
        assigned += sizes[group];
        sizes[group] = 0;
        partition->result[i] = parts[group];
    }
    free(parts);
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

/* Each group in turn joins the fold that most lacks its classes and its rows. Groups of more than a
 * twentieth of a fold go first, from the largest down. The others follow in random order. */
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

/* The strata are the classes of the first target, and its blanks. */
static void find_strata(struct partition *partition, struct subset rows)
{
    bool has_classes = schema_target(&rows.dataset->schema, 0)->type == TYPE_CATEGORY;
    partition->strata = allocate(rows.count, sizeof *partition->strata);
    for (size_t i = 0; i < rows.count; i++) {
        double target = subset_target(rows, i, 0);
        assert(!has_classes || !(target < 0));
        if (!isnan(target))
            partition->strata[i] = has_classes ? (size_t)target + 1 : 1;
        partition->stratum_count = MAX(partition->stratum_count, partition->strata[i] + 1);
    }
}

static size_t find_root(size_t *parents, size_t group)
{
    while (parents[group] != group)
        group = parents[group] = parents[parents[group]];
    return group;
}

/* Groups that share a copy become one. Without --group, each row starts as a group of its own. */
static void find_groups(struct partition *partition, struct subset rows, const size_t *originals)
{
    const double *given = rows.dataset->groups;
    if (!given && !originals)
        return;
    size_t *groups = partition->groups = allocate(rows.count, sizeof *groups);
    for (size_t i = 0; i < rows.count; i++) {
        groups[i] = given ? (size_t)given[rows.rows[i]] : i;
        partition->group_count = MAX(partition->group_count, groups[i] + 1);
    }
    size_t *parents = random_order(NULL, partition->group_count);
    for (size_t i = 0; i < rows.count && originals; i++) {
        size_t root = find_root(parents, groups[originals[i]]);
        parents[find_root(parents, groups[i])] = root;
    }
    for (size_t i = 0; i < rows.count; i++)
        groups[i] = find_root(parents, groups[i]);
    free(parents);
}

static void assign(struct partition *partition, struct subset rows)
{
    struct random random = random_start((uint64_t)partition->config.seed, 0);
    bool in_order = partition->config.ordered || partition->config.forward;
    /* Copies have one date, and the rows of a date stay together anyway. */
    struct copies copies =
        in_order && timeline_column(rows.dataset) ? (struct copies){0} : copies_find(rows);
    partition->copies = copies.count;
    find_strata(partition, rows);
    find_groups(partition, rows, copies.originals);
    if (in_order) {
        struct timeline timeline = timeline_of(rows);
        assign_in_order(partition, rows, &timeline);
        timeline_free(&timeline);
    } else {
        (partition->groups ? assign_groups : assign_rows)(partition, &random);
    }
    free(copies.originals);
    free(partition->strata);
    free(partition->groups);
}

/* Its result is NULL if a part would be empty. */
static struct partition make_partition(struct subset rows, struct fold_config config)
{
    struct partition partition = {
        .config = config, .count = rows.count, .folds = count_parts(config)};
    if (partition.count < partition.folds)
        return partition;
    partition.result = allocate(partition.count, sizeof *partition.result);
    assign(&partition, rows);
    if (!is_filled(&partition)) {
        free(partition.result);
        partition.result = NULL;
    }
    for (size_t i = 0; i < rows.count && config.forward && partition.result; i++)
        partition.result[i] = partition.result[i] ? partition.result[i] - 1 : FOLD_NONE;
    return partition;
}

size_t *folds_try(struct subset rows, struct fold_config config)
{
    return make_partition(rows, config).result;
}

static void say_order(const struct dataset *dataset, const struct column *time, long horizon)
{
    const struct column *dates = timeline_first_dates(&dataset->schema);
    if (time && !dataset->time)
        note("the folds follow the dates of %s; --time names another column", column_title(time));
    else if (!time && dates && horizon > 0)
        die_usage("--horizon counts dates, but the rows are not sorted by %s; name the column of "
                  "time with --time",
                  column_title(dates));
    else if (!time && horizon > 0)
        note("the table has no dates, so --horizon counts rows; --time names a column of years or "
             "steps");
}

size_t *folds_assign(struct subset rows, struct fold_config config)
{
    options_require(config.horizon > 0, "--horizon", config.forward, "--forward");
    struct partition partition = make_partition(rows, config);
    const struct column *time =
        config.ordered || config.forward ? timeline_column(rows.dataset) : NULL;
    if (rows.count < partition.folds)
        die("%zu row%s cannot fill %zu parts", rows.count, plural((double)rows.count),
            partition.folds);
    if (!partition.result && config.horizon > 0)
        die("the table is too short for %ld blocks of %ld %s%s after some rows to train on",
            config.folds, config.horizon, time ? "date" : "row", plural((double)config.horizon));
    if (!partition.result)
        die("the %s are too few or too uneven to fill %zu parts",
            time && !rows.dataset->groups ? "dates" : "groups", partition.folds);
    if (partition.copies)
        note("%zu rows are copies of other rows, and stay in the same fold as those",
             partition.copies);
    say_order(rows.dataset, time, config.horizon);
    return partition.result;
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
