#include "predict/prediction_table.h"

#include "base/memory.h"
#include "text/number.h"
#include "text/value.h"

#include <assert.h>

enum { TAIL_DIGITS = 6 };

/* A new array of the classes of all targets, each once. They are the first target's in its order,
 * and then the others. */
static const char **list_classes(const struct output *outputs, size_t targets, struct dict *columns)
{
    const char **classes = NULL;
    for (const struct output *output = outputs; output < outputs + targets; output++) {
        for (size_t i = 0; i < output->classes.count; i++) {
            const char *class = labels_text(output->classes.labels, output->classes.ids[i]);
            size_t count = columns->count;
            if (dict_intern(columns, class, strlen(class), 0) < count)
                continue;
            classes = grow(classes, count, sizeof *classes);
            classes[count] = class;
        }
    }
    return classes;
}

struct prediction_table prediction_table_new(const struct output *outputs, size_t targets,
                                             struct details details, size_t width)
{
    struct prediction_table table = {.outputs = outputs,
                                     .targets = targets,
                                     .details = details,
                                     .width = width,
                                     .tag_threshold = 0.5};
    struct dict columns = {0};
    if (details.shown != DETAIL_SCORES)
        return table;
    table.classes = list_classes(outputs, targets, &columns);
    table.width = predictor_first_detail(details) + columns.count;
    table.places = allocate(columns.count, targets * sizeof *table.places);
    for (size_t i = 0; i < columns.count * targets; i++) {
        const struct vocabulary *classes = &outputs[i % targets].classes;
        size_t id = dict_find(&classes->labels->dict, table.classes[i / targets],
                              strlen(table.classes[i / targets]));
        table.places[i] = vocabulary_place(classes, (double)id);
    }
    dict_free(&columns);
    return table;
}

const char *prediction_name(const struct prediction_table *table, size_t column,
                            struct buffer *name)
{
    static const char *const prefixes[] = {
        [DETAIL_OUTPUTS] = "out:", [DETAIL_LOGITS] = "net:", [DETAIL_HIDDEN] = "h:"};
    size_t first = predictor_first_detail(table->details);
    if (column < first)
        return column ? table->details.quantiles.names.at[column - 1] : "prediction";
    name->length = 0;
    if (table->details.shown == DETAIL_SCORES) {
        buffer_add_text(name, table->outputs->probabilities ? "p:" : "score:");
        buffer_add_text(name, table->classes[column - first]);
    } else {
        buffer_add_text(name, prefixes[table->details.shown]);
        format_count(name, (double)(column - first + 1));
    }
    return buffer_text(name);
}

void prediction_write_name(const struct prediction_table *table, size_t column, struct writer *out)
{
    struct buffer name = {0};
    writer_label(out, prediction_name(table, column, &name));
    buffer_free(&name);
}

/* A number that is large beside its spread gets further digits. */
void prediction_write_number(const struct output *output, double value, struct writer *out)
{
    int digits = (int)out->config->digits, needed = MIN(digits, TAIL_DIGITS + 1);
    for (double reach = 10 * output->spread;
         reach > 0 && fabs(value) >= reach && needed < FORMAT_MAX_DIGITS; needed++)
        reach *= 10;
    writer_digits(out, value, MAX(digits, needed));
}

/* A score near 1 gets further digits, so that confident rows stay ranked. */
static int score_digits(double score, int digits)
{
    int needed = MIN(digits, TAIL_DIGITS);
    for (double gap = 10 * (1 - fabs(score)); gap > 0 && gap < 1 && needed < FORMAT_MAX_DIGITS;) {
        gap *= 10;
        needed++;
    }
    return MAX(digits, needed);
}

void prediction_write_class(const struct output *output, double id, struct writer *out)
{
    assert(id != VALUE_UNSEEN);
    if (isnan(id))
        writer_word(out, "NA");
    else
        writer_label(out, labels_text(output->classes.labels, (size_t)id));
}

/* The tags whose probability reaches the threshold; or without probabilities, those of
 * the truth. */
static void write_set(const struct output *output, const double *probabilities, double threshold,
                      double truth, struct writer *out)
{
    struct buffer set = {0};
    for (size_t i = 0; i < output->classes.count; i++) {
        size_t id = output->classes.ids[i];
        if (probabilities ? probabilities[i] < threshold : !output_has(output, truth, id))
            continue;
        if (set.length)
            buffer_add_byte(&set, output->column->spelling.separator);
        buffer_add_text(&set, labels_text(output->classes.labels, id));
    }
    writer_label(out, buffer_text(&set));
    buffer_free(&set);
}

void prediction_write_truth(const struct output *output, double truth, struct writer *out)
{
    if (output->column->bags && !isnan(truth))
        write_set(output, NULL, 0, truth, out);
    else if (output->classes.count || isnan(truth))
        prediction_write_class(output, truth, out);
    else
        writer_exact(out, truth);
}

static void write_score(const struct prediction_table *table, size_t target, const double *scores,
                        size_t class, struct writer *out)
{
    size_t place = table->places[class * table->targets + target];
    if (place == NOT_FOUND)
        writer_word(out, "NA");
    else
        writer_digits(out, scores[place], score_digits(scores[place], (int)out->config->digits));
}

void prediction_write(const struct prediction_table *table, size_t target, const double *result,
                      size_t column, struct writer *out)
{
    const struct output *output = &table->outputs[target];
    size_t first = predictor_first_detail(table->details);
    if (isnan(*result) || (column < first && isnan(result[column])))
        writer_word(out, "NA");
    else if (column == 0 && output->column->bags)
        write_set(output, result + 1, table->tag_threshold, NAN, out);
    else if (column == 0 && output->classes.count)
        prediction_write_class(output, *result, out);
    else if (column < first)
        prediction_write_number(output, result[column], out);
    else if (table->details.shown == DETAIL_SCORES)
        write_score(table, target, result + first, column - first, out);
    else
        writer_number(out, result[column]);
}

void prediction_write_target_header(const struct prediction_table *table, struct writer *out)
{
    if (table->targets > 1)
        writer_word(out, "target");
}

void prediction_write_target(const struct prediction_table *table, size_t target,
                             struct writer *out)
{
    const struct column *column = table->outputs[target].column;
    if (table->targets > 1)
        writer_column_name(out, column->name, column->position);
}

double prediction_printed_score(double score, int digits)
{
    struct buffer text = {0};
    format_number(&text, score, score_digits(score, digits));
    number_parse(text.data, text.length, false, &score);
    buffer_free(&text);
    return score;
}
