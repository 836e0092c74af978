/* Makes the summary that a model keeps of its training table. */
#ifndef REPORT_SUMMARISE_H
#define REPORT_SUMMARISE_H

#include "model/model.h"

/* Of the input columns alone. */
struct summary summarise_inputs(struct subset rows);

/* Of the rows that a complete model was trained on. */
struct summary summarise(const struct model *model, struct subset rows);

#endif
