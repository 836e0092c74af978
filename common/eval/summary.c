#include "eval/summary.h"

#include "eval/predictions.h"
#include "eval/result.h"

/* The columns that follow a value, up to a NULL. */
static const char *const *further_columns(const struct eval_config *config)
{
    static const char *const versus[] = {"other", "difference", "low", "high", "p", NULL};
    static const char *const interval[] = {"low", "high", NULL}, *const none[] = {NULL};
    return config->versus ? versus : config->ci ? interval : none;
}

void summary_write_names(const struct selection *selection, const struct eval_config *config,
                         struct writer *out)
{
    if (!config->get) {
        writer_word(out, "measure\tvalue");
        for (const char *const *column = further_columns(config); *column; column++)
            writer_word(out, *column);
        return;
    }
    for (size_t i = 0; i < selection->shown; i++) {
        const char *name = selection->at[i].measure->name;
        writer_word(out, name);
        for (const char *const *column = further_columns(config); *column; column++) {
            buffer_add_text(&out->text, name);
            buffer_add_byte(&out->text, '.');
            writer_word(out, *column);
        }
    }
}

/* `owner` is the result that the value is of, or NULL for a difference. */
static void write_value(struct writer *out, const struct measure *measure, double value,
                        const struct result *owner)
{
    if (measure->kind == POSITIVE_CLASS && owner)
        writer_label(out, predictions_class(owner->predictions, owner->predictions->positive));
    else if (measure->kind == COUNT)
        writer_count(out, value);
    else if (measure->kind == THRESHOLD && owner)
        writer_exact(out, value);
    else
        writer_number(out, value);
}

static void write_estimate(struct writer *out, const struct estimate *estimate,
                           const struct result *result, const struct result *other)
{
    write_value(out, estimate->measure, estimate->value, result);
    if (other) {
        write_value(out, estimate->measure, estimate->other, other);
        write_value(out, estimate->measure, estimate->value - estimate->other, NULL);
    }
    if (other || result->predictions->config->ci) {
        writer_number(out, estimate->interval.low);
        writer_number(out, estimate->interval.high);
    }
    if (other)
        writer_number(out, estimate->interval.p);
}

void summary_write_rows(const struct estimate *estimates, size_t count, const struct result *result,
                        const struct result *other, struct writer *out)
{
    bool one_line = result->predictions->config->get;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !one_line)
            result_start_row(result, out);
        if (!one_line)
            writer_word(out, estimates[i].measure->name);
        write_estimate(out, &estimates[i], result, other);
        if (i + 1 == count || !one_line)
            writer_end_row(out);
    }
}
