/* nn-act: activation functions, or their derivatives, applied to a table. */
#include "base/memory.h"
#include "net/activation.h"
#include "table/columns.h"
#include "table/stream.h"
#include "text/number.h"
#include "text/writer.h"

#include <stdlib.h>
#include <unistd.h>

enum { PART_VALUES = 8192 };

static const char *columns, *weight_list;
static double slope = NAN, threshold, steepness = 1;
static bool derivative, append, list, line_buffered;
static struct table_config input;
static struct writer_config output = {.digits = STREAM_DIGITS};

static const struct option row_options[] = {
    {"columns", 'c', "COLS", "the columns to change (default: all)", .text = &columns,
     .list = true},
    {"append", 0, NULL, "keep each row, and add the results after it", .flag = &append},
    {"line-buffered", 0, NULL, "answer each line at once", .flag = &line_buffered},
    {0},
};

static const struct option function_options[] = {
    {"list", 0, NULL, "list the functions", .flag = &list},
    {"derivative", 0, NULL, "print the derivative of the function", .flag = &derivative},
    {"weights", 0, "W1,W2,...", "act as one neuron with these weights", .text = &weight_list,
     .list = true},
    {"threshold", 0, "T", "subtract T before applying the function", .real = &threshold},
    {"steepness", 0, "L", "use f(Lx) in place of f(x)", .real = &steepness, .max = INFINITY,
     .above = true},
    {"slope", 0, "S", "the slope of leaky-relu below 0 (default 0.01)", .real = &slope},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-act",
        .operands = "FUNCTION[,FUNCTION]... [FILE]...",
        .purpose = "Apply an activation function to the numbers of a table.",
        .example = "seq -2 2 | nn-act --append sigmoid,tanh,relu",
        .main_options = {"list", "columns", "append", "derivative", "steepness", "weights",
                         "threshold", "digits"},
        .groups = {{"Rows and columns", row_options},
                   {"The function", function_options},
                   table_options(&input),
                   writer_options(&output)},
    };
    return options_parse(&command, argc, argv);
}

/* A field of the output: one that is copied from the input, or a result. */
struct slot {
    bool copied;
    size_t index; /* of the column in the first layout, or of the result among a row's values */
};

static struct activation *functions;
static double *weights; /* NULL takes each input by itself */
static size_t function_count, weight_count, inputs;
static size_t *chosen;        /* [inputs] */
static size_t *source_column; /* where each column of the first layout is now */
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
    writer_close(&out);
}

static void read_functions(const char *text)
{
    struct list names = options_list(text);
    functions = allocate(function_count = names.count, sizeof *functions);
    bool any_leaky = false;
    for (size_t i = 0; i < names.count; i++) {
        functions[i] = *activation_choose("the function", names.at[i], NULL);
        if (weight_list && functions[i].shape == SHAPE_ROW)
            die_usage("--weights gives one value, but %s needs a row of them", names.at[i]);
        if (functions[i].function == ACT_LEAKY_RELU && !isnan(slope)) {
            functions[i].leak = slope;
            any_leaky = true;
        }
    }
    options_require(!isnan(slope), "--slope", any_leaky, "leaky-relu");
    options_require(names.count > 1, "a list of functions", append, "--append");
    options_free_list(&names);
}

static void read_weights(void)
{
    struct list items = options_list(weight_list);
    weights = allocate(weight_count = items.count, sizeof *weights);
    for (size_t i = 0; i < items.count; i++)
        weights[i] = options_number("weights", items.at[i]);
    options_free_list(&items);
}

static void choose_columns(const struct table *table)
{
    chosen = columns_many(table, "--columns", columns ? columns : "1-", &inputs);
    if (weights && weight_count != inputs)
        die_usage("--weights has %zu weight%s, but there are %zu fields", weight_count,
                  plural((double)weight_count), inputs);
    for (size_t i = 0; i < function_count && inputs == 1; i++)
        if (functions[i].shape == SHAPE_ROW)
            warning("%s works across a row, so one column gives a constant; put the values on one "
                    "line, as with paste -s",
                    functions[i].name);
}

/* A result takes its column's place; a neuron's takes that of its first column. */
static void plan_output(const struct table *table)
{
    size_t width = table_width(table), *result_at = allocate(width, sizeof *result_at);
    for (size_t i = 0; i < inputs; i++) {
        if (result_at[chosen[i]])
            die_usage("--columns names column %zu twice", chosen[i] + 1);
        result_at[chosen[i]] = i + 1;
    }
    size_t results = weights ? 1 : inputs, placed = 0;
    slots = allocate(width + function_count * results, sizeof *slots);
    for (size_t i = 0; i < width; i++) {
        if (append || !result_at[i])
            slots[slot_count++] = (struct slot){true, i};
        else if (placed++ < results)
            slots[slot_count++] = (struct slot){false, weights ? 0 : result_at[i] - 1};
    }
    for (size_t i = 0; i < function_count * results && append; i++)
        slots[slot_count++] = (struct slot){false, i / results * inputs + i % results};
    row_names = table_layout(table)->row_names;
    copies = row_names || append || slot_count > results;
    source_column = allocate(width, sizeof *source_column);
    free(result_at);
}

/* As "sigmoid:x", or "d-sigmoid:x" for a derivative. */
static void write_new_name(const struct table *table, size_t result, struct writer *out)
{
    struct buffer name = {0};
    size_t column = chosen[result % inputs];
    buffer_add_text(&name, derivative ? "d-" : "");
    buffer_add_text(&name, functions[result / inputs].name);
    if (!weights && table_name(table, column)) {
        buffer_add_byte(&name, ':');
        buffer_add_text(&name, table_name(table, column));
    } else if (!weights) {
        buffer_add_text(&name, ":column");
        format_count(&name, (double)column + 1);
    }
    writer_label(out, buffer_text(&name));
    buffer_free(&name);
}

static void write_header(const struct table *table)
{
    struct writer *out = stream.out;
    if (row_names)
        writer_label(out, "");
    for (const struct slot *slot = slots; slot < slots + slot_count; slot++) {
        if (!slot->copied && (append || weights)) {
            write_new_name(table, slot->index, out);
        } else {
            size_t column = slot->copied ? slot->index : chosen[slot->index];
            writer_column_name(out, table_name(table, column), column);
        }
    }
    if (table_name(table, 0))
        writer_end_header(out);
    else
        writer_end_hidden_header(out);
}

static void bind(struct table *table, void *context)
{
    (void)context;
    if (table_layout_number(table) == 1) {
        choose_columns(table);
        plan_output(table);
        size_t width = function_count * inputs;
        stream_reshape(&stream, width, PART_VALUES / width);
        write_header(table);
    } else if (table_width(table) != table_first_width(table) ||
               table_layout(table)->row_names != row_names) {
        table_die(table, NOT_FOUND, "%zu fields, but the table has %zu",
                  table_width(table) + table_layout(table)->row_names,
                  table_first_width(table) + row_names);
    }
    for (size_t i = 0; i < table_first_width(table); i++)
        source_column[i] = columns_follow(table, i);
    for (size_t i = 0; i < inputs; i++)
        table_use(table, source_column[chosen[i]], VALUE_EXTENDED, NULL);
}

/* x = f(steepness * (x - threshold)). A function of the whole row is the same for any threshold,
 * and keeps more digits without it. */
static void apply_function(const struct activation *function, double *x, size_t count)
{
    for (size_t i = 0; threshold != 0 && function->shape != SHAPE_ROW && i < count; i++)
        x[i] -= threshold;
    activation_apply(function, steepness, derivative, x, count);
}

/* row[function_count][inputs] starts with the inputs, and gets each function's results. With
 * weights there is one result for each function, in the first of its places. */
static void apply_to_row(double *row)
{
    size_t count = weights ? 1 : inputs;
    if (weights) {
        long double sum = 0; /* where it is wider, no product overflows */
        for (size_t i = 0; i < inputs; i++)
            sum += (long double)weights[i] * row[i];
        row[0] = (double)sum;
    }
    for (size_t i = 1; i < function_count; i++)
        memcpy(row + i * inputs, row, count * sizeof *row);
    for (size_t i = 0; i < function_count; i++)
        apply_function(&functions[i], row + i * inputs, count);
}

static void render(void *context, struct stream_part *part)
{
    const char *text = part->queued.text.data;
    (void)context;
    if (function_count == 1 && !weights && functions->shape != SHAPE_ROW)
        apply_function(functions, part->values, part->rows * inputs);
    else
        for (size_t row = 0; row < part->rows; row++)
            apply_to_row(part->values + row * stream.width);
    for (size_t row = 0; row < part->rows; row++) {
        if (row_names)
            stream_copy_text(&text, &part->out);
        for (const struct slot *slot = slots; slot < slots + slot_count; slot++) {
            if (slot->copied)
                stream_copy_text(&text, &part->out);
            else
                writer_number(&part->out, part->values[row * stream.width + slot->index] + 0.0);
        }
        writer_end_row(&part->out);
    }
}

static void queue_field(struct table *table, size_t column)
{
    table_copy_field(table, column, stream_text(&stream));
    stream_end_text(&stream);
}

static void queue_copies(struct table *table)
{
    table_fields(table); /* the row is split once, for all of its copies */
    if (row_names)
        queue_field(table, NOT_FOUND);
    for (const struct slot *slot = slots; slot < slots + slot_count; slot++)
        if (slot->copied)
            queue_field(table, source_column[slot->index]);
}

static void answer_rows(struct table *table)
{
    for (const double *row; (row = table_next(table)) && !table_problem(table);) {
        double *values = stream_values(&stream);
        for (size_t i = 0; i < inputs; i++)
            values[i] = row[i];
        if (copies)
            queue_copies(table);
        stream_end_row(&stream);
    }
    stream_flush(&stream);
    if (table_problem(table))
        die("%s", table_problem(table));
}

static void refuse_number(const char *function, const char *operand)
{
    double number;
    if (number_parse(operand, strlen(operand), false, &number) && access(operand, F_OK) != 0)
        (*operand == '-' ? die_usage : die)(
            "%s is not a file; give numbers on stdin, as in: echo %s | nn-act %s", operand, operand,
            function);
}

int main(int argc, char **argv)
{
    message_program = "nn-act";
    if (argc > 2 && *argv[1] != '-') /* a negative number would be taken for an option */
        refuse_number(argv[1], argv[2]);
    struct operands operands = parse_options(argc, argv);
    if (list) {
        list_functions();
        return 0;
    }
    if (!operands.count)
        die_usage("name a function; --list shows them");
    read_functions(operands.at[0]);
    if (operands.count > 1)
        refuse_number(operands.at[0], operands.at[1]);
    if (weight_list)
        read_weights();

    struct table table = {.files = {operands.at + 1, operands.count - 1},
                          .config = input,
                          .bind = bind,
                          .tolerant = true};
    table.line_buffered = stream.at_once = line_buffered || table_is_typed(&table);
    table.hints.only_numbers = table.line_buffered;
    table.hints.row_for_row = true;
    struct writer out = writer_open(&output, NULL);
    stream.render = render;
    stream.out = &out;
    columns_ask(&table, columns);
    table_open(&table);
    answer_rows(&table);
    writer_close(&out);
    table_close(&table);
}
