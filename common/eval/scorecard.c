/* Chooses the measures of the summary. Writes them as a table, or under --get on one line. */
#include "eval/scorecard.h"

#include "base/memory.h"

#include <stdio.h>
#include <strings.h>

static const char *const end_names[] = {[END_NONE] = "", [END_LOW] = ".low", [END_HIGH] = ".high"};

/* Where to find a measure that another command, or another mode, computes. */
static void refuse_foreign(const char *option, const char *name)
{
    static const char *const homes[][2] = {
        {" accuracy precision recall f1 macro_f1 kappa mcc ", "nn-prf"},
        {" micro_f1 samples_f1 subset_accuracy hamming_loss ", "nn-prf --multi-label"},
        {" auc average_precision log_loss brier ", "nn-roc"},
        {" mse rmse mae r2 mape ", "nn-regress"},
        {" rand adjusted_rand nmi ami purity ", "nn-cluster, without --silhouette"},
        {" silhouette calinski_harabasz davies_bouldin ", "nn-cluster --silhouette"},
    };
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    for (size_t i = 0; i < COUNT(homes); i++)
        if (strstr(homes[i][0], word) && strcmp(homes[i][1], message_program) != 0)
            die_usage("%s: there is no measure \"%s\" here; use %s", option, name, homes[i][1]);
}

const struct measure *scorecard_find(const struct scorecard *card, const char *option,
                                     const char *name, enum interval_end *end)
{
    struct buffer known = {0};
    bool mean = card->config->mean;
    for (const struct measure *measure = card->evaluator->measures; measure->name; measure++) {
        size_t length = strlen(measure->name);
        buffer_add_item(&known, measure->name);
        for (*end = END_NONE; *end <= END_HIGH; ++*end) {
            if (strncasecmp(name, measure->name, length) != 0 ||
                strcasecmp(name + length, end_names[*end]) != 0)
                continue;
            if (mean && measure->kind == POSITIVE_CLASS)
                die_usage("%s: %s is a label, which has no mean", option, measure->name);
            if (*end && !mean && (measure->kind != FIGURE || !card->evaluator->population))
                die_usage("%s: %s has no interval", option, measure->name);
            buffer_free(&known);
            return measure;
        }
    }
    refuse_foreign(option, name);
    die_usage("%s: there is no measure \"%s\"; there are: %s", option, name, buffer_text(&known));
}

static void append(struct scorecard *card, struct estimate estimate)
{
    card->estimates = grow(card->estimates, card->count, sizeof *card->estimates);
    card->estimates[card->count++] = estimate;
    card->needs |= estimate.measure->needs;
}

struct scorecard scorecard_start(const struct evaluator *evaluator,
                                 const struct eval_config *config)
{
    bool intervals = config->ci || config->versus;
    struct scorecard card = {.evaluator = evaluator, .config = config, .resampled = intervals};
    struct list names = config->get ? options_list(config->get) : (struct list){0};
    for (size_t i = 0; i < names.count; i++) {
        enum interval_end end;
        const struct measure *measure = scorecard_find(&card, "--get", names.at[i], &end);
        append(&card, (struct estimate){measure, end, intervals || end});
        card.resampled |= end != END_NONE;
    }
    options_free_list(&names);
    require_parse(&card);
    card.shown = card.count;
    card.wanted = card.needs;
    card.resampled &= !config->mean;
    return card;
}

void scorecard_choose(struct scorecard *card, unsigned offered)
{
    const struct eval_config *config = card->config;
    if (!config->get && !card->evaluator->write_rows) {
        card->count = 0;
        card->needs = card->wanted;
        for (const struct measure *measure = card->evaluator->measures; measure->name; measure++)
            if (!(measure->needs & ~offered) && !(config->mean && measure->kind == POSITIVE_CLASS))
                append(card, (struct estimate){measure, END_NONE, config->ci || config->versus});
        card->shown = card->count;
    }
    require_include(card);
}

size_t scorecard_include(struct scorecard *card, const struct measure *measure, bool interval)
{
    size_t place = 0;
    while (place < card->count && card->estimates[place].measure != measure)
        place++;
    if (place == card->count)
        append(card, (struct estimate){measure});
    card->estimates[place].needs_interval |= interval;
    return place;
}

/* The columns that follow a value. Under --get, their names start with the measure's. */
static void write_further_names(const struct eval_config *config, const char *measure,
                                struct writer *out)
{
    bool versus = config->versus, interval = config->ci || versus;
    const char *names[] = {"sd", "other", "difference", "low", "high", "p"};
    bool shown[] = {config->mean, versus, versus, interval, interval, versus};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (!shown[i])
            continue;
        buffer_add_text(&out->text, measure);
        buffer_add_text(&out->text, *measure ? "." : "");
        writer_word(out, names[i]);
    }
}

void scorecard_write_names(const struct scorecard *card, struct writer *out)
{
    if (!card->config->get) {
        writer_word(out, "measure\tvalue");
        write_further_names(card->config, "", out);
        return;
    }
    for (size_t i = 0; i < card->shown; i++) {
        const struct estimate *estimate = &card->estimates[i];
        buffer_add_text(&out->text, estimate->measure->name);
        writer_word(out, end_names[estimate->end]);
        if (!estimate->end)
            write_further_names(card->config, estimate->measure->name, out);
    }
}

/* `owner` is the evaluation that the value comes from, or NULL for a difference. */
static void write_value(struct writer *out, const struct measure *measure, double value,
                        const struct evaluation *owner)
{
    if (measure->kind == POSITIVE_CLASS && owner)
        writer_label(out, classes_name(&owner->classes, owner->classes.positive));
    else if (measure->kind == COUNT && (!owner || !owner->config->mean || value == floor(value)))
        writer_count(out, value);
    else if (measure->kind == THRESHOLD && owner)
        writer_exact(out, value);
    else
        writer_number(out, value);
}

static void write_estimate(struct writer *out, const struct estimate *estimate,
                           const struct evaluation *evaluation)
{
    if (estimate->end) {
        writer_number(out,
                      estimate->end == END_LOW ? estimate->interval.low : estimate->interval.high);
        return;
    }
    write_value(out, estimate->measure, estimate->value, evaluation);
    if (evaluation->config->mean)
        writer_number(out, sample_stats_sd(&estimate->values));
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

void scorecard_write_rows(const struct scorecard *card, const struct result *result,
                          struct writer *out)
{
    bool one_line = card->config->get;
    for (size_t i = 0; i < card->shown; i++) {
        if (i == 0 || !one_line)
            result_start_row(result, out);
        if (!one_line)
            writer_word(out, card->estimates[i].measure->name);
        write_estimate(out, &card->estimates[i], result->evaluation);
        if (i + 1 == card->shown || !one_line)
            writer_end_row(out);
    }
}
