/* Where rows are equal by chance, many more rows differ from each other in just one column. Copies
 * have few such neighbours. So the neighbours tell how many equal rows chance would give. */
#include "split/repeats.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"

#include <assert.h>
#include <stdlib.h>

#define MIN_COPY_SHARE 0.01 /* of the rows; fewer copies do no harm */
#define MIN_EXCESS 1.5      /* the repeated rows, against those that chance would give */

/* Rows that agree in all other columns agree in the last one more often than any two rows do. */
#define DEPENDENCE 3

enum {
    MIN_DISTINCT = 20,   /* rows; a shorter list is a truth table or a price list */
    MAX_REPEATS = 16,    /* of the average row; with more, the table is such a list too */
    GLANCE_COLUMNS = 32, /* that are compared first */
    SAMPLE_ROWS = 512,
    MAX_EXPANDED = 20000, /* rows, that a table of counts becomes */
};

static bool is_compared(const struct column *column)
{
    return column->role == ROLE_INPUT || column->role == ROLE_TARGET;
}

/* A row's hash is the sum of these. */
static uint64_t hash_cell(const struct dataset *dataset, size_t row, size_t column)
{
    return random_mix(dataset_hash(dataset, row, &dataset->schema.columns[column]) +
                      ((column + 1) << 20));
}

/* The rows, sorted by their hash. Equal rows keep their order. */
struct hashed {
    uint64_t *hashes;
    uint32_t *places;
    size_t distinct;
};

/* It compares every so many columns. */
static struct hashed hash_rows(struct subset rows, size_t step)
{
    const struct schema *schema = &rows.dataset->schema;
    struct hashed hashed = {.hashes = allocate(rows.count, sizeof *hashed.hashes)};
    for (size_t i = 0; i < rows.count; i++)
        for (size_t c = 0; c < schema->count; c += step)
            if (is_compared(&schema->columns[c]))
                hashed.hashes[i] += hash_cell(rows.dataset, rows.rows[i], c);
    hashed.places = sort_order(hashed.hashes, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        hashed.distinct += i == 0 || hashed.hashes[i] != hashed.hashes[i - 1];
    return hashed;
}

static void hashed_free(struct hashed *hashed)
{
    free(hashed->hashes);
    free(hashed->places);
}

/* The distinct rows. They are in the order of their hashes, so the first ones are a fair sample. */
struct distinct {
    struct subset rows;
    uint64_t *hashes;
    size_t sampled;
    size_t repeated; /* those that the table has more than once */
};

static struct distinct list_distinct(struct subset rows, const struct hashed *hashed)
{
    struct distinct distinct = {.rows = {rows.dataset, allocate(hashed->distinct, sizeof(size_t))},
                                .hashes = allocate(hashed->distinct, sizeof(uint64_t)),
                                .sampled = MIN(hashed->distinct, SAMPLE_ROWS)};
    for (size_t i = 0; i < rows.count; i++) {
        if (i > 0 && hashed->hashes[i] == hashed->hashes[i - 1])
            continue;
        distinct.repeated += i + 1 < rows.count && hashed->hashes[i + 1] == hashed->hashes[i];
        distinct.hashes[distinct.rows.count] = hashed->hashes[i];
        distinct.rows.rows[distinct.rows.count++] = rows.rows[hashed->places[i]];
    }
    return distinct;
}

/* The chance that two rows have the same value in a column. */
static double chance_of_agreement(const struct distinct *distinct, size_t column)
{
    uint64_t cells[SAMPLE_ROWS];
    double pairs = 0, n = (double)distinct->sampled;
    for (size_t i = 0; i < distinct->sampled; i++)
        cells[i] = hash_cell(distinct->rows.dataset, distinct->rows.rows[i], column);
    free(sort_order(cells, distinct->sampled));
    for (size_t i = 1, run = 0; i < distinct->sampled; i++) {
        run = cells[i] == cells[i - 1] ? run + 1 : 0;
        pairs += (double)run;
    }
    return pairs / (n * (n - 1) / 2);
}

static uint64_t hash_without(const struct distinct *distinct, size_t i, size_t column)
{
    return distinct->hashes[i] - hash_cell(distinct->rows.dataset, distinct->rows.rows[i], column);
}

/* Each neighbour of a sampled row in this column adds its chance of being equal
 * to expected[row]. */
static void add_neighbours(const struct distinct *distinct, size_t column, double *expected)
{
    double chance = MIN(DEPENDENCE * chance_of_agreement(distinct, column), 1);
    struct dict others = {0}; /* from the hash of all other columns to the rows that have it */
    size_t ids[SAMPLE_ROWS] = {0};
    for (size_t i = 0; i < distinct->sampled; i++) {
        uint64_t key = hash_without(distinct, i, column);
        ids[i] = dict_intern(&others, (const char *)&key, sizeof key, 0);
    }
    assert(others.entries);
    for (size_t i = 0; i < distinct->rows.count; i++) {
        uint64_t key = hash_without(distinct, i, column);
        size_t id = dict_find(&others, (const char *)&key, sizeof key);
        if (id != NOT_FOUND)
            others.entries[id].value++;
    }
    for (size_t i = 0; i < distinct->sampled; i++)
        expected[i] += chance * (others.entries[ids[i]].value - 1);
    dict_free(&others);
}

/* The share of the distinct rows that chance would repeat. */
static double share_by_chance(const struct distinct *distinct)
{
    const struct schema *schema = &distinct->rows.dataset->schema;
    double expected[SAMPLE_ROWS] = {0}, share = 0;
    for (size_t c = 0; c < schema->count; c++)
        if (is_compared(&schema->columns[c]))
            add_neighbours(distinct, c, expected);
    for (size_t i = 0; i < distinct->sampled; i++)
        share += MIN(expected[i], 1) / (double)distinct->sampled;
    return share;
}

/* Whether chance explains the repeated rows; with `all`, that every row would be repeated. */
static bool is_natural(struct subset rows, const struct hashed *hashed, bool all)
{
    struct distinct distinct = list_distinct(rows, hashed);
    double by_chance = share_by_chance(&distinct) * (double)hashed->distinct;
    double repeated = (double)(all ? hashed->distinct : distinct.repeated);
    free(distinct.rows.rows);
    free(distinct.hashes);
    return repeated <= MIN_EXCESS * by_chance + (all ? 0 : 3 * sqrt(by_chance + 1));
}

static bool has_repeats(struct subset rows, const struct hashed *hashed)
{
    return (double)(rows.count - hashed->distinct) > MIN_COPY_SHARE * (double)rows.count;
}

struct copies copies_find(struct subset rows)
{
    size_t step = divide_up(rows.dataset->schema.count, GLANCE_COLUMNS);
    struct hashed hashed = hash_rows(rows, step);
    struct copies copies = {0};
    while (step > 1 && has_repeats(rows, &hashed)) {
        hashed_free(&hashed);
        hashed = hash_rows(rows, step = divide_up(step, 4));
    }
    if (has_repeats(rows, &hashed) && hashed.distinct >= MIN_DISTINCT &&
        rows.count <= MAX_REPEATS * hashed.distinct && !is_natural(rows, &hashed, false)) {
        copies =
            (struct copies){allocate(rows.count, sizeof(size_t)), rows.count - hashed.distinct};
        for (size_t i = 0, first = 0; i < rows.count; i++) {
            first = hashed.hashes[i] == hashed.hashes[first] ? first : i;
            copies.originals[hashed.places[i]] = hashed.places[first];
        }
    }
    hashed_free(&hashed);
    return copies;
}

bool repeats_are_certain(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    double combinations = 1;
    uint64_t *cells = allocate(rows.count, sizeof *cells);
    for (size_t c = 0; c < schema->count; c++) {
        size_t distinct = 0;
        if (schema->columns[c].role != ROLE_INPUT)
            continue;
        for (size_t i = 0; i < rows.count; i++)
            cells[i] = hash_cell(rows.dataset, rows.rows[i], c);
        free(sort_order(cells, rows.count));
        for (size_t i = 0; i < rows.count; i++)
            distinct += i == 0 || cells[i] != cells[i - 1];
        combinations *= 2 * distinct > rows.count ? INFINITY : (double)distinct;
    }
    free(cells);
    return combinations <= 2 * (double)rows.count;
}

/* Returns the sum of the weights if they are counts, and else 0. Counts are whole numbers, in a
 * table that lists each row once although rows like these are bound to repeat. */
static double sum_counts(struct subset rows)
{
    double sum = 0;
    if (!rows.dataset->weights || rows.count < 2 || rows.count > MAX_EXPANDED / 2)
        return 0;
    for (size_t i = 0; i < rows.count; i++) {
        double weight = dataset_weight(rows.dataset, rows.rows[i]);
        if (weight != floor(weight))
            return 0;
        sum += weight;
    }
    struct hashed hashed = hash_rows(rows, 1);
    bool counts =
        sum > (double)rows.count && !has_repeats(rows, &hashed) && is_natural(rows, &hashed, true);
    hashed_free(&hashed);
    return counts ? sum : 0;
}

/* It has room for so many rows, and all its weights are 0. */
static struct observations start_reweighed(const struct dataset *table, size_t room)
{
    struct dataset *reweighed = duplicate(table, 1, sizeof *table);
    reweighed->weights = allocate(table->rows, sizeof *reweighed->weights);
    return (struct observations){.rows = {reweighed, allocate(room, sizeof(size_t))},
                                 .reweighed = reweighed};
}

/* If the counts are large, a new row stands for several. */
struct observations observations_expand(struct subset rows)
{
    double sum = sum_counts(rows);
    if (sum == 0)
        return (struct observations){.rows = subset_copy(rows)};
    struct observations expanded = start_reweighed(rows.dataset, MAX_EXPANDED + rows.count);
    expanded.counted = sum;
    for (size_t i = 0; i < rows.count; i++) {
        double count = dataset_weight(rows.dataset, rows.rows[i]);
        size_t times = (size_t)MAX(count * MIN(MAX_EXPANDED / sum, 1), 1);
        expanded.reweighed->weights[rows.rows[i]] = count / (double)times;
        while (times--)
            expanded.rows.rows[expanded.rows.count++] = rows.rows[i];
    }
    return expanded;
}

struct observations observations_of(struct subset rows)
{
    struct copies copies = copies_find(rows);
    if (!copies.count)
        return observations_expand(rows);
    struct observations merged = start_reweighed(rows.dataset, rows.count - copies.count);
    merged.copies = copies.count;
    for (size_t i = 0; i < rows.count; i++) {
        merged.reweighed->weights[rows.rows[copies.originals[i]]] +=
            dataset_weight(rows.dataset, rows.rows[i]);
        if (copies.originals[i] == i)
            merged.rows.rows[merged.rows.count++] = rows.rows[i];
    }
    free(copies.originals);
    return merged;
}

void observations_free(struct observations *observations)
{
    if (observations->reweighed)
        free(observations->reweighed->weights);
    free(observations->reweighed);
    free(observations->rows.rows);
}
