/* Recognises files that are not plain tables. */
#ifndef TABLE_FORMATS_H
#define TABLE_FORMATS_H

#include "table/sample.h"

/* Whether the lines are a label and INDEX:VALUE pairs. If that is `expected`, either may
 * be absent. */
bool formats_is_libsvm(const struct sample *sample, bool expected);

/* These look at the first record of a sample that has been cut. */
bool formats_is_json(const struct sample *sample);
bool formats_is_model(const struct sample *sample);

#endif
