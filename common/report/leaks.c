#include "report/leaks.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"
#include "data/column_stats.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

/* What a leak leaves unexplained: of the variance of a number, or of the wrong classes that a
 * guess would give. */
#define MAX_VARIANCE_LEFT 2e-4
#define MAX_ERRORS_LEFT 0.02

/* In a short table, good measurements can part the classes without any error too. So there, one
 * value must stand for a whole class: a label, an amount of 0, an empty field. */
#define MIN_HEAP 0.98
enum { MIN_CHANCE_ERRORS = 10, LONG_CHANCE_ERRORS = 120 };

enum { MIN_ROWS = 20, SAMPLE_ROWS = 2048, MAX_NAMED = 3, MAX_PAIRED = 100, MAX_CELLS = 32 };

/* A column's values in a sample of the rows. */
struct ranked {
    const struct column *column;
    uint32_t *ranks; /* of each row among the distinct values, from 1; 0 for a blank */
    uint32_t distinct;
    double left; /* how much it leaves unexplained by itself */
};

static struct ranked rank_column(struct subset rows, const struct column *column)
{
    struct ranked ranked = {.column = column, .ranks = allocate(rows.count, sizeof(uint32_t))};
    uint64_t *keys = allocate(rows.count, sizeof *keys);
    for (size_t i = 0; i < rows.count; i++) {
        double value = dataset_value(rows.dataset, rows.rows[i], column);
        keys[i] = isnan(value) ? 0 : sort_key(value);
    }
    uint32_t *order = sort_order(keys, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        ranked.distinct += keys[i] != (i ? keys[i - 1] : 0);
        ranked.ranks[order[i]] = ranked.distinct;
    }
    free(keys);
    free(order);
    return ranked;
}

struct search {
    /* Shuffled, because a table that is sorted by its target would sort the ties. */
    struct subset rows;

    struct ranked target;
    uint32_t *sizes;      /* of the classes, by rank */
    double chance_errors; /* that guessing the class would give */
};

/* The rows are sorted by the values of `second`, within the cells of `first`: its few values, or
 * its blanks and the rest. Where those settle the class, neighbours have the same one. */
static double errors_left(const struct search *search, const struct ranked *first,
                          const struct ranked *second)
{
    size_t count = search->rows.count;
    uint64_t *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        uint64_t cell = !first                         ? 0
                        : first->distinct <= MAX_CELLS ? first->ranks[i]
                                                       : first->ranks[i] > 0;
        keys[i] = cell << 32 | second->ranks[i];
    }
    uint32_t *order = sort_order(keys, count);
    bool by_value = second->column->labels || second->distinct <= MAX_CELLS;
    double changes = 0, compared = 0;
    for (size_t i = 1; i < count; i++) {
        bool same_cell = by_value ? keys[i] == keys[i - 1]
                                  : keys[i] >> 32 == keys[i - 1] >> 32 &&
                                        !(uint32_t)keys[i] == !(uint32_t)keys[i - 1];
        compared += same_cell;
        changes +=
            same_cell && search->target.ranks[order[i]] != search->target.ranks[order[i - 1]];
    }
    free(keys);
    free(order);
    changes -=
        by_value ? 0 : MIN(changes, search->target.distinct - 1); /* the steps between classes */
    return 2 * compared < (double)count
               ? 1
               : changes / search->chance_errors * (double)count / compared;
}

static bool has_heap(const struct search *search, const struct ranked *input)
{
    uint32_t *counts = allocate(input->distinct + 1, sizeof *counts);
    bool heap = false;
    for (size_t i = 0; i < search->rows.count; i++) {
        uint32_t count = ++counts[input->ranks[i]];
        heap |= count >= MIN_CHANCE_ERRORS / 2 &&
                count >= MIN_HEAP * search->sizes[search->target.ranks[i]];
    }
    free(counts);
    return heap;
}

/* In the order of an input that is the target on another scale, the target only rises or only
 * falls. This is the share of its steps that go the other way. */
static double turns_left(const struct search *search, const struct ranked *input)
{
    uint64_t *keys = allocate(search->rows.count, sizeof *keys);
    for (size_t i = 0; i < search->rows.count; i++)
        keys[i] = input->ranks[i];
    uint32_t *order = sort_order(keys, search->rows.count);
    double rises = 0, falls = 0;
    for (size_t i = 1; i < search->rows.count; i++) {
        uint32_t before = search->target.ranks[order[i - 1]], now = search->target.ranks[order[i]];
        rises += keys[i - 1] && now > before;
        falls += keys[i - 1] && now < before;
    }
    free(keys);
    free(order);
    return rises + falls + 1 >= MIN_ROWS ? MIN(rises, falls) / (rises + falls) : 1;
}

static double value_of(const struct search *search, const struct ranked *ranked, size_t i,
                       bool logarithm)
{
    double value = dataset_value(search->rows.dataset, search->rows.rows[i], ranked->column);
    return logarithm ? log(value) : value;
}

/* 1 - R^2 of the target on one or two inputs, over the rows that have them. With logarithms, it
 * finds a product or a ratio. */
static double variance_left(const struct search *search, const struct ranked *first,
                            const struct ranked *second, bool logarithms)
{
    const struct ranked *columns[] = {&search->target, second, first};
    size_t width = first ? 3 : 2;
    double n = 0, means[3] = {0}, sums[3][3] = {{0}};
    for (size_t i = 0; i < search->rows.count; i++) {
        double steps[3] = {0};
        for (size_t a = 0; a < width; a++)
            steps[a] = value_of(search, columns[a], i, logarithms) - means[a];
        if (!isfinite(steps[0] + steps[1] + steps[2]))
            continue;
        n++;
        for (size_t a = 0; a < width; a++) {
            means[a] += steps[a] / n;
            for (size_t b = 0; b < width; b++)
                sums[a][b] += steps[a] * steps[b] * (n - 1) / n;
        }
    }
    double total = sums[0][0];
    for (size_t k = width; k-- > 1;) /* takes each input out of the columns before it */
        for (size_t a = 0; a < k && sums[k][k] > 0; a++)
            for (size_t b = 0; b < k; b++)
                sums[a][b] -= sums[a][k] * sums[k][b] / sums[k][k];
    return n >= MIN_ROWS && total > 0 ? sums[0][0] / total : 1;
}

/* The share that one or two inputs leave unexplained, in units of the most that a leak leaves. */
static double share_left(const struct search *search, const struct ranked *first,
                         const struct ranked *second)
{
    if (search->sizes)
        return errors_left(search, first, second) / MAX_ERRORS_LEFT;
    if (second->column->type != TYPE_NUMBER || (first && first->column->type != TYPE_NUMBER))
        return INFINITY;
    double curved = first ? variance_left(search, first, second, true) / MAX_VARIANCE_LEFT
                          : turns_left(search, second) / MAX_ERRORS_LEFT;
    return fmin(variance_left(search, first, second, false) / MAX_VARIANCE_LEFT, curved);
}

static void warn_of(const struct search *search, const struct ranked *first,
                    const struct ranked *second)
{
    char other[160] = "", target[160] = "the target";
    if (first)
        snprintf(other, sizeof other, " together with %s", column_title(first->column));
    if (search->rows.dataset->schema.target_count > 1)
        snprintf(target, sizeof target, "%s", column_title(search->target.column));
    warning("%s gives %s away%s; if new rows will not have it, leave it out with --ignore",
            column_title(second->column), target, first ? other : " by itself");
}

/* Returns how many inputs are leaks by themselves. */
static size_t report_singles(const struct search *search, struct ranked *inputs, size_t count)
{
    size_t leaks = 0;
    for (struct ranked *input = inputs; input < inputs + count; input++) {
        double left = share_left(search, NULL, input);
        input->left =
            search->sizes || isinf(left) ? left : variance_left(search, NULL, input, false);
        bool is_sure = !search->sizes || search->chance_errors >= LONG_CHANCE_ERRORS ||
                       (search->chance_errors >= MIN_CHANCE_ERRORS && has_heap(search, input));
        if (left <= 1 && is_sure && ++leaks <= MAX_NAMED)
            warn_of(search, NULL, input);
    }
    if (leaks > MAX_NAMED)
        warning("%zu columns in all give the target away", leaks);
    return leaks;
}

/* One of the two is the best single input. */
static void report_pair(const struct search *search, const struct ranked *inputs, size_t count)
{
    const struct ranked *best = inputs;
    assert(inputs);
    for (const struct ranked *input = inputs; input < inputs + count; input++)
        best = input->left < best->left ? input : best;
    for (const struct ranked *other = inputs; other < inputs + count; other++) {
        if (other != best && (share_left(search, best, other) <= 1 ||
                              (search->sizes && share_left(search, other, best) <= 1))) {
            warn_of(search, other, best);
            return;
        }
    }
}

static struct search start_search(struct subset all, size_t target)
{
    const struct column *column = schema_target(&all.dataset->schema, target);
    struct subset known = subset_with_target(all, target);
    struct search search = {
        .rows = stats_draw_rows(known,
                                MAX(MIN(SAMPLE_ROWS, (1 << 20) / all.dataset->schema.count), 256))};
    struct random random = random_start(0, 0);
    free(known.rows);
    random_shuffle(&random, search.rows.rows, search.rows.count);
    search.target = rank_column(search.rows, column);
    if (!column->labels)
        return search;
    search.sizes = allocate(search.target.distinct + 1, sizeof *search.sizes);
    for (size_t i = 0; i < search.rows.count; i++)
        search.sizes[search.target.ranks[i]]++;
    for (size_t rank = 1; rank <= search.target.distinct; rank++)
        search.chance_errors +=
            search.sizes[rank] * (1 - search.sizes[rank] / (double)search.rows.count);
    return search;
}

/* Where the inputs in question are all that the table has, the target is meant to follow
 * from them. */
void leaks_report(struct subset rows, size_t target)
{
    const struct schema *schema = &rows.dataset->schema;
    struct search search = start_search(rows, target);
    struct ranked *inputs = allocate(schema->count, sizeof *inputs);
    size_t count = 0, all = 0;
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        all += column->role == ROLE_INPUT;
        if (column->role == ROLE_INPUT && !column->bags)
            inputs[count++] = rank_column(search.rows, column);
    }
    bool is_long = search.sizes ? search.chance_errors >= LONG_CHANCE_ERRORS
                                : search.rows.count >= LONG_CHANCE_ERRORS;
    if (all > 1 && !report_singles(&search, inputs, count) && all > 2 && count > 1 &&
        count <= MAX_PAIRED && is_long)
        report_pair(&search, inputs, count);
    for (size_t i = 0; i < count; i++)
        free(inputs[i].ranks);
    free(inputs);
    free(search.target.ranks);
    free(search.sizes);
    free(search.rows.rows);
}
