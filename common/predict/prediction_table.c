#include "predict/prediction_table.h"

#include "base/memory.h"
#include "text/number.h"

enum { TAIL_DIGITS = 6 };

struct prediction_table prediction_table_of(const struct model *model, struct details details)
{
    return (struct prediction_table){
        .labels = schema_target(&model->schema)->labels,
        .details = details,
        .width = predictor_width(model, details),
        .classes = model->classes.ids,
        .probabilities = model->probabilities,
        .spread = model->groups->head.scaler.scale,
    };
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
    if (table->details.kind == DETAIL_SCORES) {
        buffer_add_text(name, table->probabilities ? "p:" : "score:");
        buffer_add_text(name, labels_text(table->labels, table->classes[column - first]));
    } else {
        buffer_add_text(name, prefixes[table->details.kind]);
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
void prediction_write_number(const struct prediction_table *table, double value, struct writer *out)
{
    int digits = (int)out->config->digits, needed = MIN(digits, TAIL_DIGITS + 1);
    for (double reach = 10 * table->spread;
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

void prediction_write_value(const struct prediction_table *table, size_t column, double value,
                            struct writer *out)
{
    if (isnan(value))
        writer_word(out, "NA");
    else if (column == 0 && table->labels)
        writer_label(out, labels_text(table->labels, (size_t)value));
    else if (column < predictor_first_detail(table->details))
        prediction_write_number(table, value, out);
    else if (table->details.kind == DETAIL_SCORES)
        writer_digits(out, value, score_digits(value, (int)out->config->digits));
    else
        writer_number(out, value);
}

void prediction_write_truth(const struct prediction_table *table, double truth, struct writer *out)
{
    if (isnan(truth) || table->labels)
        prediction_write_value(table, 0, truth, out);
    else
        writer_exact(out, truth);
}

double prediction_printed_score(double score, int digits)
{
    struct buffer text = {0};
    format_number(&text, score, score_digits(score, digits));
    number_parse(text.data, text.length, false, &score);
    buffer_free(&text);
    return score;
}
