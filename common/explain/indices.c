#include "explain/indices.h"

#include "base/memory.h"
#include "base/sort.h"
#include "text/format.h"

#include <stdlib.h>

/* It stands for one place of the vocabulary of the pairs that it was taken from. */
static void index_encode(const struct feature *feature, const struct encoding *encoding)
{
    if (encoding->value == 0)
        return;
    *sparse_row_room(encoding->sparse, 1) = (struct sparse_entry){
        (uint32_t)feature->first_sparse, (float)encoding->value * *feature->vocabulary.scales};
    encoding->sparse->count++;
}

static const struct feature_kind index_feature = {.encode = index_encode};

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

static void add_column(struct model *model, size_t index)
{
    struct schema *schema = &model->schema;
    struct buffer name = {0};
    format_count(&name, (double)index);
    struct column column = {.name = buffer_text(&name),
                            .position = schema->width++,
                            .role = ROLE_INPUT,
                            .slot = schema->slots++};
    schema->columns = resize(schema->columns, schema->count + 1, sizeof column);
    schema->columns[schema->count++] = column;
    for (size_t g = 0; g < model->group_count; g++) {
        struct encoder *encoder = &model->groups[g].encoder;
        const struct vocabulary *known = &encoder->features->vocabulary;
        size_t place = vocabulary_place(known, (double)index);
        if (place == NOT_FOUND)
            continue;
        struct feature feature = {.kind = &index_feature,
                                  .slot = column.slot,
                                  .sparse = true,
                                  .vocabulary.scales = &known->scales[place]};
        encoder_add(encoder, feature);
        encoder->features[encoder->count - 1].first_sparse = place;
    }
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

void indices_to_columns(struct model *model, struct dataset *datasets, size_t count)
{
    struct schema *schema = &model->schema;
    size_t at = schema->count - 1, chosen, others;
    if (schema->columns[at].type != TYPE_PAIRS || schema->slots != 1)
        return;
    struct bags *bags = schema->columns[at].bags, rest = {0};
    size_t *slots = choose_slots(datasets, &schema->columns[at], &chosen, &others);
    for (size_t index = 0; index < bags->ids; index++)
        if (slots[index])
            add_column(model, index);
    for (size_t i = 0; i < count; i++) {
        datasets[i].schema = *schema;
        spread_rows(&datasets[i], bags, slots, &rest);
    }
    for (size_t g = 0; g < model->group_count; g++)
        encoder_prepare(&model->groups[g].encoder, schema->slots);
    schema->columns[at].name = "others";
    schema->columns[at].role = rest.filled || !chosen ? ROLE_INPUT : ROLE_UNUSED;
    if (others)
        note("the %zu commonest indices are explained one by one, and the %zu others together",
             chosen, others);
    free(bags->entries);
    free(bags->ends);
    *bags = rest;
    free(slots);
}
