#include "eval/runs.h"

#include "base/memory.h"
#include "eval/predictions.h"
#include "eval/rows.h"

#include <stdlib.h>

/* The values before the first NaN. One comparison tells whether either of two is one. */
static size_t count_known(const double *x, size_t count)
{
    size_t known = 0;
    while (known + 4 <= count && !isunordered(x[known], x[known + 1]) &&
           !isunordered(x[known + 2], x[known + 3]))
        known += 4;
    while (known < count && !isnan(x[known]))
        known++;
    return known;
}

/* The rows before the first that has a missing value, or a weight that is 0 or wrong. */
static size_t count_simple(const struct inputs *inputs, const double *row, size_t count)
{
    size_t stride = inputs->predictions->table.plan.count, weight = inputs->extras[EXTRA_WEIGHT].at;
    count = count_known(row, count * stride) / stride;
    for (size_t simple = 0; simple < count && weight != NOT_FOUND; simple++, row += stride)
        if (row[weight] == 0 || rows_check_weight(inputs, row[weight]))
            return simple;
    return count;
}

static void add_block(struct inputs *inputs, size_t state, const double *values, size_t rows)
{
    struct predictions *predictions = inputs->predictions;
    size_t weight = inputs->extras[EXTRA_WEIGHT].at;
    struct block block = {.rows = rows,
                          .stride = predictions->table.plan.count,
                          .truth = values,
                          .prediction = values + predictions->first,
                          .weight = weight == NOT_FOUND ? NULL : values + weight};
    predictions_add(predictions, state, &block);
}

static void reserve(struct runs *runs, size_t values)
{
    if (values <= runs->capacity)
        return;
    runs->capacity = 2 * values;
    runs->chains = resize(runs->chains, runs->capacity, sizeof *runs->chains);
    runs->next = resize(runs->next, runs->capacity, sizeof *runs->next);
    runs->values = resize(runs->values, runs->capacity, sizeof *runs->values);
}

static void reserve_state(struct runs *runs, size_t state)
{
    size_t states = 2 * state + 1;
    runs->last = resize(runs->last, states, sizeof *runs->last);
    memset(runs->last + runs->states, 0, (states - runs->states) * sizeof *runs->last);
    runs->states = states;
}

/* Returns how many chains there are. */
static size_t link_rows(struct runs *runs, struct inputs *inputs, const double *row, size_t count)
{
    size_t group = inputs->extras[EXTRA_GROUP].at, unit = inputs->extras[EXTRA_UNIT].at;
    size_t stride = inputs->predictions->table.plan.count, chains = 0;
    for (uint32_t i = 0; i < count; i++, row += stride) {
        size_t state = rows_state(inputs, group == NOT_FOUND ? NAN : row[group],
                                  unit == NOT_FOUND ? NAN : row[unit]);
        if (state >= runs->states)
            reserve_state(runs, state);
        if (runs->last[state])
            runs->next[runs->last[state] - 1] = i;
        else
            runs->chains[chains++] = (struct chain){state, i};
        runs->next[i] = 0;
        runs->last[state] = i + 1;
    }
    return chains;
}

static void add_chain(struct runs *runs, struct inputs *inputs, const double *values,
                      struct chain chain)
{
    size_t stride = inputs->predictions->table.plan.count, rows = 0, row = chain.first;
    do {
        for (size_t i = 0; i < stride; i++)
            runs->values[rows * stride + i] = values[row * stride + i];
        rows++;
    } while ((row = runs->next[row]));
    runs->last[chain.state] = 0;
    add_block(inputs, chain.state, runs->values, rows);
}

size_t runs_take(struct runs *runs, struct inputs *inputs, const double *values, size_t count)
{
    count = count_simple(inputs, values, count);
    if (!count)
        return 0;
    batch_flush(&inputs->batch);
    if (!inputs->config->by && !inputs->config->unit) {
        add_block(inputs, inputs->file, values, count);
        return count;
    }
    reserve(runs, count * inputs->predictions->table.plan.count);
    for (size_t chains = link_rows(runs, inputs, values, count), i = 0; i < chains; i++)
        add_chain(runs, inputs, values, runs->chains[i]);
    return count;
}

void runs_free(struct runs *runs)
{
    free(runs->chains);
    free(runs->next);
    free(runs->values);
    free(runs->last);
}
