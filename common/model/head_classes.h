/* The heads that predict a class. */
#ifndef MODEL_HEAD_CLASSES_H
#define MODEL_HEAD_CLASSES_H

#include "model/head.h"

/* A neuron for each class, or one for each bit of a class's word. */
extern const struct head_ops local_code_head, global_code_head;

/* A sigmoid neuron for each tag. Its prediction is the likeliest one. */
extern const struct head_ops tags_head;

#endif
