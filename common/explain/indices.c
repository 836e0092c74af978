#include "explain/indices.h"

#include "base/memory.h"
#include "base/sort.h"
#include "text/format.h"

#include <stdlib.h>

/* A new array of the slot of each index, or 0; they are given in the order of the indices. Slot 0
 * stays that of the pairs. */
static size_t *choose_slots(const struct dataset *dataset, const struct column *pairs,
                            size_t *chosen, size_t *rest)
{
    struct subset all = dataset_all(dataset);
    uint32_t *counts = feature_count_bags(&(struct feature_source){pairs, all});
    struct vocabulary used = vocabulary_of(NULL, counts, pairs->bags->ids, 1);
    uint64_t *keys = allocate(used.count, sizeof *keys);
    size_t *slots = allocate(pairs->bags->ids, sizeof *slots);
    for (size_t i = 0; i < used.count; i++)
        keys[i] = UINT32_MAX - counts[used.ids[i]];
    uint32_t *order = sort_order(keys, used.count);
    for (size_t i = 0; i < MIN(used.count, INDICES_MAX); i++)
        slots[used.ids[order[i]]] = 1;
    *chosen = 0;
    for (size_t i = 0; i < used.count; i++)
        slots[used.ids[i]] = slots[used.ids[i]] ? ++*chosen : 0;
    *rest = used.count - *chosen;
    free(order);
    free(keys);
    vocabulary_free(&used);
    free(counts);
    free(all.rows);
    return slots;
}

static void add_column(struct schema *schema, size_t index)
{
    struct buffer name = {0};
    format_count(&name, (double)index);
    schema->columns[schema->count++] = (struct column){.name = buffer_text(&name),
                                                       .position = schema->width++,
                                                       .role = ROLE_INPUT,
                                                       .slot = schema->slots++};
}

/* The entries that get no slot go to `rest`. */
static void spread_rows(struct dataset *dataset, const struct bags *bags, const size_t *slots,
                        struct bags *rest)
{
    struct grid spread = grid_empty(dataset->schema.slots);
    double *values = allocate(spread.width, sizeof *values);
    for (size_t row = 0; row < dataset->rows; row++) {
        memset(values, 0, spread.width * sizeof *values);
        for (struct bag bag = bags_get(bags, grid_value(grid_row(&dataset->inputs, row), 0));
             bag.at < bag.end; bag.at++) {
            if (slots[bag.at->id])
                values[slots[bag.at->id]] = bag.at->value;
            else
                bags_add(rest, bag.at->id, bag.at->value);
        }
        values[0] = bags_end(rest);
        grid_add(&spread, values);
    }
    dataset->inputs = spread;
    free(values);
}

struct subject indices_to_columns(const struct model *model, struct dataset *datasets, size_t count)
{
    struct schema schema = model->schema;
    size_t at = schema.count - 1, chosen, others;
    if (schema.columns[at].type != TYPE_PAIRS || schema.slots != 1)
        return subject_new(model, &schema);
    const struct bags *bags = schema.columns[at].bags;
    struct bags *rest = allocate(1, sizeof *rest);
    size_t *slots = choose_slots(datasets, &schema.columns[at], &chosen, &others);
    uint32_t *indices = allocate(1 + chosen, sizeof *indices);
    schema.columns = allocate(schema.count + chosen, sizeof *schema.columns);
    memcpy(schema.columns, model->schema.columns, schema.count * sizeof *schema.columns);
    for (uint32_t index = 0; index < bags->ids; index++)
        if (slots[index])
            add_column(&schema, indices[slots[index]] = index);
    for (size_t i = 0; i < count; i++) {
        datasets[i].schema = schema;
        spread_rows(&datasets[i], bags, slots, rest);
    }
    schema.columns[at].name = "others";
    schema.columns[at].role = rest->filled || !chosen ? ROLE_INPUT : ROLE_UNUSED;
    schema.columns[at].bags = rest;
    if (others)
        note("the %zu commonest indices are explained one by one, and the %zu others together",
             chosen, others);
    struct subject subject = subject_new(model, &schema);
    subject.indices = indices;
    subject.other_pairs = rest;
    free(slots);
    return subject;
}
