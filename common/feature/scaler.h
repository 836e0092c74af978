/* How a number becomes a network's inputs: its scaled value, and ramps over that. */
#ifndef FEATURE_SCALER_H
#define FEATURE_SCALER_H

#include "data/column_stats.h"
#include "simd/forward.h"
#include "store/lexer.h"

/* The scale of a column that was constant or empty, so that no value has an effect. */
#define SCALER_ENDLESS 1e300

enum scale_method { SCALE_ROBUST, SCALE_STANDARD, SCALE_NONE };

/* u = (x - centre) / scale; the value is u, or with a squash u / sqrt(1 + (u / squash)^2). */
struct scaler {
    double centre, scale;
    double fill;        /* for a missing x */
    double squash;      /* 0 for none */
    struct ramps ramps; /* one for each bin */
};

/* The target changes at once between two neighbouring values of a column. */
struct jump {
    size_t column;
    double before, after;
};

/* If `tight`, the squash limits far values more, and the standard scale has one too if the column
 * has a long tail. */
struct scaler scaler_fit(const struct column_stats *stats, enum scale_method method, size_t bins,
                         bool tight);

/* A robust one with no squash. Its scale is so large that no training value lies far out. */
struct scaler scaler_fit_unsquashed(const struct column_stats *stats, size_t bins);

/* Gives the jump a bin of its own, if the scaler has bins. */
void scaler_add_jump(struct scaler *scaler, struct jump jump);

/* These take the rest of a line. A target's has only a centre and a scale. */
struct scaler scaler_read(struct lexer *lexer, bool input);
void scaler_write(const struct scaler *scaler, bool input, struct buffer *out);

void scaler_free(struct scaler *scaler);

#endif
