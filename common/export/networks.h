/* Exports a model's networks, heads and intervals, as steps. */
#ifndef EXPORT_NETWORKS_H
#define EXPORT_NETWORKS_H

#include "export/inputs.h"
#include "predict/quantiles.h"

void networks_add(struct source *source, const struct quantiles *quantiles);

#endif
