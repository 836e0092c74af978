/* The files that an evaluation reads, as one source of aligned rows. An aligned row holds the
 * values of each file's row, one file after the other. */
#ifndef EVAL_SOURCES_H
#define EVAL_SOURCES_H

#include "eval/groups.h"
#include "eval/roles.h"
#include "text/nines.h"

/* The operands, --truth-file and --versus. */
enum source_id { SOURCE_MAIN, SOURCE_TRUTH, SOURCE_RIVAL, SOURCES };

#define ID_ROW_NAME (NOT_FOUND - 1)

/* The names of a file's columns that may be parts of an id. They hold neither the truth nor the
 * prediction, and no fractions, whose spelling would often differ. */
struct keys {
    struct names all, times;
    struct names repeating; /* in the first rows; only a possible first part is listed */
};

/* A source's row has the truth, if it has that, then the prediction, then any other value. */
struct source {
    struct inputs *inputs;
    struct table *table;     /* NULL if the option is not given */
    size_t start, width;     /* of its values in an aligned row */
    size_t prediction;       /* where that starts among them */
    size_t answers;          /* how many of its first values are the truth or the prediction */
    size_t id[MAX_ID_PARTS]; /* the column of each part of its ids, ID_ROW_NAME or NOT_FOUND */
    bool id_by_place;        /* no name marks the first part as an id */
    struct keys keys;
    size_t sets;       /* how many of its first values are sets of labels */
    size_t scores;     /* how many p: columns it has, if they may be those of several targets */
    bool may_be_truth; /* its prediction was chosen by place, and so far equals the truth file */
    double *spare_row; /* room for a row that we fill in: with an empty set, or for an absent id */
};

/* Where a value lies. */
struct place {
    enum source_id source;
    size_t at; /* among the source's values, or NOT_FOUND */
};

struct inputs {
    const struct eval_config *config;
    struct evaluation *evaluation;
    struct groups *groups;

    struct source sources[SOURCES];
    struct table truth_file;
    struct matrix *matrix;
    enum source_id truth_source;
    struct place weight, unit, *by;
    struct list by_columns; /* as --by names them */

    const char *id_name; /* under the first header of the predictions, or NULL */
    size_t id_parts;
    struct names id_names; /* of the parts that keys_widen chose, if any */
    struct buffer id_part; /* room for the text of one */

    size_t width;                   /* of an aligned row */
    struct buffer aligned, grouped; /* rows: from sources_append, and of one group */
    uint64_t *truth_hashes; /* of each file, where several make up one interval; else NULL */
    uint64_t no_truth, incomplete, counted_wrong; /* rows */

    /* Rows whose truth may be a filler wait until the range of the other truths is known. */
    struct nines nines;
    struct buffer waiting;
};

/* Sets how many values a source has in an aligned row. */
void sources_set_width(struct source *source, size_t width);

/* The source's next row, or NULL. */
const double *sources_next(struct source *source);

/* Appends to the aligned rows, from `count` rows of each source that is given. */
void sources_append(struct inputs *inputs, const double *const rows[SOURCES], size_t count);

#endif
