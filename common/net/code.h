/* Output codes: which neurons stand for a class, and which class the neurons stand for. */
#ifndef NET_CODE_H
#define NET_CODE_H

#include "net/model.h"

/* ceil(log2 classes) */
size_t code_least_bits(size_t classes);

/* A new array [classes][bits] of distinct words. They start with the class's number in binary, and
 * any further bits are parities that keep the words far apart. */
bool *code_words(size_t classes, size_t bits);

/* Whether a neuron should be on for a class. */
static inline bool code_bit(const struct model *model, size_t class, size_t neuron)
{
    size_t bits = network_output(&model->network)->width;
    return model->words ? model->words[class * bits + neuron] : class == neuron;
}

/* What a neuron gives when it is off; on is 1. */
static inline double code_off(const struct activation *output)
{
    return output->low == -1 ? -1 : 0;
}

/* What follows from the last layer's net inputs, in double precision. */
struct decision {
    double *outputs; /* of each neuron */
    double *scores;  /* of each class; larger is likelier */
    size_t class;
    double quantity; /* for regression */
};

struct decision code_new_decision(const struct model *model);
void code_free_decision(struct decision *decision);

void code_decide(const struct model *model, const float *nets, struct decision *decision);

/* Only the class, which may take less work. */
size_t code_class(const struct model *model, const float *nets, struct decision *decision);

/* The score that no class falls below. */
double code_least_score(const struct model *model);

#endif
