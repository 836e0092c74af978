/* The conditions of --require. */
#include "eval/scorecard.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* A figure this close to its bound, for its size, differs from it only by rounding. */
#define ROUNDING 1e-14

enum { EXIT_FAILED_CONDITION = 3, MAX_FAILURES_SHOWN = 10 };

struct condition {
    const char *text, *name; /* as given, and what stands before the operator */
    const struct measure *measure;
    enum interval_end end;
    bool greater, or_equal;
    double bound;
    size_t place; /* among the estimates */
};

/* A new string. */
static char *trimmed(const char *text, size_t length)
{
    for (; length && is_blank(*text); length--)
        text++;
    while (length && is_blank(text[length - 1]))
        length--;
    return duplicate_text(text, length);
}

static struct condition parse(const struct scorecard *card, const char *text)
{
    const char *sign = strpbrk(text, "<>");
    if (!sign)
        die_usage("--require takes a condition such as 'NAME>=0.9', in quotes for the shell; not "
                  "\"%s\"",
                  text);
    struct condition condition = {.text = text,
                                  .name = trimmed(text, (size_t)(sign - text)),
                                  .greater = *sign == '>',
                                  .or_equal = sign[1] == '='};
    const char *rest = sign + 1 + condition.or_equal;
    char *bound = trimmed(rest, strlen(rest));
    condition.measure = scorecard_find(card, "--require", condition.name, &condition.end);
    if (condition.measure->kind == POSITIVE_CLASS)
        die_usage("--require: %s is a label, not a number", condition.name);
    condition.bound = options_number("require", bound);
    free(bound);
    return condition;
}

void require_parse(struct scorecard *card)
{
    const struct list *texts = &card->config->require;
    card->conditions = allocate(texts->count, sizeof *card->conditions);
    for (size_t i = 0; i < texts->count; i++) {
        card->conditions[i] = parse(card, texts->at[i]);
        card->needs |= card->conditions[i].measure->needs;
        card->resampled |= card->conditions[i].end != END_NONE;
    }
}

void require_include(struct scorecard *card)
{
    for (size_t i = 0; i < card->config->require.count; i++) {
        struct condition *condition = &card->conditions[i];
        condition->place = scorecard_include(card, condition->measure, condition->end);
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
static void add_failure(struct scorecard *card, const struct condition *condition, double figure,
                        const struct result *result)
{
    char text[MESSAGE_SIZE], *group = groups_prefix(result->groups, result->group);
    struct buffer shown = {0};
    format_number(&shown, figure, fabs(figure - condition->bound) < 1e-5 * fabs(figure) ? 15 : 6);
    snprintf(text, sizeof text, "%.200s--require '%.200s' fails: %s%.200s is %s", group,
             condition->text, card->config->versus ? "for the difference, " : "", condition->name,
             buffer_text(&shown));
    options_add_to_list(&card->failures, duplicate_text(text, strlen(text)));
    buffer_free(&shown);
    free(group);
}

void require_check(struct scorecard *card, const struct result *result)
{
    for (size_t i = 0; i < card->config->require.count; i++) {
        const struct condition *condition = &card->conditions[i];
        const struct estimate *estimate = &card->estimates[condition->place];
        double figures[] = {[END_NONE] = estimate->value - estimate->other,
                            [END_LOW] = estimate->interval.low,
                            [END_HIGH] = estimate->interval.high};
        if (!holds(condition, figures[condition->end], fabs(estimate->other)) &&
            card->failed++ < MAX_FAILURES_SHOWN)
            add_failure(card, condition, figures[condition->end], result);
    }
}

int require_conclude(struct scorecard *card)
{
    for (size_t i = 0; i < card->failures.count; i++)
        warning("%s", card->failures.at[i]);
    if (card->failed > card->failures.count)
        warning("--require fails %zu more times", card->failed - card->failures.count);
    return card->failed ? EXIT_FAILED_CONDITION : EXIT_SUCCESS;
}
