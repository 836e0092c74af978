#include "eval/scorecard.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* A figure this close to its bound, for its size, differs from it only by rounding. */
#define ROUNDING 1e-14

enum { EXIT_FAILED_CONDITION = 3, MAX_FAILURES_SHOWN = 10 };

struct condition {
    const char *text;
    char name[64]; /* what stands before the operator */
    struct figure figure;
    bool greater, or_equal;
    double bound;
};

static const char *const end_names[] = {[END_NONE] = "", [END_LOW] = ".low", [END_HIGH] = ".high"};

/* Where to find a measure that another command, or another mode, computes. */
static void refuse_foreign(const char *option, const char *name)
{
    static const char *const homes[][2] = {
        {" accuracy precision recall f1 macro_f1 kappa mcc ", "nn-prf"},
        {" micro_f1 samples_f1 subset_accuracy hamming_loss ", "nn-prf --multi-label"},
        {" auc average_precision log_loss brier ", "nn-roc"},
        {" mse rmse mae r2 mape wape pinball ", "nn-regress"},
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

/* Takes a name from the user. `option` is for the message if no measure has it. */
static struct figure name_figure(struct scorecard *card, const char *option, const char *name)
{
    struct figure figure = find(card, option, name);
    const struct measure *measure = figure.estimate->measure;
    bool mean = card->config->mean;
    if (mean && measure->type == POSITIVE_CLASS)
        die_usage("%s: %s is a label, which has no mean", option, measure->name);
    if (figure.end && !mean && (measure->type != FIGURE || !card->evaluator->population))
        die_usage("%s: %s has no interval", option, measure->name);
    figure.estimate->named = true;
    figure.estimate->needs_interval |= figure.end != END_NONE;
    card->resampled |= figure.end && !mean;
    card->wanted |= measure->needs;
    return figure;
}

static struct condition parse_condition(struct scorecard *card, const char *text)
{
    struct condition condition = {.text = text};
    char sign[3], bound[128], more;
    if (sscanf(text, " %63[^<> \t] %2[<>=] %127s %c", condition.name, sign, bound, &more) != 3 ||
        *sign == '=' || (sign[1] && sign[1] != '='))
        die_usage("--require takes a condition such as 'NAME>=0.9', in quotes for the shell; not "
                  "\"%s\"",
                  text);
    condition.greater = *sign == '>';
    condition.or_equal = sign[1] == '=';
    condition.figure = name_figure(card, "--require", condition.name);
    if (condition.figure.estimate->measure->type == POSITIVE_CLASS)
        die_usage("--require: %s is a label, not a number", condition.name);
    condition.bound = options_number("require", bound);
    return condition;
}

struct scorecard scorecard_start(const struct evaluator *evaluator,
                                 const struct eval_config *config)
{
    bool intervals = (config->ci || config->versus) && !config->mean;
    struct scorecard card = {.evaluator = evaluator, .config = config, .resampled = intervals};
    card.estimates = allocate(1, sizeof *card.estimates);
    for (const struct measure *measure = evaluator->measures; measure && measure->name; measure++) {
        card.estimates = grow(card.estimates, card.count, sizeof *card.estimates);
        card.estimates[card.count++] = (struct estimate){measure, .needs_interval = intervals};
    }
    struct list names = config->get ? options_list(config->get) : (struct list){0};
    card.shown = allocate(MAX(names.count, card.count), sizeof *card.shown);
    for (; card.shown_count < names.count; card.shown_count++)
        card.shown[card.shown_count] = name_figure(&card, "--get", names.at[card.shown_count]);
    options_free_list(&names);
    card.conditions = allocate(config->require.count, sizeof *card.conditions);
    for (size_t i = 0; i < config->require.count; i++)
        card.conditions[i] = parse_condition(&card, config->require.at[i]);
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
                     !(card->config->mean && each->measure->type == POSITIVE_CLASS);
        if (shown)
            card->shown[card->shown_count++] = (struct figure){each};
        each->used = shown || each->named;
        needs |= each->used ? each->measure->needs : 0;
    }
    return needs;
}

bool scorecard_differs(const struct scorecard *card, const void *analysis)
{
    for (const struct estimate *each = card->estimates; each < card->estimates + card->count;
         each++)
        if (each->used && !isnan(each->value) &&
            each->value != analysis_field(analysis, each->measure->field))
            return true;
    return false;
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
    if (measure->type == POSITIVE_CLASS && owner)
        writer_label(out, classes_name(&owner->classes, owner->classes.positive));
    else if (measure->type == COUNT && (!owner || !owner->config->mean || value == floor(value)))
        writer_count(out, value);
    else if (measure->type == THRESHOLD && owner)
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
            groups_start_row(result, out);
        if (!one_line)
            writer_word(out, card->shown[i].estimate->measure->name);
        write_figure(out, card->shown[i], result->evaluation);
        if (i + 1 == card->shown_count || !one_line)
            writer_end_row(out);
    }
}

/* `size` is that of the figures from which this one was computed. */
static bool holds(const struct condition *condition, double figure, double size)
{
    if (isfinite(figure) && fabs(figure - condition->bound) <= ROUNDING * fmax(size, fabs(figure)))
        return condition->or_equal;
    return condition->greater ? figure > condition->bound : figure < condition->bound;
}

/* Shows 6 digits, or as many as tell the figure from its bound. */
static void warn_of_failure(const struct condition *condition, double figure,
                            const struct result *result)
{
    char *group = groups_prefix(result->groups, result->group);
    struct buffer shown = {0};
    format_number(&shown, figure, fabs(figure - condition->bound) < 1e-5 * fabs(figure) ? 15 : 6);
    warning("%.200s--require '%.200s' fails: %s%.200s is %s", group, condition->text,
            result->evaluation->rival ? "for the difference, " : "", condition->name,
            buffer_text(&shown));
    buffer_free(&shown);
    free(group);
}

void scorecard_check(struct scorecard *card, const struct result *result)
{
    for (size_t i = 0; i < card->config->require.count; i++) {
        const struct condition *condition = &card->conditions[i];
        const struct estimate *estimate = condition->figure.estimate;
        double figures[] = {[END_NONE] = estimate->value - estimate->other,
                            [END_LOW] = estimate->interval.low,
                            [END_HIGH] = estimate->interval.high};
        if (!holds(condition, figures[condition->figure.end], fabs(estimate->other)) &&
            card->failures++ < MAX_FAILURES_SHOWN)
            warn_of_failure(condition, figures[condition->figure.end], result);
    }
}

int scorecard_status(const struct scorecard *card)
{
    if (card->failures > MAX_FAILURES_SHOWN)
        warning("--require fails %zu more times", card->failures - MAX_FAILURES_SHOWN);
    return card->failures ? EXIT_FAILED_CONDITION : EXIT_SUCCESS;
}
