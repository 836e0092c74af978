/* Turns a kind of network into a committee of a plan. */
#ifndef PLAN_KIND_PLAN_H
#define PLAN_KIND_PLAN_H

#include "plan/plan.h"

/* Descent with a running mean of the weights, until the held-out rows stop gaining. */
struct train_config kind_descent(const struct kind *kind, size_t rows);

struct architecture kind_architecture(const struct kind *kind, const struct encoder *encoder);

/* A new encoder that has every sparse input that the rows can give. */
struct encoder kind_full_encoder(struct subset rows);

/* Adds a committee of `count` networks. */
void kind_add(struct plan *plan, const struct kind *kind, size_t count);

#endif
