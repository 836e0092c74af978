/* Decides which features the columns of a table yield, and learns them. */
#ifndef FEATURE_ENCODER_FIT_H
#define FEATURE_ENCODER_FIT_H

#include "feature/encoder.h"

/* Learns the features of the input columns from these rows alone. */
struct encoder encoder_fit(struct subset rows, const struct encoder_config *config);

#endif
