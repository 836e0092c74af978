/* Recognises input that is not a plain table. */
#ifndef TABLE_FORMATS_H
#define TABLE_FORMATS_H

#include "table/sample.h"

/* Whether "@relation" comes next, after any blank lines and % comments. Nothing is consumed. */
bool formats_is_arff(struct input *input);

/* Whether the lines are a label and INDEX:VALUE pairs. If that is `expected`, either may be absent.
 */
bool formats_is_libsvm(const struct sample *sample, bool expected);

/* Whether the first record, of a sample that is cut, opens an object or an array. */
bool formats_is_json(const struct sample *sample);

#endif
