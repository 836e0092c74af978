/* Reads a table into memory: against a model's schema, or against one that it infers. To infer one:
 *
 * 1. declare.c makes an open schema from the options and the header.
 * 2. binder.c takes each row from the table reader, as numbers and boxed labels (text/value.h).
 * 3. After the last row, target_type.c and input_type.c give each column a type. The files
 *    *_column.c recognise their type among a column's labels, and replace the labels by values. */
#ifndef DATA_LOAD_H
#define DATA_LOAD_H

#include "data/dataset.h"
#include "data/load_config.h"

/* Where it infers the schema, it also decides the task and each column's type, and says which
 * columns it leaves out. */
struct dataset load_dataset(struct operands files, const struct load_config *config);

#endif
