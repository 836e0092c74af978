/* The table of each class's precision, recall, F and support, which ends in their means. */
#ifndef EVAL_CLASS_TABLE_H
#define EVAL_CLASS_TABLE_H

#include "eval/counts.h"

/* An evaluator's `write_rows`. */
void class_table_write(const struct result *result, struct writer *out);

#endif
