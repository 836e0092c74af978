/* What the options and the file's own header say of the columns, before any row is read. */
#ifndef DATA_DECLARE_H
#define DATA_DECLARE_H

#include "data/load_config.h"

/* An open schema for the table's first layout. */
struct schema declare_schema(const struct table *table, const struct load_config *config);

/* Dies unless the table and the options agree with a model's schema. */
void declare_check(const struct binder *binder, const struct load_config *config);

#endif
