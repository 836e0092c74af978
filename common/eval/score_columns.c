#include "eval/score_columns.h"

#include "base/memory.h"
#include "eval/roles.h"
#include "table/columns.h"
#include "text/positive.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* The sum of rounded probabilities may be this far from 1. */
#define SUM_TOLERANCE 0.05

enum { MIN_EVIDENCE = 8 }; /* rows */

const char *score_columns_class(const char *name)
{
    bool prefixed = name && (!strncasecmp(name, "p:", 2) || !strncasecmp(name, "score:", 6));
    return prefixed ? strchr(name, ':') + 1 : NULL;
}

/* The length of the last words that all the names share, as "_prob" in no_prob and yes_prob. */
static size_t shared_ending(char *const *names, size_t count)
{
    for (const char *ending = count > 1 && *names ? *names : ""; *ending; ending++) {
        size_t length = strlen(ending), same = 0;
        while (same < count && names[same] && strlen(names[same]) > length &&
               !strcmp(names[same] + strlen(names[same]) - length, ending))
            same++;
        if (same == count && (ispunct((unsigned char)*ending) || *ending == ' '))
            return length;
    }
    return 0;
}

size_t score_columns_positive(char *const *names, size_t count, const char *named)
{
    struct labels ends = {.synonyms = true};
    size_t place = NOT_FOUND, ending = shared_ending(names, count);
    for (size_t i = 0; i < count && names[i]; i++) {
        bool whole = (named && !strcmp(names[i], named)) || *names[i] == '-';
        const char *class = whole ? names[i] : score_columns_class(names[i]);
        char *start = duplicate_text(names[i], strlen(names[i]) - ending);
        labels_add(&ends, class ? class : words_last(start), false);
        free(start);
    }
    if (labels_count(&ends) == count)
        place = named ? labels_find(&ends, named, false)
                      : positive_find(&ends, (size_t[]){0, 1}, count, NULL);
    labels_free(&ends);
    return place;
}

/* How many columns from `first` on sum to 1 in each of the first rows; 0 if no two or more do. */
static size_t count_probabilities(const struct table *table, size_t first)
{
    double sums[SAMPLE_LINES] = {0}, p;
    struct field field;
    for (size_t column = first; column < table_width(table); column++) {
        bool complete = column > first;
        for (size_t row = 0; table_sample_field(table, row, column, &field); row++) {
            if (!field_number(field, table_rules(table)->comma, &p) || !(p >= 0))
                return 0;
            sums[row] += p;
            if (sums[row] > 1 + SUM_TOLERANCE)
                return 0;
            complete &= sums[row] >= 1 - SUM_TOLERANCE;
        }
        if (complete) /* columns of 0 and 1, as for male and female, are no probabilities */
            return roles_span(table, first).fractions ? column + 1 - first : 0;
    }
    return 0;
}

/* Whether one of `count` names from `first` on ends with this label, or has it just before the
 * ending that they share. */
static bool has_column_for(const struct table *table, size_t first, size_t count,
                           struct field label)
{
    size_t ending = shared_ending(table_layout(table)->names.at + first, count);
    label = field_inside(label);
    for (size_t i = 0; i < 2 * count; i++) {
        const char *name = table_name(table, first + i / 2);
        const char *end = name + strlen(name) - i % 2 * ending;
        if ((size_t)(end - name) >= label.length &&
            !strncasecmp(end - label.length, label.text, label.length))
            return true;
    }
    return false;
}

/* Whether such columns are named for the classes: for a known pair, or for most of the first rows'
 * truths. Where the truth is in another file, that shows only at the end. */
static bool are_named_for_classes(const struct evaluation *evaluation, size_t first, size_t count)
{
    const struct table *table = &evaluation->table;
    char *const *names = table_layout(table)->names.at + first;
    if (evaluation->config->truth_file || score_columns_positive(names, count, NULL) != NOT_FOUND)
        return true;
    size_t rows = 0, found = 0;
    for (struct field truth; table_sample_field(table, rows, table_column_at(table, 0), &truth);
         rows++)
        found += has_column_for(table, first, count, truth);
    return 10 * found >= 9 * rows;
}

/* The words in a column's name. Those with no word for a score also differ by their values. */
static unsigned sort_of(const struct table *table, size_t column)
{
    unsigned sorts = words_of(table_name(table, column)).sorts;
    return 2 * sorts + (!(sorts & WORD_ANY_SCORE) && roles_span(table, column).fractions);
}

/* Neighbouring columns hold the scores of the classes if they are named for them, and if they
 * either sum to 1 or are all named as scores. They start where the sort of column changes. */
static size_t find_neighbours(const struct evaluation *evaluation, size_t *first)
{
    const struct table *table = &evaluation->table;
    size_t width = table_layout(table)->names.count, second = roles_second_place(evaluation);
    size_t truth = evaluation->config->truth_file ? NOT_FOUND : table_column_at(table, 0);
    for (size_t start = 0, end = 1; start < width; start = end++) {
        const char *name = table_name(table, start);
        while (end < width && end != second && start != truth &&
               sort_of(table, end) == sort_of(table, start))
            end++;
        size_t count = count_probabilities(table, *first = start);
        if (!count && words_of(name).sorts & (WORD_SCORE | WORD_PROBABILITY) && truth != NOT_FOUND)
            count = end - start;
        if (!count && start == second && start + 1 < width && positive_partner(name))
            count = 2; /* as no and yes, which need not be probabilities */
        if (count > 1 && start != truth && are_named_for_classes(evaluation, start, count))
            return count;
    }
    return 0;
}

size_t score_columns_several(const struct evaluation *evaluation, size_t *columns)
{
    const struct table *table = &evaluation->table;
    size_t count = 0, first = 0;
    for (size_t i = 0; i < table_width(table); i++)
        if (score_columns_class(table_name(table, i)))
            columns[count++] = i;
    for (size_t found = count ? 0 : find_neighbours(evaluation, &first); count < found; count++)
        columns[count] = first + count;
    return count;
}

/* Some programs give the probability of the predicted class, whichever that is. */
static void refuse_confidence(const struct table *table, size_t score, size_t prediction)
{
    struct span scores = roles_span(table, score), labels = roles_span(table, prediction);
    struct field field;
    if (scores.low >= 0.5 && scores.high <= 1 && labels.varies && !labels.fractions &&
        table_sample_field(table, MIN_EVIDENCE, score, &field))
        table_die(table, score,
                  "no score is under 0.5, so it seems to be the confidence in the predicted class; "
                  "if it is the score of one class, name it with --score");
}

size_t score_columns_single(const struct evaluation *evaluation)
{
    const struct table *table = &evaluation->table;
    const char *positive = evaluation->config->positive;
    size_t score = roles_named(evaluation, ROLE_SCORE), second = roles_second_place(evaluation);
    size_t prediction = roles_named(evaluation, ROLE_PREDICTION);
    if (score == NOT_FOUND && positive &&
        names_find(&table_layout(table)->names, positive) < AMBIGUOUS)
        score = columns_named(table, positive);
    if (score == NOT_FOUND && prediction != NOT_FOUND && roles_span(table, prediction).fractions)
        score = prediction;
    if (score == NOT_FOUND && second == columns_named(table, "prediction"))
        table_die(table, NOT_FOUND,
                  "there are predictions, but no p: or score: columns; name the scores with "
                  "--score, or evaluate labels with nn-prf");
    if (score != NOT_FOUND && prediction != NOT_FOUND)
        refuse_confidence(table, score, prediction);
    bool numbered = score != NOT_FOUND && score + 1 < table_width(table) &&
                    isdigit((unsigned char)*words_last(table_name(table, score + 1))) &&
                    sort_of(table, score) == sort_of(table, score + 1);
    second = numbered ? score : second;
    size_t count = score == NOT_FOUND || numbered ? count_probabilities(table, second) : 0;
    if (count)
        die("%s: columns %zu to %zu look like the probabilities of %zu classes; give --score "
            "%zu-%zu to use them all, or --score %zu to use only the first",
            table_file_name(table), second + 1, second + count, count, second + 1, second + count,
            second + 1);
    return score == NOT_FOUND ? roles_adopt_second(evaluation, ROLE_SCORE)
                              : roles_adopt(evaluation, ROLE_SCORE, score, false);
}
