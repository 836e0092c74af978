/* Gives a regression model its prediction intervals. */
#ifndef TRAIN_INTERVALS_H
#define TRAIN_INTERVALS_H

#include "train/held_out.h"

/* Replaces those that the complete model had. With no held-out rows it gets none. */
void intervals_fit(struct model *model, const struct held_out *held_out,
                   const struct train_config *asked);

#endif
