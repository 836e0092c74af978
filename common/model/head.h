/* A head owns one target: how it becomes a network's outputs, how the outputs become a prediction,
 * and how that is calibrated. All heads of a network have the same function and width. */
#ifndef MODEL_HEAD_H
#define MODEL_HEAD_H

#include "feature/scaler.h"
#include "feature/vocabulary.h"
#include "net/network.h"
#include "simd/backward.h"

/* How an output x becomes a number: centre + scale * x; scale * exp(x); or the first of these as
 * log(1 + the number). */
enum link { LINK_IDENTITY, LINK_LOG, LINK_LOG1P };

struct head {
    const struct head_ops *ops;
    size_t target; /* its number; the head's neurons follow those of the earlier targets */

    struct vocabulary classes; /* none in regression */
    const struct bags *tags;   /* unless NULL, a target is the number of a set of classes in here */
    bool *codebook;            /* [classes][width], for a global code */
    bool logistic;             /* the one output, scaled to 0..1, is the probability of its bit */

    /* Of a number. */
    struct scaler scaler;
    enum link link;
    double knee; /* beyond this argument, the link's exponential goes on as a straight line */
    bool floored;
    double floor; /* then, no prediction is below this */

    /* The last layer's. */
    const struct activation *activation;
    float steepness;
    float shift; /* is added to the logits first; only a trial of a calibration has one */
    size_t width;

    /* How it is trained. A model file does not hold this. */
    enum loss loss;
    float smoothing; /* the share of a softmax target that is spread over all classes; or an absent
                        tag's target */
};

/* A network's logits for some examples, beside the targets and their weights. */
struct loss_input {
    struct matrix_view logits; /* [rows][target_count * width] */
    size_t rows;
    const size_t *places; /* of each row among the examples; or NULL if they are all there */
    double *targets;      /* [examples][target_count] */
    float *weights;       /* the same; 0 where a target is blank */
    size_t target_count;
    const struct backward_kernels *kernels;
};

/* Where the head's target and weight for this row are. */
static inline size_t head_cell(const struct head *head, const struct loss_input *input, size_t row)
{
    return (input->places ? input->places[row] : row) * input->target_count + head->target;
}

/* The head's own part of a row of logits, or of their gradients. */
static inline float *head_row(const struct head *head, struct matrix_view matrix, size_t row)
{
    return matrix_row(matrix, row) + head->target * head->width;
}

/* Calibrated logits are factor * logits + shift. They have this weighted sum of losses. */
struct correction {
    float factor, shift;
    double loss;
};

/* A target is a number, or the id of a class that the head knows. */
struct head_ops {
    /* Learns what it needs of the rows' targets. The head has its activation, and the width that
     * the user asked for, or 0. */
    void (*fit)(struct head *head, struct subset rows);

    /* outputs[width][stride] = what the neurons should give */
    void (*encode)(const struct head *head, double target, float *outputs, size_t stride);

    /* The correction that fits the logits best. */
    struct correction (*calibrate)(const struct head *head, const struct loss_input *input);

    /* Returns the prediction, and fills in outputs[width] and scores[classes]. A larger score is
     * likelier. Without `scores` it may skip the outputs too. */
    double (*decode)(const struct head *head, const float *logits, double *outputs, double *scores);
};

/* Where the gradient goes: deltas = scale * weight * d loss / d logits. Each row's weighted loss is
 * added to losses[rows]. */
struct loss_gradient {
    struct matrix_view deltas;
    float *losses, scale;
};

/* Returns the weighted sum of the rows' losses. `gradient` may be NULL. */
double head_loss(const struct head *head, const struct loss_input *input,
                 const struct loss_gradient *gradient);

/* A copy of the head that takes the logits as if they were corrected. */
static inline struct head head_on_trial(struct head head, struct correction correction)
{
    head.steepness *= correction.factor;
    head.shift = correction.shift / correction.factor;
    return head;
}

/* Changes the weights of the head's neurons, so that they give the corrected logits. */
static inline void head_correct(const struct head *head, struct network *network,
                                struct correction correction)
{
    layer_correct(network_output(network), head->target * head->width, head->width,
                  correction.factor, correction.shift);
}

/* outputs[width] = activation(logits), in double precision */
void head_activate(const struct head *head, const float *logits, double *outputs);

static inline bool head_gives_probabilities(const struct head *head)
{
    return head->logistic || head->tags || head->activation->shape == SHAPE_ROW;
}

/* The score that no class falls below. */
double head_min_score(const struct head *head);

/* Whether two heads' outputs stand for the same things, so that they have a mean. */
bool head_outputs_agree(const struct head *a, const struct head *b);

void head_free(struct head *head);

#endif
