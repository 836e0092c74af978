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

static struct figure find(const struct scorecard *card, const char *option, const char *name)
{
    for (size_t i = 0; i < card->count; i++) {
        const char *own = card->estimates[i].measure->name;
        for (enum interval_end end = END_NONE; end <= END_HIGH; end++)
            if (!strncasecmp(name, own, strlen(own)) &&
                !strcasecmp(name + strlen(own), end_names[end]))
                return (struct figure){&card->estimates[i], end};
    }
    refuse_foreign(option, name);
    struct buffer known = {0};
    for (size_t i = 0; i < card->count; i++)
        buffer_add_item(&known, card->estimates[i].measure->name);
    die_usage("%s: there is no measure \"%s\"; there are: %s", option, name, buffer_text(&known));
}

struct figure scorecard_name(struct scorecard *card, const char *option, const char *name)
{
    struct figure figure = find(card, option, name);
    const struct measure *measure = figure.estimate->measure;
    bool mean = card->config->mean;
    if (mean && measure->kind == POSITIVE_CLASS)
        die_usage("%s: %s is a label, which has no mean", option, measure->name);
    if (figure.end && !mean && (measure->kind != FIGURE || !card->evaluator->population))
        die_usage("%s: %s has no interval", option, measure->name);
    figure.estimate->named = true;
    figure.estimate->needs_interval |= figure.end != END_NONE;
    card->resampled |= figure.end && !mean;
    card->wanted |= measure->needs;
    return figure;
}

struct scorecard scorecard_start(const struct evaluator *evaluator,
                                 const struct eval_config *config)
{
    bool intervals = (config->ci || config->versus) && !config->mean;
    struct scorecard card = {.evaluator = evaluator, .config = config, .resampled = intervals};
    for (const struct measure *measure = evaluator->measures; measure && measure->name; measure++) {
        card.estimates = grow(card.estimates, card.count, sizeof *card.estimates);
        card.estimates[card.count++] = (struct estimate){measure, .needs_interval = intervals};
    }
    struct list names = config->get ? options_list(config->get) : (struct list){0};
    card.shown = allocate(MAX(names.count, card.count), sizeof *card.shown);
    for (; card.shown_count < names.count; card.shown_count++)
        card.shown[card.shown_count] = scorecard_name(&card, "--get", names.at[card.shown_count]);
    options_free_list(&names);
    require_parse(&card);
    return card;
}

unsigned scorecard_choose(struct scorecard *card, unsigned offered)
{
    bool all = !card->config->get && !card->evaluator->write_rows;
    unsigned needs = 0;
    if (all)
        card->shown_count = 0;
    for (struct estimate *each = card->estimates; each < card->estimates + card->count; each++) {
        bool shown = all && !(each->measure->needs & ~offered) &&
                     !(card->config->mean && each->measure->kind == POSITIVE_CLASS);
        if (shown)
            card->shown[card->shown_count++] = (struct figure){each};
        each->used = shown || each->named;
        needs |= each->used ? each->measure->needs : 0;
    }
    return needs;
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
    for (size_t i = 0; i < card->shown_count; i++) {
        const char *name = card->shown[i].estimate->measure->name;
        buffer_add_text(&out->text, name);
        writer_word(out, end_names[card->shown[i].end]);
        if (!card->shown[i].end)
            write_further_names(card->config, name, out);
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

static void write_figure(struct writer *out, struct figure figure,
                         const struct evaluation *evaluation)
{
    const struct estimate *estimate = figure.estimate;
    if (figure.end) {
        writer_number(out,
                      figure.end == END_LOW ? estimate->interval.low : estimate->interval.high);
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
    for (size_t i = 0; i < card->shown_count; i++) {
        if (i == 0 || !one_line)
            result_start_row(result, out);
        if (!one_line)
            writer_word(out, card->shown[i].estimate->measure->name);
        write_figure(out, card->shown[i], result->evaluation);
        if (i + 1 == card->shown_count || !one_line)
            writer_end_row(out);
    }
}
