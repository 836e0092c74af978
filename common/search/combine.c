#include "search/combine.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/sort.h"
#include "search/cells.h"
#include "search/sources.h"

#include <assert.h>
#include <stdlib.h>

/* In standard errors. The more candidates there are, the more the best one shows by chance. */
#define MIN_EVIDENCE 3
#define EVIDENCE_PER_LOG 0.3
#define SINGLE_EVIDENCE 2 /* for what one column explains by itself */

enum {
    MAX_ROWS = 32768,
    MAX_SOURCES = 64,
    MAX_TESTED_CELLS = 20000000, /* rows times errors times the square of the sources */
    MAX_TAKEN = 12,
    FINALISTS = 48,  /* that are tested again each time that one is taken */
    CURVE_BINS = 16, /* of a ratio or a difference */
    CURVE_SAMPLE = 256,
    GUESSED_NUMBERS = 12,
};

struct candidate {
    const struct feature_ops *ops;
    size_t count;
    const struct source *sources[MAX_PARTS];
    bool coarse; /* it only asks whether a sparse category acts together with a number */
    double evidence;
};

struct search {
    struct plan *plan;
    struct errors *errors;
    size_t rows;
    struct source *sources;
    size_t source_count;
    struct candidate *candidates;
    size_t count, parts;
};

static void add_candidate(struct search *search, struct candidate candidate)
{
    search->candidates = grow(search->candidates, search->count, sizeof candidate);
    search->candidates[search->count++] = candidate;
}

static void list_pairs(struct search *search)
{
    const struct source *end = search->sources + search->source_count;
    for (const struct source *a = search->sources; a < end; a++) {
        for (const struct source *b = a + 1; b < end; b++) {
            add_candidate(search, (struct candidate){&cross_feature, 2, {a, b}});
            if (a->is_sparse && b->codes[COARSE])
                add_candidate(search,
                              (struct candidate){&cross_feature, 2, {a, b}, .coarse = true});
            if (!a->values || !b->values)
                continue;
            add_candidate(search, (struct candidate){&ratio_feature, 2, {a, b}});
            add_candidate(search, (struct candidate){&difference_feature, 2, {a, b}});
        }
    }
}

static double curve_value(const struct candidate *candidate, size_t row)
{
    double a = candidate->sources[0]->values[row], b = candidate->sources[1]->values[row];
    return candidate->ops == &ratio_feature ? feature_ratio(a, b) : feature_difference(a, b);
}

/* The cells of a number are ranges between the quantiles of the first rows. */
static void fill_curve(const struct candidate *candidate, const struct cell_sums *sums)
{
    double sample[CURVE_SAMPLE], cuts[CURVE_BINS - 1];
    size_t count = 0;
    for (size_t row = 0; row < sums->rows && count < CURVE_SAMPLE; row++)
        count += !isnan(sample[count] = curve_value(candidate, row));
    sort_doubles(sample, count);
    for (size_t i = 0; i + 1 < CURVE_BINS; i++)
        cuts[i] = count ? sample[(i + 1) * count / CURVE_BINS] : 0;
    for (size_t row = 0; row < sums->rows; row++) {
        double value = curve_value(candidate, row);
        uint32_t cell = 0;
        for (uint32_t step = CURVE_BINS / 2; step > 0; step /= 2)
            cell += cuts[cell + step - 1] <= value ? step : 0;
        sums->cells[row] = isnan(value) ? CURVE_BINS : value == 0 ? CURVE_BINS + 1 : cell;
    }
}

static bool takes_coarse(const struct candidate *candidate, size_t part)
{
    return candidate->coarse && candidate->sources[part]->codes[COARSE];
}

static void fill_cells(const struct candidate *candidate, const struct cell_sums *sums)
{
    if (candidate->ops != &cross_feature) {
        fill_curve(candidate, sums);
        return;
    }
    memset(sums->cells, 0, sums->rows * sizeof *sums->cells);
    for (size_t part = 0; part < candidate->count; part++) {
        const uint32_t *codes = candidate->sources[part]->codes[takes_coarse(candidate, part)];
        for (size_t row = 0; row < sums->rows; row++)
            sums->cells[row] += codes[row];
    }
    for (size_t row = 0; row < sums->rows; row++)
        sums->cells[row] >>= 32 - CELL_BITS;
}

static void test_part(void *context, size_t part)
{
    const struct search *search = context;
    struct cell_sums sums = cell_sums_new(search->errors, search->rows);
    for (size_t i = part; i < search->count; i += search->parts) {
        fill_cells(&search->candidates[i], &sums);
        search->candidates[i].evidence = cells_test(&sums);
    }
    cell_sums_free(&sums);
}

/* Tests them all, and keeps the best ones, the very best first. */
static void rank_candidates(struct search *search)
{
    search->parts = pool_threads();
    pool_run(test_part, search, search->parts);
    uint64_t *keys = allocate(search->count, sizeof *keys);
    for (size_t i = 0; i < search->count; i++)
        keys[i] = sort_key(-search->candidates[i].evidence);
    uint32_t *order = sort_order(keys, search->count);
    struct candidate *all = search->candidates;
    size_t kept = MIN(search->count, FINALISTS);
    search->candidates = NULL;
    for (search->count = 0; search->count < kept;)
        add_candidate(search, all[order[search->count]]);
    free(all);
    free(order);
    free(keys);
}

static void subtract(const struct search *search, const struct candidate *candidate)
{
    struct cell_sums sums = cell_sums_new(search->errors, search->rows);
    fill_cells(candidate, &sums);
    cells_subtract(&sums);
    cell_sums_free(&sums);
}

static void add_combination(struct findings *findings, struct combination combination)
{
    findings->combinations =
        grow(findings->combinations, findings->combination_count, sizeof combination);
    findings->combinations[findings->combination_count++] = combination;
}

/* The ratios of the numbers that are used most. The errors have no say in this
 * choice, so the held-out rows can judge fairly whether they help. */
static void add_guesses(const struct search *search)
{
    const struct source *numbers[GUESSED_NUMBERS];
    size_t count = 0;
    for (size_t i = 0; i < search->source_count && count < GUESSED_NUMBERS; i++) {
        const struct source *source = &search->sources[i];
        for (size_t k = 0; k < count && source->values; k++) {
            add_combination(
                &search->plan->findings,
                (struct combination){&ratio_feature, 2, {numbers[k]->column, source->column}});
        }
        if (source->values)
            numbers[count++] = source;
    }
}

static void take(struct search *search, const struct candidate *candidate)
{
    struct findings *findings = &search->plan->findings;
    struct combination combination = {.ops = candidate->ops, .count = candidate->count};
    for (size_t part = 0; part < candidate->count; part++) {
        const struct source *source = candidate->sources[part];
        combination.columns[part] = source->column;
        combination.bins[part] = source->bins[takes_coarse(candidate, part)];
        findings->useful[source->column] |= source->is_sparse;
        if (findings->needless)
            findings->needless[source->column] = false;
    }
    if (!candidate->coarse)
        add_combination(findings, combination);
    subtract(search, candidate);
}

/* A cross that was taken may explain more with one column more. */
static void extend(struct search *search, struct candidate cross)
{
    const struct source *first = cross.sources[0], *second = cross.sources[1];
    cross.count = 3;
    for (size_t i = 0; i < search->source_count; i++) {
        cross.sources[2] = &search->sources[i];
        if (cross.sources[2] != first && cross.sources[2] != second)
            add_candidate(search, cross);
    }
}

/* A pair must not get the credit for what one of its columns explains alone. */
static void subtract_singles(const struct search *search)
{
    struct cell_sums sums = cell_sums_new(search->errors, search->rows);
    for (size_t i = 0; i < search->source_count; i++) {
        fill_cells(&(struct candidate){&cross_feature, 1, {&search->sources[i]}}, &sums);
        if (cells_test(&sums) > SINGLE_EVIDENCE)
            cells_subtract(&sums);
    }
    cell_sums_free(&sums);
}

/* The best candidate is taken, its share of the errors is removed, and the others are
 * tested again. */
static void take_the_best(struct search *search)
{
    double min_evidence =
        MIN_EVIDENCE + EVIDENCE_PER_LOG * M_LN2 * ilogb((double)search->count + 1);
    for (size_t taken = 0; taken < MAX_TAKEN && search->count; taken++) {
        rank_candidates(search);
        assert(search->candidates);
        struct candidate best = search->candidates[0];
        if (!(best.evidence > min_evidence))
            break;
        search->candidates[0] = search->candidates[--search->count];
        take(search, &best);
        if (best.ops == &cross_feature && best.count == 2 && !best.coarse)
            extend(search, best);
    }
}

void combine_columns(struct plan *plan, struct errors *errors, const double *uses)
{
    struct search search = {
        .plan = plan, .errors = errors, .rows = MIN(errors->rows.count, MAX_ROWS)};
    size_t most =
        (size_t)MIN(sqrt(MAX_TESTED_CELLS / (double)(search.rows * errors->width)), MAX_SOURCES);
    struct subset rows = {errors->rows.dataset, errors->rows.rows, search.rows};
    search.sources = sources_choose(plan, rows, uses, most, &search.source_count);
    subtract_singles(&search);
    list_pairs(&search);
    take_the_best(&search);
    plan->findings.proven = plan->findings.combination_count;
    add_guesses(&search);
    sources_free(search.sources, search.source_count);
    free(search.candidates);
}
