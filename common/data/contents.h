/* What a column of a training table holds before it has a type, and the steps that inputs and
 * targets share on the way to one. The reader gave its values as numbers and boxed labels, or as
 * ids if its type was declared. */
#ifndef DATA_CONTENTS_H
#define DATA_CONTENTS_H

#include "data/labelled.h"

/* Words are labels that are no numbers. */
struct contents {
    size_t numbers, words;
    size_t first_word;  /* its id */
    bool only_infinity; /* each word is one for infinity */
};

struct contents contents_count(const struct dataset *dataset, const struct column *column);

/* Dies if a few words, or infinity, stand among numbers. */
void contents_refuse_typos(struct dataset *dataset, struct column *column,
                           struct contents contents);
void contents_warn_of_numbers(const struct column *column, struct contents contents);

/* Makes each value the id of a label, numbers too. */
void contents_make_labels(struct dataset *dataset, const struct column *column);

/* The other way round: a label becomes its number, and is missing if it has none. */
void contents_make_numbers(struct dataset *dataset, struct column *column, bool boxed);

/* Of a column of ids. Release it with free(rows). */
struct labelled_column contents_count_labels(struct dataset *dataset, struct column *column,
                                             struct list date_formats);

/* An ARFF file's labels were kept as written. This compares them by value again, unless two are the
 * same number, or one has zeros in front. */
void contents_compare_by_value(struct column *column);

/* Keeps what new rows need to be read as the column was, once it has its type. */
void contents_complete_spelling(const struct dataset *dataset, struct column *column);

#endif
