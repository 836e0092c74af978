/* Reads the parts of a model file that all formats have. */
#ifndef MODEL_MODEL_READER_H
#define MODEL_MODEL_READER_H

#include "model/merge.h"
#include "model/model.h"

/* The words for a column's type, and for the order of its day and month. */
extern const char *const type_keywords[TYPE_COUNT], *const order_keywords[DATE_MDY_DOTS + 1];

struct model_reader {
    struct lexer lexer;
    struct merge merge;
    struct model model;
    int format;
    size_t *listed; /* for each position in the last list of columns, its index in the schema */
    size_t listed_count;
};

/* The first takes a line's first two words, and is false if the line is of no column. The second
 * adds the column to the list, with the words that say how it is written. */
bool read_column_name(struct lexer *lexer, struct column *column);
struct column *read_listed_column(struct model_reader *reader, struct column column);
enum column_type read_type(struct lexer *lexer);

/* These take the rest of a line, from the word after a feature's keyword or a target's type. */
void read_feature(struct model_reader *reader, struct committee *committee, struct feature feature,
                  struct column *column);
void read_head(struct model_reader *reader, struct committee *committee, struct column *target);

/* The rest of the line "intervals". */
struct intervals read_scores(struct model_reader *reader);

/* A committee's networks. */
void read_members(struct model_reader *reader, struct committee *committee);

#endif
