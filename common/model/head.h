/* An output head: how a target becomes a network's outputs, their loss, and how they become a
 * prediction. */
#ifndef MODEL_HEAD_H
#define MODEL_HEAD_H

#include "model/scaler.h"
#include "model/vocabulary.h"
#include "net/activation.h"
#include "simd/backward.h"

struct head {
    const struct head_kind *kind;
    struct vocabulary classes; /* none in regression */
    struct scaler scaler;      /* of a number */
    bool *codebook;            /* [classes][width], for a global code */
    bool logistic;             /* the one output, scaled to 0..1, is the probability of its bit */

    /* The last layer's. */
    const struct activation *activation;
    float steepness;
    size_t width;
};

/* How a head is trained. */
struct objective {
    enum loss loss;
    float smoothing; /* the share of a softmax target that is spread over all classes */
};

/* A target is a number, or the id of a class that the head knows. */
struct head_kind {
    /* outputs[width] = what the neurons should give */
    void (*encode)(const struct head *head, struct objective objective, double target,
                   float *outputs);

    /* Returns the predicted target, and fills in scores[classes]: larger is likelier. */
    double (*decode)(const struct head *head, const float *logits, const double *outputs,
                     double *scores);
};

/* A neuron for the number, one for each class, or one for each bit of a class's word. */
extern const struct head_kind regression_head, local_code_head, global_code_head;

/* Returns a row's loss, and sets deltas[width] = weight * d loss / d logits. `deltas` and
 * `scratch` are padded for the kernels. */
float head_loss_grad(const struct head *head, const struct backward_kernels *kernels,
                     struct objective objective, const float *logits, double target, float weight,
                     float *deltas, float *scratch);

/* As the kind's `decode`, in double precision; it also fills in outputs[width]. */
double head_decode(const struct head *head, const float *logits, double *outputs, double *scores);

/* Only the prediction, which may take less work. `scratch` has room for outputs and scores. */
double head_predict(const struct head *head, const float *logits, double *scratch);

static inline bool head_gives_probabilities(const struct head *head)
{
    return head->logistic || head->activation->shape == SHAPE_ROW;
}

/* The score that no class falls below. */
double head_min_score(const struct head *head);

/* For a network whose one linear output is the number itself. */
struct head head_plain_number(void);

struct head head_copy(const struct head *head);
void head_free(struct head *head);

#endif
