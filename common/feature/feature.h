/* A feature is something that a network makes of an input column. A column may yield several. */
#ifndef FEATURE_FEATURE_H
#define FEATURE_FEATURE_H

#include "feature/scaler.h"
#include "feature/vocabulary.h"
#include "net/layer.h"

enum { DENSE = EMBEDDINGS };

enum { MIN_SPARSE_LABELS = 101 }; /* of a category; with fewer, they are lookups or dense */
enum { MAX_PARTS = 3 };

/* One of the columns of a cross. Its value is a label's id or a number; with cuts, it is how many
 * of them the number has reached. */
struct part {
    size_t column;
    struct labels *labels;
    double *cuts; /* rising */
    size_t cut_count;
};

/* A feature of several columns, as training proposes it. */
struct combination {
    const struct feature_ops *ops;
    size_t count, columns[MAX_PARTS];
    size_t bins[MAX_PARTS]; /* unless 0, a number in a cross is cut into so many ranges */
};

/* Its dense inputs are its scaled value, if its kind has one; and a flag that is 1 where the value
 * is missing, if it is flagged. Then it has `width` more inputs in its place, and `also_dense`
 * dense ones. */
struct feature {
    const struct feature_ops *ops;
    size_t column, slot;
    bool flagged;

    /* Of a number: the prediction never falls as it rises (1), or never rises (-1). */
    signed char rule;

    int place; /* DENSE, LOOKUPS or SPARSE */
    size_t width, also_dense;
    size_t first; /* of its lookups or its sparse inputs, among all of those */

    /* From encoder_prepare: the places of its value and its other dense inputs. */
    size_t scaled_at, dense_at;

    struct scaler scaler;
    struct vocabulary vocabulary;
    unsigned cycles; /* of a date: a bit for each that it has */
    bool local;      /* its cycles follow the clock as written, which by default has this offset */
    int zone;
    size_t partner; /* the other column of a gap, a difference or a ratio */
    uint32_t index; /* of a LIBSVM index */
    double *codes;  /* [width], rising */

    /* Of a cross. */
    struct part parts[MAX_PARTS];
    size_t part_count;
    struct dict cells; /* from the parts' values, as the bytes of doubles, to the input's value */
};

/* What features an encoder has. */
struct encoder_config {
    enum scale_method method;
    size_t bins;       /* for a number, at most, under SCALE_ROBUST */
    bool tight;        /* as for scaler_fit */
    float label_scale; /* unless 0, the input of a sparse category in place of 1 */
    bool lookups; /* take a few categories as lookups, not as dense inputs, and a single one not at
                     all */

    /* Whether each column of the schema gives sparse inputs, where it has any. If this is NULL, all
     * do except numbers. */
    const bool *sparse;

    const struct jump *jumps;
    size_t jump_count;

    const bool *needless; /* the columns that give no feature at all; or NULL */

    struct combination *combinations;
    size_t combination_count;

    const signed char *rules; /* of each column of the schema; or NULL */
};

/* What a kind may learn from. */
struct feature_source {
    const struct column *column;
    struct subset rows;
    const struct column_stats *stats; /* of the column's values */
    const struct encoder_config *config;
};

/* A value on its way into a network. */
struct encoding {
    const struct forward_kernels *kernels;
    double value;
    const struct bags *bags; /* of its column */
    float scaled;

    float *dense;              /* where its next dense input goes, with room for a vector beyond */
    struct sparse_row *sparse; /* the row's lookups or sparse inputs, as its place says */
};

struct feature_ops {
    const char *keyword;   /* in a model file */
    enum column_type type; /* of its column */
    bool has_partner;
    bool scaled;     /* it has a scaler */
    unsigned places; /* a bit for each that it can have */

    /* Unless NULL, it sets values[count], which the feature takes in place of its column's values.
     * There are at most ENCODED_ROWS rows. */
    void (*derive)(const struct feature *feature, const struct column *columns,
                   const struct grid_row *rows, size_t count, double *values);

    void (*fit)(struct feature *feature, const struct feature_source *source);
    void (*encode)(const struct feature *feature, struct encoding *encoding);

    /* What follows the keyword. */
    void (*read)(struct feature *feature, struct column *column, struct lexer *lexer);
    void (*write)(const struct feature *feature, struct buffer *out);
};

extern const struct feature_ops number_feature, category_feature, date_feature, text_feature,
    pairs_feature, codes_feature, gap_feature, index_feature, difference_feature, ratio_feature,
    cross_feature;

/* It starts with the main feature of each type of column, and ends with NULL. */
extern const struct feature_ops *const feature_table[];

/* Whether so many of the rows have a LIBSVM index that it is taken as a column of numbers is. */
static inline bool feature_index_is_common(size_t count, const struct feature_source *source)
{
    return 2 * count > source->rows.count && source->config->method != SCALE_NONE;
}

/* Half of it, which cannot overflow. */
static inline double feature_difference(double a, double b)
{
    return a / 2 - b / 2;
}

/* For positive numbers this depends only on a / b, and rises with it. Unlike a / b, it treats both
 * alike, stays between -1 and 1, and can take a b of 0. */
static inline double feature_ratio(double a, double b)
{
    return a == b ? 0 : feature_difference(a, b) / (fabs(a) / 2 + fabs(b) / 2);
}

void feature_free(struct feature *feature);

/* For features whose values are bags. The first gives a new array of how many rows have each id.
 * The second adds the entries that the vocabulary knows, scaled, and returns the first of them. */
uint32_t *feature_count_bags(const struct feature_source *source);
struct sparse_entry *feature_encode_bag(const struct feature *feature,
                                        const struct encoding *encoding);

/* `read` and `write` for a feature that is only a sparse vocabulary. */
void feature_read_sparse(struct feature *feature, struct column *column, struct lexer *lexer);
void feature_write_sparse(const struct feature *feature, struct buffer *out);

#endif
