#include "model/prediction_table.h"

#include "base/memory.h"
#include "text/number.h"

#include <stdio.h>

enum { TAIL_DIGITS = 6 };

struct prediction_table prediction_table_of(const struct model *model, enum detail detail)
{
    return (struct prediction_table){
        .labels = schema_target(&model->schema)->labels,
        .detail = detail,
        .width = predictor_width(model, detail),
        .classes = model->member.head.classes.ids,
        .probabilities = head_gives_probabilities(&model->member.head),
    };
}

void prediction_write_name(const struct prediction_table *table, size_t column, struct writer *out)
{
    char name[32];
    if (column == 0) {
        writer_word(out, "prediction");
    } else if (table->detail == DETAIL_SCORES) {
        writer_prefixed(out, table->probabilities ? "p:" : "score:",
                        labels_text(table->labels, table->classes[column - 1]));
    } else {
        snprintf(name, sizeof name, "%s:%zu", table->detail == DETAIL_OUTPUTS ? "out" : "net",
                 column);
        writer_word(out, name);
    }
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
    else if (column > 0 && table->detail == DETAIL_SCORES)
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
