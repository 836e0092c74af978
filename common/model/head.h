/* A head owns a task: how a target becomes a network's outputs, how the outputs become a
 * prediction, and how that is calibrated and judged. */
#ifndef MODEL_HEAD_H
#define MODEL_HEAD_H

#include "feature/scaler.h"
#include "model/scoring.h"
#include "net/layer.h"

/* How an output x becomes a number: centre + scale * x; scale * exp(x); or the first of these as
 * log(1 + the number). */
enum link { LINK_IDENTITY, LINK_LOG, LINK_LOG1P };

struct head {
    const struct head_kind *kind;
    struct vocabulary classes; /* none in regression */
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
    size_t width;
};

/* How a head is trained. */
struct objective {
    enum loss loss;
    float smoothing; /* the share of a softmax target that is spread over all classes */
};

/* A network's logits for some rows, beside the rows' targets and weights. */
struct answers {
    struct matrix_view logits;
    double *targets;
    float *weights;
    size_t rows;
    const struct backward_kernels *kernels;
};

/* Calibrated logits are factor * logits + shift. They have this weighted sum of losses. */
struct correction {
    float factor, shift;
    double loss;
};

/* A target is a number, or the id of a class that the head knows. */
struct head_kind {
    const struct scoring *error; /* needs only the prediction */

    /* Learns what it needs of the rows' targets. The head has its activation, and the width that
     * the user asked for, or 0. */
    void (*fit)(struct head *head, struct subset rows);

    /* outputs[width][stride] = what the neurons should give */
    void (*encode)(const struct head *head, struct objective objective, double target,
                   float *outputs, size_t stride);

    /* The correction that fits the answers best. */
    struct correction (*calibrate)(const struct head *head, struct objective objective,
                                   const struct answers *answers);

    /* Returns the prediction, and fills in outputs[width] and scores[classes]. A larger score is
     * likelier. Without `scores` it may skip the outputs too. */
    double (*decode)(const struct head *head, const float *logits, double *outputs, double *scores);

    /* The prediction that follows from the mean of several results. */
    double (*decide)(const double *mean, const struct vocabulary *classes);

    /* Fills in the one result that would do best for all the answers' targets. */
    void (*baseline)(const struct head *head, const struct scoring *scoring,
                     const struct answers *answers, double *result);
};

/* A neuron for the number, one for each class, or one for each bit of a class's word. */
extern const struct head_kind regression_head, local_code_head, global_code_head;

/* The usual loss for the schema's task; and the usual head for a loss, yet to be fitted. */
enum loss head_usual_loss(const struct schema *schema);
struct head head_for(const struct schema *schema, enum loss loss);

/* Lets a head predict the targets of these rows too, if they lie beyond its floor or its knee. */
void regression_reach(struct head *head, struct subset rows);

/* A number, from the output of a regression head; and the other way. */
double regression_value(const struct head *head, double output);
double regression_output(const struct head *head, double value);

/* Returns the weighted sum of the rows' losses. Unless these are NULL, it sets each row's weighted
 * loss, and deltas[rows][width] = scale * weight * d loss / d logits. */
double head_loss_grad(const struct head *head, struct objective objective,
                      const struct answers *answers, float *losses,
                      const struct matrix_view *deltas, float scale);

/* outputs[width] = activation(logits), in double precision */
void head_activate(const struct head *head, const float *logits, double *outputs);

static inline bool head_gives_probabilities(const struct head *head)
{
    return head->logistic || head->activation->shape == SHAPE_ROW;
}

/* The place of a target's class. In regression all targets have the place 0. */
static inline size_t head_class(const struct head *head, double target)
{
    return head->classes.count ? vocabulary_place(&head->classes, target) : 0;
}

/* The score that no class falls below. */
double head_min_score(const struct head *head);

/* Whether two heads' outputs stand for the same things, so that they have a mean. */
bool head_outputs_agree(const struct head *a, const struct head *b);

/* Adds weight * outputs[width] to that mean, which is in the terms of the head `first`, with these
 * classes. */
void head_add_outputs(const struct head *head, const double *outputs, double weight,
                      const struct head *first, const struct vocabulary *classes, double *mean);

void head_free(struct head *head);

/* The fewest bits of a global code: ceil(log2 classes). */
size_t codebook_min_bits(size_t classes);

/* A new array [classes][bits] of distinct words. They start with the class's number in binary, and
 * any further bits are parities that keep the words far apart. */
bool *codebook_new(size_t classes, size_t bits);

#endif
