#include "eval/require.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* A figure this close to its bound, for its size, differs from it only by rounding. */
#define ROUNDING 1e-14

enum end { VALUE, LOW, HIGH };

struct condition {
    const char *text, *name; /* as given, and what stands before the operator */
    const struct measure *measure;
    enum end end;
    bool greater, or_equal;
    double bound;
    size_t place; /* in the selection */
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

static void find_measure(struct condition *condition, const struct evaluator *evaluator)
{
    const char *name = condition->name, *dot = strrchr(name, '.');
    condition->end = !dot                    ? VALUE
                     : !strcmp(dot, ".low")  ? LOW
                     : !strcmp(dot, ".high") ? HIGH
                                             : VALUE;
    char *stem =
        duplicate_text(name, condition->end == VALUE ? strlen(name) : (size_t)(dot - name));
    condition->measure = selection_find(evaluator->measures, "--require", stem);
    if (condition->measure->kind == POSITIVE_CLASS)
        die_usage("--require: %s is a label, not a number", stem);
    if (condition->end != VALUE &&
        (condition->measure->kind > PROPORTION || !evaluator->population))
        die_usage("--require: %s has no interval", stem);
    free(stem);
}

static struct condition parse(const char *text, const struct evaluator *evaluator)
{
    const char *sign = strpbrk(text, "<>");
    if (!sign)
        die_usage("--require takes NAME, one of >= > <= <, and a number, all in quotes for the "
                  "shell; not \"%s\"",
                  text);
    struct condition condition = {.text = text,
                                  .name = trimmed(text, (size_t)(sign - text)),
                                  .greater = *sign == '>',
                                  .or_equal = sign[1] == '='};
    const char *rest = sign + 1 + condition.or_equal;
    char *bound = trimmed(rest, strlen(rest));
    find_measure(&condition, evaluator);
    condition.bound = options_number("require", bound);
    free(bound);
    return condition;
}

struct requirements require_parse(const struct list *texts, const struct evaluator *evaluator)
{
    struct requirements requirements = {.at = allocate(texts->count, sizeof *requirements.at),
                                        .count = texts->count};
    for (size_t i = 0; i < texts->count; i++) {
        requirements.at[i] = parse(texts->at[i], evaluator);
        requirements.needs |= requirements.at[i].measure->needs;
        requirements.intervals |= requirements.at[i].end != VALUE;
    }
    return requirements;
}

void require_select(struct requirements *requirements, struct selection *selection)
{
    for (size_t i = 0; i < requirements->count; i++) {
        struct condition *condition = &requirements->at[i];
        condition->place =
            selection_include(selection, condition->measure, condition->end != VALUE);
    }
}

/* `size` is that of the figures from which this one was computed. */
static bool holds(const struct condition *condition, double figure, double size)
{
    if (isfinite(figure) && fabs(figure - condition->bound) <= ROUNDING * fmax(size, fabs(figure)))
        return condition->or_equal;
    return condition->greater ? figure > condition->bound : figure < condition->bound;
}

/* With 6 digits, or as many as tell the figure from its bound. */
static void add_failure(struct requirements *requirements, const struct condition *condition,
                        double figure, const struct result *result)
{
    char text[MESSAGE_SIZE];
    struct buffer shown = {0};
    format_number(&shown, figure, fabs(figure - condition->bound) < 1e-5 * fabs(figure) ? 15 : 6);
    snprintf(text, sizeof text, "%.200s%s--require '%.200s' fails: %s%.200s is %s",
             result->group ? result->group : "", result->group ? ": " : "", condition->text,
             result->predictions->rival ? "for the difference, " : "", condition->name,
             buffer_text(&shown));
    options_add_to_list(&requirements->failures, duplicate_text(text, strlen(text)));
    buffer_free(&shown);
}

void require_check(struct requirements *requirements, const struct estimate *estimates,
                   const struct result *result)
{
    for (size_t i = 0; i < requirements->count; i++) {
        const struct condition *condition = &requirements->at[i];
        const struct estimate *estimate = &estimates[condition->place];
        double figures[] = {estimate->value - estimate->other, estimate->interval.low,
                            estimate->interval.high};
        if (!holds(condition, figures[condition->end], fabs(estimate->other)))
            add_failure(requirements, condition, figures[condition->end], result);
    }
}

int require_conclude(struct requirements *requirements)
{
    int status = requirements->failures.count ? EXIT_UNMET : EXIT_SUCCESS;
    for (size_t i = 0; i < requirements->failures.count; i++)
        warning("%s", requirements->failures.at[i]);
    options_free_list(&requirements->failures);
    return status;
}
