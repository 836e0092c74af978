/* The files that an evaluation reads, as one source of aligned rows. An aligned row holds the
 * values of each file's row, one file after the other. */
#ifndef EVAL_INPUTS_H
#define EVAL_INPUTS_H

#include "eval/groups.h"

/* The operands, --truth-file and --versus. */
enum source_kind { SOURCE_MAIN, SOURCE_TRUTH, SOURCE_RIVAL, SOURCES };

/* A source's row has the truth, if it has that, then the prediction, then any other value. */
struct source {
    struct inputs *inputs;
    struct table *table; /* NULL if the option is not given */
    size_t start, width; /* of its values in an aligned row */
    size_t prediction;   /* where that starts among them */
    size_t id;           /* the column of its ids, or NOT_FOUND */
    size_t sets;         /* how many of its first values are sets of labels */
    bool may_be_truth;   /* its prediction was chosen by place, and so far equals the truth file */
    double *spare_row; /* room for a row that we fill in: with an empty set, or for an absent id */
};

/* Where a value lies. */
struct place {
    enum source_kind source;
    size_t at; /* among the source's values, or NOT_FOUND */
};

/* A dense matrix that is being read. */
struct matrix {
    size_t width;    /* 0 while the input has rows, not a matrix */
    size_t *columns; /* the label of each, or NULL without a header */
    bool cornered;   /* it has our own header, so its first column holds labels */

    /* Any other matrix waits here, because only its shape tells what its first column holds. */
    const char *file;
    struct labels firsts;
    double *rows;
    size_t count;
};

struct inputs {
    const struct eval_config *config;
    struct evaluation *evaluation;
    struct groups *groups;

    struct source sources[SOURCES];
    struct table truth_file;
    struct matrix matrix;
    enum source_kind truth_source;
    struct place weight, unit, *by;
    struct list by_columns; /* as --by names them */

    size_t width;                   /* of an aligned row */
    struct buffer aligned, grouped; /* rows: from inputs_append, and of one group */
    uint64_t *truth_hashes; /* of each file, where several make up one interval; else NULL */
    uint64_t no_truth, incomplete, counted_wrong; /* rows */
};

/* inputs.c */

/* Reads all the files, and adds each row that counts to the state of its group. */
void inputs_read(struct evaluation *evaluation, struct groups *groups, struct operands files);

/* Sets how many values a source has in an aligned row. */
void inputs_set_width(struct source *source, size_t width);

/* The source's next row, or NULL. */
const double *inputs_next(struct source *source);

/* Appends to the aligned rows, from `count` rows of each source that is given. */
void inputs_append(struct inputs *inputs, const double *const rows[SOURCES], size_t count);

/* align.c and join.c: read the open tables to their end, row for row or by --id. */
void align_rows(struct inputs *inputs);
void join_rows(struct inputs *inputs);

/* matrix.c */

/* Whether the table's new header starts a dense matrix. Dies if that cannot be used. */
bool matrix_is_next(const struct evaluation *evaluation);
void matrix_bind(struct inputs *inputs);
void matrix_add_row(struct inputs *inputs, const double *row);

/* For a header that starts no matrix: warns if the rows look like one. */
void matrix_hint(const struct evaluation *evaluation);

/* Ends the present matrix, if there is one. */
void matrix_finish(struct inputs *inputs);

/* Takes a cell as a row with a weight. Its labels become classes even if the count is 0. */
void matrix_add_cell(struct inputs *inputs, size_t truth, size_t prediction, double count);

/* legend.c: if the open file is empty, or has matrices with a legend, takes it and returns true.
 * Otherwise it consumes nothing. */
bool legend_read(struct inputs *inputs);

/* accumulate.c */

/* What is wrong with a value. The caller knows where in the files its row came from. */
struct fault {
    const char *problem; /* NULL if nothing is */
    struct place place;
    size_t row;
};

/* Adds the aligned rows that count to their groups. It stops at the first fault. */
struct fault accumulate(struct inputs *inputs, const double *rows, size_t count);

/* How many values come before the first missing one. */
size_t accumulate_count_known(const double *x, size_t count);

/* Says how many rows were skipped or counted as wrong, and warns of a copy of the truth. */
void accumulate_report(const struct inputs *inputs);

#endif
