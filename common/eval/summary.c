/* Chooses the measures of the summary. Writes them as a table, or under --get on one line. */
#include "eval/summary.h"

#include "base/memory.h"

static const char *const end_names[] = {[END_NONE] = "", [END_LOW] = ".low", [END_HIGH] = ".high"};

const struct measure *summary_find(const struct summary *summary, const char *option,
                                   const char *name, enum interval_end *end)
{
    struct buffer known = {0};
    for (const struct measure *measure = summary->evaluator->measures; measure->name; measure++) {
        size_t length = strlen(measure->name);
        buffer_add_item(&known, measure->name);
        for (*end = END_NONE; *end <= END_HIGH; ++*end) {
            if (strncmp(name, measure->name, length) != 0 ||
                strcmp(name + length, end_names[*end]) != 0)
                continue;
            if (*end && (measure->kind != FIGURE || !summary->evaluator->population))
                die_usage("%s: %s has no interval", option, measure->name);
            buffer_free(&known);
            return measure;
        }
    }
    die_usage("%s: there is no measure \"%s\"; there are: %s", option, name, buffer_text(&known));
}

static void append(struct summary *summary, const struct measure *measure, bool interval)
{
    summary->estimates = grow(summary->estimates, summary->count, sizeof *summary->estimates);
    summary->estimates[summary->count++] = (struct estimate){measure, interval};
    summary->needs |= measure->needs;
}

struct summary summary_start(const struct evaluator *evaluator, const struct eval_config *config)
{
    struct summary summary = {
        .evaluator = evaluator, .config = config, .intervals = config->ci || config->versus};
    struct list names = config->get ? options_list(config->get) : (struct list){0};
    for (size_t i = 0; i < names.count; i++) {
        enum interval_end end;
        append(&summary, summary_find(&summary, "--get", names.at[i], &end), summary.intervals);
        if (end)
            die_usage("--get: give --ci for the ends of an interval");
    }
    options_free_list(&names);
    require_parse(&summary);
    return summary;
}

void summary_choose(struct summary *summary, unsigned offered)
{
    const struct eval_config *config = summary->config;
    if (!config->get && !summary->evaluator->write_rows)
        for (const struct measure *measure = summary->evaluator->measures; measure->name; measure++)
            if (!(measure->needs & ~offered))
                append(summary, measure, config->ci || config->versus);
    summary->shown = summary->count;
    require_include(summary);
}

size_t summary_include(struct summary *summary, const struct measure *measure, bool interval)
{
    size_t place = 0;
    while (place < summary->count && summary->estimates[place].measure != measure)
        place++;
    if (place == summary->count)
        append(summary, measure, interval);
    summary->estimates[place].needs_interval |= interval;
    return place;
}

void summary_write_names(const struct summary *summary, struct writer *out)
{
    static const char *const versus[] = {"other", "difference", "low", "high", "p", NULL};
    static const char *const interval[] = {"low", "high", NULL}, *const none[] = {NULL};
    const struct eval_config *config = summary->config;
    const char *const *further = config->versus ? versus : config->ci ? interval : none;
    for (size_t i = 0; i < (config->get ? summary->shown : 1); i++) {
        const char *name = config->get ? summary->estimates[i].measure->name : NULL;
        writer_word(out, name ? name : "measure\tvalue");
        for (const char *const *column = further; *column; column++) {
            buffer_add_text(&out->text, name ? name : "");
            buffer_add_text(&out->text, name ? "." : "");
            writer_word(out, *column);
        }
    }
}

/* `owner` is the evaluation that the value comes from, or NULL for a difference. */
static void write_value(struct writer *out, const struct measure *measure, double value,
                        const struct evaluation *owner)
{
    if (measure->kind == POSITIVE_CLASS && owner)
        writer_label(out, classes_name(&owner->classes, owner->classes.positive));
    else if (measure->kind == COUNT)
        writer_count(out, value);
    else if (measure->kind == THRESHOLD && owner)
        writer_exact(out, value);
    else
        writer_number(out, value);
}

static void write_estimate(struct writer *out, const struct estimate *estimate,
                           const struct evaluation *evaluation)
{
    write_value(out, estimate->measure, estimate->value, evaluation);
    if (evaluation->rival) {
        write_value(out, estimate->measure, estimate->other, evaluation->rival);
        write_value(out, estimate->measure, estimate->value - estimate->other, NULL);
    }
    if (evaluation->rival || evaluation->config->ci) {
        writer_number(out, estimate->interval.low);
        writer_number(out, estimate->interval.high);
    }
    if (evaluation->rival)
        writer_number(out, estimate->interval.p);
}

void summary_write_rows(const struct summary *summary, const struct result *result,
                        struct writer *out)
{
    bool one_line = summary->config->get;
    for (size_t i = 0; i < summary->shown; i++) {
        if (i == 0 || !one_line)
            result_start_row(result, out);
        if (!one_line)
            writer_word(out, summary->estimates[i].measure->name);
        write_estimate(out, &summary->estimates[i], result->evaluation);
        if (i + 1 == summary->shown || !one_line)
            writer_end_row(out);
    }
}
