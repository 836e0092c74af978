/* What the files that read and write a model share. */
#ifndef MODEL_MODEL_FILE_H
#define MODEL_MODEL_FILE_H

#include "model/model.h"

/* The words for a column's type, and for the order of its day and month. */
extern const char *const type_keywords[TYPE_COUNT], *const order_keywords[DATE_MDY_DOTS + 1];

/* The head has the target's classes or scaler. A group's first network completes it,
 * and the others must agree with it. */
struct network network_file_read(const struct encoder *encoder, struct head *head,
                                 struct lexer *lexer);

void network_file_write(const struct network *network, const struct head *head, struct buffer *out);

/* Gathers the columns of several models into one schema. They are matched by name where both have
 * names, else by position. With a zeroed schema, a zeroed merge is ready for use. */
struct merge {
    struct schema *schema;
    struct dict positions; /* from a name to the first position that has it */
    struct dict columns;   /* from a position, a role and a type to the column that has them */
    char **names;          /* of each position */
    size_t lists;          /* of columns, that have ended */
    size_t listed;         /* the columns of the present list so far */
    size_t *last_list;     /* for each position, the number of the last list that had it */
    bool named;            /* the present list is */
};

/* Returns the schema's index of a list's next column, whose name it takes over. A column that
 * networks take in different ways is there once for each. */
size_t merge_column(struct merge *merge, struct column column, const struct lexer *lexer);

void merge_end_list(struct merge *merge, const struct lexer *lexer);

/* Adds a model's words for a missing value. */
void merge_missing(struct merge *merge, const char *list);

void merge_free(struct merge *merge);

struct model_reader {
    struct lexer lexer;
    struct merge merge;
    struct model model;
    int format;

    /* For each position in the last list of columns, its index in the schema. */
    size_t *listed, listed_count, targets;
};

/* The parts of a file that all formats have. The first takes a line's first two words, and is false
 * if the line is of no column. The second adds the column to the list, with the words that say how
 * it is written. */
bool read_column_name(struct lexer *lexer, struct column *column);
struct column *read_listed_column(struct model_reader *reader, struct column column);
void read_list_end(struct model_reader *reader);
enum column_type read_type(struct lexer *lexer);

/* These take the rest of a line, from the word after a feature's keyword or a target's type. */
void read_feature(struct model_reader *reader, struct group *group, struct feature feature,
                  struct column *column);
void read_head(struct model_reader *reader, struct group *group);

/* The rest of the line "intervals". */
struct intervals read_scores(struct model_reader *reader);

/* A group's networks. */
void read_members(struct model_reader *reader, struct group *group);

/* The groups of formats 1 and 2, each of which has a list of columns. */
void read_old_groups(struct model_reader *reader);

#endif
