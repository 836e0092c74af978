/* A feature is what a network makes of one input column. Its kind follows the column's type. */
#ifndef MODEL_FEATURE_H
#define MODEL_FEATURE_H

#include "model/scaler.h"
#include "model/vocabulary.h"
#include "simd/forward.h"
#include "text/value.h"

struct feature_config {
    enum scale_method scale;
    size_t bins; /* at most, for a number */
};

/* Its inputs are its scaled value, if its kind has one; a flag that is 1 where the value is
 * missing, if it is flagged; and `width` more. */
struct feature {
    const struct feature_kind *kind;
    size_t column, slot;
    bool flagged;
    size_t width;
    struct scaler scaler;
    struct vocabulary vocabulary;
};

/* What a kind may learn from. */
struct feature_source {
    const struct column *column;
    struct subset rows;
    const struct column_stats *stats; /* of the column's values */
    const struct feature_config *config;
};

/* A value on its way into a network. */
struct encoding {
    const struct forward_kernels *kernels;
    double value;
    float scaled;
    float *dense; /* [width], with room for a vector beyond */
};

struct feature_kind {
    const char *keyword;   /* in a model file */
    bool scaled;           /* it has a scaler */
    enum value_kind reads; /* how the table reader converts its fields, once there is a model */

    /* False if the column is of no use. */
    bool (*fit)(struct feature *feature, const struct feature_source *source);

    void (*encode)(const struct feature *feature, const struct encoding *encoding);

    /* What follows the keyword. */
    void (*read)(struct feature *feature, struct column *column, struct lexer *lexer);
    void (*write)(const struct feature *feature, struct buffer *out);
};

extern const struct feature_kind number_feature, category_feature;
extern const struct feature_kind *const feature_kinds[TYPE_COUNT];

void feature_free(struct feature *feature);

#endif
