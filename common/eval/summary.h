/* Writes the table of measures, or under --get their values on one line. */
#ifndef EVAL_SUMMARY_H
#define EVAL_SUMMARY_H

#include "eval/estimates.h"

void summary_write_names(const struct selection *selection, const struct eval_config *config,
                         struct writer *out);

/* `other` is the same group under --versus, or NULL. */
void summary_write_rows(const struct estimate *estimates, size_t count, const struct result *result,
                        const struct result *other, struct writer *out);

#endif
