#include "eval/scores.h"

#include "base/memory.h"
#include "eval/score_columns.h"
#include "table/columns.h"
#include "text/positive.h"

#include <stdlib.h>
#include <strings.h>

struct columns {
    size_t *at, count;
};

static struct columns find_columns(const struct evaluation *evaluation, bool *assumed)
{
    const struct eval_config *config = evaluation->config;
    const struct table *table = &evaluation->table;
    const char *spec = config->score ? config->score : config->prediction;
    struct columns columns = {0};
    if (spec) {
        columns.at = columns_many(table, "--score", spec, &columns.count);
        return columns;
    }
    columns.at = allocate(table_width(table), sizeof *columns.at);
    columns.count = score_columns_several(evaluation, columns.at);
    *assumed = !columns.count;
    if (*assumed)
        columns.at[columns.count++] = score_columns_single(evaluation);
    else if (!score_columns_class(table_name(table, *columns.at)) &&
             table_layout_number(table) == 1)
        note("the scores are taken from columns %zu to %zu; --score chooses others",
             columns.at[0] + 1, columns.at[columns.count - 1] + 1);
    return columns;
}

size_t scores_series_of(const struct scores *scores, size_t label)
{
    return dict_find(&scores->by_label, (const char *)&label, sizeof label);
}

static size_t add_series(struct scores *scores, size_t label, const char *name)
{
    scores->labels = grow(scores->labels, scores->series, sizeof *scores->labels);
    scores->names = grow(scores->names, scores->series, sizeof *scores->names);
    scores->labels[scores->series] = label;
    scores->names[scores->series] = name ? duplicate_text(name, strlen(name)) : NULL;
    if (label != NOT_FOUND)
        dict_add(&scores->by_label, (const char *)&label, sizeof label, 0);
    return scores->series++;
}

/* The series of the column at a place among the scores, which starts if it is new. */
static size_t series_for(struct evaluation *evaluation, size_t column, size_t place)
{
    struct scores *scores = evaluation->scores;
    const char *name = table_name(&evaluation->table, column);
    if (!scores->named)
        return place < scores->series ? place : add_series(scores, NOT_FOUND, name);
    size_t label = labels_add(evaluation->classes.labels, score_columns_class(name),
                              table_rules(&evaluation->table)->comma);
    size_t series = scores_series_of(scores, label);
    return series == NOT_FOUND ? add_series(scores, label, name) : series;
}

/* Puts the columns in the order of their series, so that a header in another order gives the same
 * rows. */
static void place_series(struct evaluation *evaluation, struct columns *columns)
{
    struct scores *scores = evaluation->scores;
    size_t *by_series = allocate(scores->series + columns->count, sizeof(size_t)); /* column + 1 */
    for (size_t i = 0; i < columns->count; i++) {
        size_t series = series_for(evaluation, columns->at[i], i);
        if (by_series[series])
            table_die(&evaluation->table, columns->at[i],
                      "a second column of scores for the class %.80s",
                      labels_text(evaluation->classes.labels, scores->labels[series]));
        by_series[series] = 1 + columns->at[i];
    }
    scores->present = resize(scores->present, columns->count, sizeof *scores->present);
    for (size_t series = 0, i = 0; series < scores->series; series++) {
        if (by_series[series]) {
            scores->present[i] = series;
            columns->at[i++] = by_series[series] - 1;
        }
    }
    free(by_series);
}

/* Only a probability is known to be 0 where its column is absent. */
static void follow_columns(struct evaluation *evaluation, struct columns *columns)
{
    const struct eval_config *config = evaluation->config;
    const struct table *table = &evaluation->table;
    struct scores *scores = evaluation->scores, before = *scores;
    char **classes = allocate(columns->count, sizeof *classes);
    bool given = config->score || config->prediction;
    scores->named =
        !given || (columns->count > 1 && !(config->labels && config->labels_are_columns));
    for (size_t i = 0; i < columns->count; i++) {
        const char *name = table_name(table, columns->at[i]);
        classes[i] = (char *)score_columns_class(name);
        scores->named &= classes[i] != NULL;
        scores->raw |= name && !strncasecmp(name, "score:", 6);
    }
    if (scores->named)
        classes_keep_apart(evaluation->classes.labels, classes, columns->count,
                           table_rules(table)->comma);
    free(classes);
    place_series(evaluation, columns);
    bool same = columns->count == before.series && columns->count == scores->series;
    if (before.series &&
        (before.named != scores->named || (!same && (scores->raw || !scores->named))))
        table_die(table, NOT_FOUND, "the columns of scores differ from those before");
}

static struct columns start_binding(struct evaluation *evaluation)
{
    if (!evaluation->scores)
        evaluation->scores = allocate(1, sizeof *evaluation->scores);
    evaluation->from_scores = true;
    return find_columns(evaluation, &evaluation->scores->assumed);
}

void scores_bind(struct evaluation *evaluation)
{
    struct columns columns = start_binding(evaluation);
    follow_columns(evaluation, &columns);
    for (size_t i = 0; i < columns.count; i++)
        table_use(&evaluation->table, columns.at[i], VALUE_EXTENDED, NULL);
    free(columns.at);
}

static size_t positive_series(struct evaluation *evaluation)
{
    const struct scores *scores = evaluation->scores;
    const char *named = evaluation->config->positive;
    if (scores->series == 1)
        return 0;
    if (named)
        return scores_series_of(scores, labels_add(evaluation->classes.labels, named, false));
    size_t series = positive_find(evaluation->classes.labels, scores->labels, scores->series, NULL);
    if (series == NOT_FOUND)
        positive_demand(evaluation->classes.labels, scores->labels, scores->series, "--threshold");
    return series;
}

void scores_bind_positive(struct evaluation *evaluation)
{
    struct columns columns = start_binding(evaluation);
    char **names = allocate(columns.count, sizeof *names);
    for (size_t i = 0; i < columns.count && table_name(&evaluation->table, 0); i++)
        names[i] = table_layout(&evaluation->table)->names.at[columns.at[i]];
    bool ours = score_columns_class(*names);
    size_t place = ours
                       ? NOT_FOUND
                       : score_columns_positive(names, columns.count, evaluation->config->positive);
    free(names);
    if (place != NOT_FOUND) {
        columns.at[0] = columns.at[place];
        columns.count = 1;
    }
    follow_columns(evaluation, &columns);
    if (!evaluation->scores->named && columns.count > 1)
        die_usage("--threshold needs one column of scores, that of the positive class");
    size_t series = positive_series(evaluation);
    for (size_t i = 0; i < columns.count; i++)
        if (evaluation->scores->present[i] == series)
            table_use(&evaluation->table, columns.at[i], VALUE_EXTENDED, NULL);
    free(columns.at);
}
