#include "explain/probe.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>

#define BUDGET 1e11 /* weights times rows */

enum { ROW_OVERHEAD = 4000 }; /* what a network costs besides its weights */

struct subject subject_new(const struct model *model, const struct schema *schema)
{
    struct subject subject = {.model = model,
                              .inputs = allocate(schema->width, sizeof *subject.inputs),
                              .columns =
                                  prediction_table_of(model, (struct details){DETAIL_SCORES}),
                              .slots = schema->slots,
                              .sample = UNSET};
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        struct input_column *input = &subject.inputs[column->position];
        if (column->role != ROLE_INPUT)
            continue;
        input->column = input->column ? input->column : column;
        input->slots = grow(input->slots, input->count, sizeof *input->slots);
        input->slots[input->count++] = column->slot;
    }
    for (size_t position = 0; position < schema->width; position++)
        if (subject.inputs[position].column)
            subject.inputs[subject.input_count++] = subject.inputs[position];
    return subject;
}

void subject_end_row(const struct subject *subject, struct writer *out)
{
    prediction_write_target(&subject->columns, subject->target, out);
    writer_end_row(out);
}

void subject_end_header(const struct subject *subject, struct writer *out)
{
    prediction_write_target_header(&subject->columns, out);
    writer_end_header(out);
}

double subject_budget(const struct subject *subject)
{
    double work = 0;
    const struct model *model = subject->model;
    for (size_t g = 0; g < model->committee_count; g++)
        for (size_t i = 0; i < model->committees[g].count; i++)
            work += (double)network_work(&model->committees[g].members[i].network) + ROW_OVERHEAD;
    return BUDGET / work / (double)model->schema.target_count;
}

struct subset subject_sample(const struct subject *subject, struct subset rows, size_t affordable,
                             const char *what)
{
    size_t max = subject->sample == UNSET ? affordable : (size_t)subject->sample;
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        count += dataset_weight(rows.dataset, rows.rows[i]) > 0;
    if (!count)
        die("no row has a weight above 0");
    struct subset sample = {rows.dataset, allocate(MIN(max, count), sizeof *sample.rows), 0};
    struct random random = random_start(subject->seed, 0);
    for (size_t i = 0, left = count; i < rows.count; i++)
        if (dataset_weight(rows.dataset, rows.rows[i]) > 0 &&
            random_below(&random, left--) < max - sample.count)
            sample.rows[sample.count++] = rows.rows[i];
    if (sample.count < count && subject->sample == UNSET && subject->target == 0)
        note("%s a sample of %zu of the %zu rows; --sample sets its size", what, sample.count,
             count);
    return sample;
}

double subset_weight(struct subset rows)
{
    double total = 0;
    for (size_t i = 0; i < rows.count; i++)
        total += dataset_weight(rows.dataset, rows.rows[i]);
    return total;
}

struct probe probe_new(const struct subject *subject,
                       void take(void *context, size_t tag, const double *result), void *context)
{
    const struct schema *schema = &subject->model->schema;
    size_t slots = subject->slots;
    struct probe probe = {
        .subject = subject,
        .predictor = predictor_new(subject->model, (struct details){DETAIL_SCORES}, PREDICTOR_ROWS),
        .take = take,
        .context = context,
        .values = allocate(PREDICTOR_ROWS * slots + GEMM_PAD, sizeof(double)),
        .slots = slots,
    };
    if (subject->indices) {
        probe.predictor.columns = probe.columns =
            duplicate(schema->columns, schema->count, sizeof *probe.columns);
        probe.columns[schema->count - 1].bags = allocate(1, sizeof(struct bags));
    }
    return probe;
}

double *probe_add(struct probe *probe, struct grid_row row, size_t tag)
{
    if (probe->count == PREDICTOR_ROWS)
        probe_flush(probe);
    double *values = probe->values + probe->count * probe->slots;
    for (size_t slot = 0; slot < probe->slots; slot++)
        values[slot] = grid_value(row, slot);
    probe->tags[probe->count++] = tag;
    return values;
}

static struct bags *own_pairs(const struct probe *probe)
{
    return probe->columns[probe->subject->model->schema.count - 1].bags;
}

/* Puts each row's indices back into one bag, as the model takes them. */
static void pack_pairs(const struct probe *probe)
{
    const struct subject *subject = probe->subject;
    struct bags *bags = own_pairs(probe);
    bags_clear(bags);
    for (size_t i = 0; i < probe->count; i++) {
        double *values = probe->values + i * probe->slots;
        for (struct bag bag = bags_get(subject->other_pairs, *values); bag.at < bag.end; bag.at++)
            bags_add(bags, bag.at->id, bag.at->value);
        for (size_t slot = 1; slot < probe->slots; slot++)
            if (values[slot] != 0)
                bags_add(bags, subject->indices[slot], (float)values[slot]);
        *values = bags_end(bags);
    }
}

void probe_flush(struct probe *probe)
{
    if (probe->columns)
        pack_pairs(probe);
    struct grid_row rows[PREDICTOR_ROWS];
    for (size_t i = 0; i < probe->count; i++)
        rows[i] = (struct grid_row){probe->values + i * probe->slots, AS_DOUBLES};
    if (probe->count)
        predictor_run(&probe->predictor, rows, probe->count);
    for (size_t i = 0; i < probe->count; i++) {
        const double *result =
            probe->predictor.results +
            (i * probe->predictor.targets + probe->subject->target) * probe->predictor.width;
        if (isnan(*result))
            die("some values are so large that the network overflowed");
        probe->take(probe->context, probe->tags[i], result);
    }
    probe->count = 0;
}

void probe_free(struct probe *probe)
{
    predictor_free(&probe->predictor);
    free(probe->values);
    if (probe->columns) {
        free(own_pairs(probe)->entries);
        free(own_pairs(probe)->ends);
        free(own_pairs(probe));
    }
    free(probe->columns);
}

struct results {
    double *at;
    size_t width;
};

static void keep_result(void *context, size_t i, const double *result)
{
    const struct results *results = context;
    memcpy(results->at + i * results->width, result, results->width * sizeof *result);
}

double *subject_predict(const struct subject *subject, struct subset rows)
{
    struct details details = {DETAIL_SCORES};
    size_t width = predictor_width(subject->model, details);
    if (!subject->indices) {
        double *results = predictor_run_all(subject->model, details, rows);
        for (size_t i = 0; i < rows.count; i++) {
            size_t line = i * subject->columns.targets + subject->target;
            memmove(results + i * width, results + line * width, width * sizeof *results);
            if (isnan(results[i * width]))
                die("data row %zu has values so large that the network overflowed",
                    rows.rows[i] + 1);
        }
        return results;
    }
    struct results results = {allocate(rows.count, width * sizeof(double)), width};
    struct probe probe = probe_new(subject, keep_result, &results);
    for (size_t i = 0; i < rows.count; i++)
        probe_add(&probe, grid_row(&rows.dataset->inputs, rows.rows[i]), i);
    probe_flush(&probe);
    probe_free(&probe);
    return results.at;
}

bool input_is_same(const struct input_column *input, struct grid_row a, struct grid_row b)
{
    for (size_t i = 0; i < input->count; i++) {
        double x = grid_value(a, input->slots[i]), y = grid_value(b, input->slots[i]);
        if (x != y && !(isnan(x) && isnan(y)))
            return false;
    }
    return true;
}

void input_write_value(const struct column *column, double value, struct writer *out)
{
    char date[DATE_TEXT_SIZE];
    if (column->bags || (column->labels && !(value >= 0)))
        writer_word(out, "NA");
    else if (column->labels)
        writer_label(out, labels_text(column->labels, (size_t)value));
    else if (column->type == TYPE_DATE)
        writer_label(out, date_format(value, date));
    else
        writer_number(out, value);
}
