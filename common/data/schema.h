/* The columns of a training table, as a dataset and a model both know them. */
#ifndef DATA_SCHEMA_H
#define DATA_SCHEMA_H

#include "text/bags.h"
#include "text/date.h"
#include "text/labels.h"
#include "text/missing.h"
#include "text/nines.h"

enum task { TASK_CLASSIFY, TASK_REGRESS };
enum role { ROLE_UNUSED, ROLE_INPUT, ROLE_TARGET, ROLE_WEIGHT };

/* A value is a double: the number, a label's id, the seconds since 1970, or a bag's number. Only a
 * target can have sets of tags. */
enum column_type {
    TYPE_NUMBER,
    TYPE_CATEGORY,
    TYPE_DATE,
    TYPE_TEXT,
    TYPE_PAIRS,
    TYPE_TAGS,
    TYPE_COUNT
};

enum { MODEL_FORMAT = 4 }; /* the latest */

/* What a date's offset from UTC means for its value. */
enum zone_rule {
    ZONES_IGNORED, /* the value is the clock as written, since no training date had an offset */
    ZONES_UTC,     /* it is the instant */
    ZONES_LOCAL,   /* it is the instant, and holds the offset too; see date_with_zone */
};

/* How a column's values are written, where that cannot be seen from one value. */
struct spelling {
    int format; /* of the model that first learned it; its values are read by that format's rules */
    char unit[UNIT_SIZE];     /* around each number, or "" */
    char separator;           /* between the tags of a set */
    bool durations;           /* the numbers are seconds, written as 25:10 or 2:05:30 */
    bool literal;             /* a word such as NA is a label */
    bool verbatim;            /* labels that are numbers are compared as text: 1.1 is not 1.10 */
    struct list date_formats; /* tried before the usual spellings */

    bool factors;                /* K, M and B multiply a number */
    bool binary;                 /* the numbers were 0 and 1, so false and true are too */
    double fillers[MAX_FILLERS]; /* numbers such as -9999, which are missing values */
    size_t filler_count;

    bool year_first; /* in a date such as 23-02-12 */
    int first_year;  /* of the hundred that a year of two digits lies in; or 0 */
    enum zone_rule zones;
    int zone; /* of a date that has none, in seconds east of UTC */

    bool hashed, unhashed; /* some tokens are known by their hash; some by their text */
};

struct column {
    char *name;      /* NULL without a header */
    size_t position; /* in the table */
    enum role role;
    enum column_type type;
    bool declared;  /* the user or the file gave its type */
    bool by_option; /* the user did */
    size_t slot;    /* of its value among a row's inputs, or among its targets */

    struct labels *labels; /* its categories, its classes, its tags, or the tokens of its text */
    struct bags *bags;     /* of text, pairs and tags */
    struct spelling spelling;
    enum date_order date_order;
    bool orders_differ; /* among the models that were read as one */
    char decimal_mark;  /* of numbers that had thousands marks, else 0 */
    bool has_decimals;  /* its numbers in training show that a new 1.125 is no 1125 */
};

struct schema {
    struct column *columns; /* in a model, several may have one position */
    size_t count;
    size_t *targets, target_count; /* their indices among the columns, in the table's order */
    size_t width;                  /* of the table */
    size_t slots;        /* the values in a row; a column that was left out may keep its own */
    bool open;           /* its table is still being read, and the types are yet to be inferred */
    const char *missing; /* the list of words for a missing value, or NULL for the default */
};

static inline struct column *schema_target(const struct schema *schema, size_t target)
{
    return &schema->columns[schema->targets[target]];
}

/* All targets have the same task. */
static inline enum task schema_task(const struct schema *schema)
{
    return schema_target(schema, 0)->type == TYPE_NUMBER ? TASK_REGRESS : TASK_CLASSIFY;
}

/* Makes the column with this index the next target. */
void schema_add_target(struct schema *schema, size_t index);

/* The type's name, for people. */
const char *column_type_name(enum column_type type);

static inline bool column_is_filler(const struct column *column, double value)
{
    for (size_t i = 0; i < column->spelling.filler_count; i++)
        if (value == column->spelling.fillers[i])
            return true;
    return false;
}

/* Adds a copy of the pattern to the date formats, unless it is there. */
void column_add_date_format(struct column *column, const char *pattern);

/* For messages: `column 3` or `column 3 "age"`, until the next call on this thread. */
const char *column_title(const struct column *column);

#endif
