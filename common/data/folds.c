#include "data/folds.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"
#include "data/load.h"

#include <stdlib.h>

struct fold_rules fold_settings = {UNSET, NAN, 1, false};

const struct option fold_options[] = {
    {"split-seed", 0, "N", "the seed that draws the folds", .integer = &fold_settings.seed,
     .max = INFINITY},
    {"group", 0, "COL", "keep rows with one value here in one fold", .text = &load_settings.group},
    {"ordered", 0, NULL, "cut the folds in file order", .flag = &fold_settings.ordered},
    {0},
};

struct deal {
    struct fold_rules rules;
    size_t count, folds;
    size_t *strata, stratum_count; /* of each row */
    size_t *groups, group_count;   /* of each row, or NULL */
    size_t *result;
};

static bool by_fraction(const struct deal *deal)
{
    return !isnan(deal->rules.fraction);
}

static size_t test_rows(const struct deal *deal)
{
    size_t rows = (size_t)(deal->rules.fraction * (double)deal->count + 0.5);
    return MIN(MAX(rows, 1), deal->count - 1);
}

/* A group goes where its first row falls. */
static void deal_in_order(struct deal *deal)
{
    size_t *homes = allocate(deal->group_count, sizeof *homes),
           *sizes = allocate(deal->group_count, sizeof *sizes);
    for (size_t i = 0; i < deal->count && deal->groups; i++)
        sizes[deal->groups[i]]++;
    for (size_t i = 0, dealt = 0; i < deal->count; i++) {
        size_t group = deal->groups ? deal->groups[i] : 0;
        if (!deal->groups || sizes[group]) {
            size_t size = deal->groups ? sizes[group] : 1, middle = dealt + size / 2;
            homes[group] = by_fraction(deal) ? middle < deal->count - test_rows(deal)
                                             : middle * deal->folds / deal->count;
            dealt += size;
            sizes[group] = 0;
        }
        deal->result[i] = homes[group];
    }
    free(homes);
    free(sizes);
}

/* Shuffled, gathered by class, and dealt in turn like cards. */
static void deal_rows(struct deal *deal, struct random *random)
{
    size_t *shuffled = random_order(random, deal->count);
    uint64_t *keys = allocate(deal->count, sizeof *keys);
    for (size_t i = 0; i < deal->count; i++)
        keys[i] = deal->strata[shuffled[i]];
    uint32_t *order = sort_order(keys, deal->count);
    size_t tests = by_fraction(deal) ? test_rows(deal) : 0, owed = deal->count / 2;
    for (size_t i = 0; i < deal->count; i++) {
        owed = owed % deal->count + tests;
        deal->result[shuffled[order[i]]] = tests ? owed < deal->count : i % deal->folds;
    }
    free(order);
    free(keys);
    free(shuffled);
}

/* How full a fold would be, in the classes of a group, once it was half in. */
static double crowding(const struct deal *deal, const double *filled, const double *totals,
                       const uint32_t *rows, size_t count, size_t fold)
{
    double share = !by_fraction(deal) ? 1 : fold ? 1 - deal->rules.fraction : deal->rules.fraction;
    const double *held = filled + fold * (deal->stratum_count + 1);
    double sum =
        (double)count * (held[deal->stratum_count] + (double)count / 2) / (double)deal->count;
    for (size_t i = 0; i < count; i++)
        sum += held[deal->strata[rows[i]]] / totals[deal->strata[rows[i]]];
    return held[deal->stratum_count] == 0 && !by_fraction(deal) ? 0 : sum / share;
}

/* Each group in turn joins the fold that most lacks its classes and its rows. The order is random,
 * but that groups of more than a twentieth of a fold come first, the largest leading. */
static void deal_groups(struct deal *deal, struct random *random)
{
    size_t *luck = random_order(random, deal->group_count), width = deal->stratum_count + 1;
    size_t *sizes = allocate(deal->group_count, sizeof *sizes);
    double *totals = allocate(width, sizeof *totals),
           *filled = allocate(deal->folds, width * sizeof *filled);
    uint64_t *keys = allocate(deal->count, sizeof *keys);
    for (size_t i = 0; i < deal->count; i++) {
        sizes[deal->groups[i]]++;
        totals[deal->strata[i]]++;
    }
    for (size_t i = 0; i < deal->count; i++) {
        size_t size = sizes[deal->groups[i]], large = 20 * size * deal->folds > deal->count;
        keys[i] = (deal->count - large * size) << 32 | luck[deal->groups[i]];
    }
    uint32_t *order = sort_order(keys, deal->count);
    for (size_t first = 0, size; first < deal->count; first += size) {
        size_t best = 0;
        double least = INFINITY;
        size = sizes[deal->groups[order[first]]];
        for (size_t fold = 0; fold < deal->folds; fold++) {
            double crowd = crowding(deal, filled, totals, order + first, size, fold);
            bool last_chance = first + size == deal->count && filled[fold * width + width - 1] == 0;
            if (crowd < least || last_chance) {
                least = last_chance ? -1 : crowd;
                best = fold;
            }
        }
        for (size_t i = first; i < first + size; i++) {
            deal->result[order[i]] = best;
            filled[best * width + deal->strata[order[i]]]++;
        }
        filled[best * width + width - 1] += (double)size;
    }
    free(order);
    free(keys);
    free(filled);
    free(totals);
    free(sizes);
    free(luck);
}

static void check_filled(const struct deal *deal)
{
    bool *filled = allocate(deal->folds, sizeof *filled);
    for (size_t i = 0; i < deal->count; i++)
        filled[deal->result[i]] = true;
    if (memchr(filled, false, deal->folds))
        die("the groups are too few or too uneven to fill %zu parts", deal->folds);
    free(filled);
}

size_t *folds_assign(const struct examples *examples, const struct subset *rows,
                     struct fold_rules rules)
{
    struct deal deal = {rules, rows ? rows->count : examples->rows, .stratum_count = 1,
                        .group_count = 1};
    struct random random = random_start((uint64_t)rules.seed, 0);
    deal.folds = by_fraction(&deal) ? 2 : (size_t)rules.folds;
    if (deal.count < deal.folds)
        die("%zu row%s cannot fill %zu parts", deal.count, plural((double)deal.count), deal.folds);
    deal.result = allocate(deal.count, sizeof *deal.result);
    deal.strata = allocate(deal.count, sizeof *deal.strata);
    deal.groups = examples->groups && !rows ? allocate(deal.count, sizeof *deal.groups) : NULL;
    for (size_t i = 0; i < deal.count; i++) {
        double target = examples->targets[rows ? rows->rows[i] : i];
        if (!isnan(target))
            deal.strata[i] = examples_task(examples) == TASK_CLASSIFY ? (size_t)target + 1 : 1;
        deal.stratum_count = MAX(deal.stratum_count, deal.strata[i] + 1);
        if (deal.groups) {
            deal.groups[i] = (size_t)examples->groups[i];
            deal.group_count = MAX(deal.group_count, deal.groups[i] + 1);
        }
    }
    if (rules.ordered)
        deal_in_order(&deal);
    else if (deal.groups)
        deal_groups(&deal, &random);
    else
        deal_rows(&deal, &random);
    check_filled(&deal);
    free(deal.strata);
    free(deal.groups);
    return deal.result;
}

struct subset folds_select(const size_t *folds, const struct subset *rows, size_t count,
                           size_t fold, bool inside)
{
    struct subset chosen = {allocate(count, sizeof *chosen.rows), 0};
    for (size_t i = 0; i < count; i++)
        if ((folds[i] == fold) == inside)
            chosen.rows[chosen.count++] = rows ? rows->rows[i] : i;
    return chosen;
}
