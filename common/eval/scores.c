#include "eval/scores.h"

#include "base/memory.h"
#include "eval/config.h"
#include "eval/predictions.h"
#include "eval/roles.h"
#include "table/columns.h"

#include <stdlib.h>
#include <strings.h>

/* What follows the prefix in the column's name, or NULL. */
static const char *after(const struct table *table, size_t column, const char *prefix)
{
    const char *name = table_name(table, column);
    return name && !strncasecmp(name, prefix, strlen(prefix)) ? name + strlen(prefix) : NULL;
}

static const char *class_of(const struct table *table, size_t column)
{
    return after(table, column, "p:") ? after(table, column, "p:") : after(table, column, "score:");
}

/* A new array of the columns. */
static size_t *find_columns(const struct predictions *predictions, size_t *count, bool *assumed)
{
    const struct table *table = &predictions->table;
    const char *spec =
        predictions->config->score ? predictions->config->score : predictions->config->prediction;
    if (spec)
        return columns_many(table, "--score", spec, count);
    size_t *columns = allocate(table_width(table), sizeof *columns);
    *count = 0;
    for (size_t i = 0; i < table_width(table); i++)
        if (class_of(table, i))
            columns[(*count)++] = i;
    *assumed = !*count;
    if (!*assumed)
        return columns;
    columns[(*count)++] = roles_second_column(predictions, "score");
    if (columns[0] == columns_named(table, "prediction"))
        table_die(table, NOT_FOUND,
                  "there are predictions, but no p: or score: columns; name the scores with "
                  "--score, or evaluate labels with nn-prf");
    return columns;
}

size_t scores_series_of(const struct scores *scores, size_t label)
{
    for (size_t i = 0; i < scores->series; i++)
        if (scores->labels[i] == label)
            return i;
    return NOT_FOUND;
}

static size_t add_series(struct scores *scores, size_t label)
{
    scores->labels = grow(scores->labels, scores->series, sizeof *scores->labels);
    scores->labels[scores->series] = label;
    return scores->series++;
}

static size_t named_series(struct predictions *predictions, size_t column, size_t place)
{
    struct scores *scores = predictions->scores;
    size_t label = labels_add(predictions->labels, class_of(&predictions->table, column),
                              predictions->table.plan.rules.comma);
    size_t series = scores_series_of(scores, label);
    for (size_t i = 0; i < place; i++)
        if (scores->present[i] == series)
            table_die(&predictions->table, column, "a second column of scores for the class %.80s",
                      labels_text(predictions->labels, label));
    predictions_declare(predictions, label);
    return series == NOT_FOUND ? add_series(scores, label) : series;
}

void scores_bind(struct predictions *predictions)
{
    struct table *table = &predictions->table;
    if (!predictions->scores)
        predictions->scores = allocate(1, sizeof *predictions->scores);
    struct scores *scores = predictions->scores, before = *scores;
    size_t count, *columns = find_columns(predictions, &count, &scores->assumed);
    bool given = predictions->config->score || predictions->config->prediction;

    scores->named = !given || (count > 1 && !predictions->config->labels);
    for (size_t i = 0; i < count; i++) {
        scores->named &= class_of(table, columns[i]) != NULL;
        scores->raw |= after(table, columns[i], "score:") != NULL;
    }
    if (given && count == 1 && class_of(table, columns[0]))
        scores->owner = 1 + labels_add(predictions->labels, class_of(table, columns[0]),
                                       table->plan.rules.comma);
    scores->present = resize(scores->present, count, sizeof *scores->present);
    for (size_t i = 0; i < count; i++) {
        if (!scores->named && i == scores->series)
            add_series(scores, NOT_FOUND);
        scores->present[i] = scores->named ? named_series(predictions, columns[i], i) : i;
        table_use(table, columns[i], VALUE_EXTENDED, NULL);
    }
    /* Only a probability is known to be 0 where its column is absent. */
    if (before.series &&
        (before.named != scores->named ||
         ((scores->raw || !scores->named) && (count != before.series || count != scores->series))))
        table_die(table, NOT_FOUND, "the columns of scores differ from those before");
    free(columns);
}

void scores_check_owner(const struct predictions *predictions)
{
    size_t owner = predictions->scores->owner;
    if (owner && predictions->positive != NOT_FOUND &&
        owner - 1 != predictions->classes[predictions->positive])
        warning("the scores are named for the class %.80s, but are taken as those of %.80s; "
                "--positive chooses",
                labels_text(predictions->labels, owner - 1),
                predictions_class(predictions, predictions->positive));
}
