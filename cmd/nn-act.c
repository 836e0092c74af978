/* nn-act: an activation function, or its derivative, applied to a table. */
#include "base/memory.h"
#include "net/activation.h"
#include "table/columns.h"
#include "table/stream.h"
#include "text/writer.h"

#include <stdlib.h>

enum { PART_VALUES = 8192 };

static const char *columns, *weight_list;
static double steepness = 1, threshold, slope = NAN;
static bool derivative, append, list, line_buffered;

static struct table_config input;
static struct writer_config output = {.digits = STREAM_DIGITS};

static const struct option options[] = {
    {"columns", 'c', "COLS", "the fields to change (default: all)", .text = &columns},
    {"steepness", 0, "L", "give f(Lx)", .real = &steepness, .max = INFINITY, .above = true},
    {"threshold", 0, "T", "subtract T first", .real = &threshold},
    {"weights", 0, "W1,W2,...", "be one neuron: sum the fields, so weighted", .text = &weight_list},
    {"slope", 0, "S", "the slope of leaky-relu left of 0 (default 0.01)", .real = &slope},
    {"derivative", 0, NULL, "give the derivative", .flag = &derivative},
    {"append", 0, NULL, "keep the row, and add the results after it", .flag = &append},
    {"list", 0, NULL, "list the functions", .flag = &list},
    {"line-buffered", 0, NULL, "answer each line at once", .flag = &line_buffered},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-act",
        .operands = "FUNCTION [FILE]...",
        .purpose = "Apply an activation function to the numbers of a table.",
        .example = "seq -5 0.1 5 | nn-act --append sigmoid",
        .groups = {{"Options", options}, table_options(&input), writer_options(&output)},
    };
    return options_parse(&command, argc, argv);
}

/* A field of the output: one that is copied from the input, or a result. */
struct slot {
    bool copied;
    size_t index; /* of the column in the first layout, or of the result */
};

static const struct activation *function;
static double *weights;
static size_t weight_count, *chosen, chosen_count, *source_column;
static struct slot *slots;
static size_t slot_count;
static bool row_names, copies;
static struct stream stream;

static void list_functions(void)
{
    struct writer out = writer_open(&output, NULL);
    writer_word(&out, "function\tlow\thigh\tkind\tpolarity");
    writer_end_header(&out);
    for (const struct activation *f = activations; f->name; f++) {
        writer_word(&out, f->name);
        writer_number(&out, f->low);
        writer_number(&out, f->high);
        writer_word(&out, f->shape == SHAPE_DISCRETE ? "discrete" : "continuous");
        writer_word(&out, f->low < 0 && f->high > 0 ? "bipolar" : "unipolar");
        writer_end_row(&out);
    }
    writer_finish(&out);
}

static void read_weights(void)
{
    struct list items = options_list(weight_list);
    if (function->shape == SHAPE_ROW)
        die_usage("--weights gives one value, but %s needs a row of them", function->name);
    weights = allocate(weight_count = items.count, sizeof *weights);
    for (size_t i = 0; i < items.count; i++)
        weights[i] = options_number("weights", items.at[i]);
    options_free_list(&items);
}

/* A result takes its column's place; a neuron's takes that of its first column. */
static void plan_output(const struct table *table)
{
    size_t width = table_width(table), *result_at = allocate(width, sizeof *result_at);
    chosen = columns_many(table, "--columns", columns ? columns : "1-", &chosen_count);
    if (weights && weight_count != chosen_count)
        die_usage("--weights has %zu weight%s, but there are %zu fields", weight_count,
                  plural((double)weight_count), chosen_count);
    for (size_t i = 0; i < chosen_count; i++) {
        if (result_at[chosen[i]])
            die_usage("--columns names column %zu twice", chosen[i] + 1);
        result_at[chosen[i]] = i + 1;
    }
    size_t results = weights ? 1 : chosen_count, placed = 0;
    slots = allocate(width + results, sizeof *slots);
    for (size_t i = 0; i < width; i++) {
        if (append || !result_at[i])
            slots[slot_count++] = (struct slot){true, i};
        else if (placed++ < results)
            slots[slot_count++] = (struct slot){false, weights ? 0 : result_at[i] - 1};
    }
    for (size_t i = 0; i < results && append; i++)
        slots[slot_count++] = (struct slot){false, i};
    row_names = table->plan.layout.row_names;
    copies = row_names || slot_count > results;
    source_column = result_at;
}

/* As "sigmoid:x", or "d-sigmoid:x" for a derivative. */
static void write_new_name(const struct table *table, size_t result, struct writer *out)
{
    struct buffer prefix = {0};
    buffer_add_text(&prefix, derivative ? "d-" : "");
    buffer_add_text(&prefix, function->name);
    buffer_add_text(&prefix, weights ? "" : ":");
    writer_prefixed(out, buffer_text(&prefix), weights ? "" : table_name(table, chosen[result]));
    buffer_free(&prefix);
}

static void write_header(const struct table *table)
{
    struct writer *out = stream.out;
    if (row_names)
        writer_label(out, "");
    for (const struct slot *slot = slots; slot < slots + slot_count; slot++) {
        if (!slot->copied && (append || weights))
            write_new_name(table, slot->index, out);
        else
            writer_label(out, table_name(table, slot->copied ? slot->index : chosen[slot->index]));
    }
    writer_end_header(out);
}

static void bind(struct table *table, void *context)
{
    (void)context;
    if (table->layouts == 1) {
        plan_output(table);
        stream_reshape(&stream, chosen_count, PART_VALUES / chosen_count);
        if (table_name(table, 0))
            write_header(table);
    } else if (table_width(table) != table->first_width ||
               table->plan.layout.row_names != row_names) {
        stream_flush(&stream);
        table_die(table, NOT_FOUND, "%zu fields, but the table has %zu",
                  table_width(table) + table->plan.layout.row_names,
                  table->first_width + row_names);
    }
    for (size_t i = 0; i < table->first_width; i++)
        source_column[i] = columns_follow(table, i);
    for (size_t i = 0; i < chosen_count; i++)
        table_use(table, source_column[chosen[i]], VALUE_EXTENDED, NULL);
}

/* values[rows][chosen_count] = f(steepness * (values - threshold)), in place. A neuron first puts
 * weights . row in the row's first place, and its result stays there. */
static void compute(double *values, size_t rows)
{
    size_t count = rows * chosen_count;
    for (double *row = values; row < values + count && weights; row += chosen_count) {
        long double sum = 0; /* where it is wider, no product overflows */
        for (size_t i = 0; i < chosen_count; i++)
            sum += (long double)weights[i] * row[i];
        row[0] = (double)sum;
    }
    for (size_t i = 0; i < count; i++)
        values[i] -= function->shape == SHAPE_ROW ? 0 : threshold;
    size_t span = weights || function->shape == SHAPE_ROW ? chosen_count : count;
    for (size_t i = 0; i < count; i += span)
        activation_apply(function, steepness, derivative, values + i, weights ? 1 : span);
}

static void render(void *context, struct stream_part *part)
{
    const char *text = part->queued.text.data;
    (void)context;
    compute(part->values, part->rows);
    for (size_t row = 0; row < part->rows; row++) {
        if (row_names)
            stream_copy_text(&text, &part->out);
        for (const struct slot *slot = slots; slot < slots + slot_count; slot++) {
            if (slot->copied)
                stream_copy_text(&text, &part->out);
            else
                writer_number(&part->out, part->values[row * chosen_count + slot->index] + 0.0);
        }
        writer_end_row(&part->out);
    }
}

static void queue_field(struct field field)
{
    writer_field(stream_text(&stream), field);
    stream_end_text(&stream);
}

static void queue_copies(struct table *table)
{
    const struct field *fields = table_fields(table);
    if (row_names)
        queue_field(fields[-1]);
    for (const struct slot *slot = slots; slot < slots + slot_count; slot++)
        if (slot->copied)
            queue_field(fields[source_column[slot->index]]);
}

int main(int argc, char **argv)
{
    struct operands operands = parse_options(argc, argv);
    if (list) {
        list_functions();
        return 0;
    }
    if (!operands.count)
        die_usage("name a function; --list shows them");
    function = activation_choose("the function", operands.at[0], NULL);
    options_require(!isnan(slope), "--slope", function->function == ACT_LEAKY_RELU, "leaky-relu");
    struct activation leaky = *function;
    leaky.leak = slope;
    if (!isnan(slope))
        function = &leaky;
    if (weight_list)
        read_weights();

    struct table table = {.files = {operands.at + 1, operands.count - 1},
                          .config = input,
                          .bind = bind,
                          .tolerant = true};
    table.line_buffered = stream.at_once = line_buffered || table_is_typed(&table);
    table.hints.only_numbers = table.line_buffered;
    struct writer out = writer_open(&output, NULL);
    stream.render = render;
    stream.out = &out;
    columns_ask(&table, columns);
    table_open(&table);
    for (const double *row; (row = table_next(&table)) && !table.problem;) {
        double *values = stream_values(&stream);
        for (size_t i = 0; i < chosen_count; i++)
            values[i] = row[i];
        if (copies)
            queue_copies(&table);
        stream_end_row(&stream);
    }
    stream_flush(&stream);
    if (table.problem)
        die("%s", table.problem);
    writer_close(&out);
    table_close(&table);
}
