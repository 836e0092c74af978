/* The conditions of --require. */
#include "eval/scorecard.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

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

static struct condition parse(struct scorecard *card, const char *text)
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
    condition.figure = scorecard_name(card, "--require", condition.name);
    if (condition.figure.estimate->measure->kind == POSITIVE_CLASS)
        die_usage("--require: %s is a label, not a number", condition.name);
    condition.bound = options_number("require", bound);
    return condition;
}

void require_parse(struct scorecard *card)
{
    const struct list *texts = &card->config->require;
    card->conditions = allocate(texts->count, sizeof *card->conditions);
    for (size_t i = 0; i < texts->count; i++)
        card->conditions[i] = parse(card, texts->at[i]);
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

void require_check(struct scorecard *card, const struct result *result)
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

int require_conclude(const struct scorecard *card)
{
    if (card->failures > MAX_FAILURES_SHOWN)
        warning("--require fails %zu more times", card->failures - MAX_FAILURES_SHOWN);
    return card->failures ? EXIT_FAILED_CONDITION : EXIT_SUCCESS;
}
