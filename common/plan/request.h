/* What nn-train's options ask for; planning and training never change it. A setting that they leave
 * open is UNSET, NaN or NULL. */
#ifndef PLAN_REQUEST_H
#define PLAN_REQUEST_H

#include "cli/options.h"
#include "model/model.h"

/* In the order of enum loss. */
#define LOSS_NAMES "cross-entropy|squared|absolute|huber|poisson|squared-log"

enum { CODE_LOCAL, CODE_GLOBAL };

struct train_request {
    int loss;
    double effort;
    long ensemble, seed;
    bool balance;
    bool ordered;   /* rows are held out in stretches */
    bool validated; /* by rows from a file */
    bool continues; /* from a model */

    const char *increasing, *decreasing;
    signed char *rules; /* from rules_bind: 1, -1 or 0 for each column of the schema; or NULL */

    /* Any of these asks for one network, in place of the default model. */
    struct network_option {
        const char *name;
        bool given;
    } network_options[24];
    size_t network_option_count;
    int scale, code, optimizer;
    const char *hidden_list, *act_name, *output_name;
    double steepness, rate, momentum, decay, dropout, holdout;
    long bits, batch, epochs, patience;
    bool no_shuffle;

    /* From request_finish. */
    const char *one_network; /* the name of the first such option that is given, or NULL */
    const size_t *hidden;
    size_t depth; /* of the hidden layers */
    const struct activation *act, *output;
};

/* One that asks for nothing. */
struct train_request request_empty(void);

struct option_group request_model_options(struct train_request *request);
struct option_group request_network_options(struct train_request *request);
struct option_group request_training_options(struct train_request *request);

/* Adds the word with this number, from a list such as LOSS_NAMES. */
void request_add_choice(struct buffer *out, const char *words, int choice);

/* Takes over what a model was trained with, where no option says otherwise. */
void request_follow(struct train_request *request, const struct origin *origin);

/* Once the options are parsed. Bad usage if they make no sense together. */
void request_finish(struct train_request *request);

/* Bad usage if they do not suit targets of this type. */
void request_check_target(const struct train_request *request, enum column_type type);

static inline double request_effort(const struct train_request *request)
{
    return isnan(request->effort) ? 1 : request->effort;
}

/* Whether the loss needs a target that is a number, and not below 0. */
static inline bool request_is_nonnegative(const struct train_request *request)
{
    return request->loss == LOSS_POISSON || request->loss == LOSS_SQUARED_LOG;
}

static inline bool request_is_perceptron(const struct train_request *request)
{
    return request->output && request->output->shape == SHAPE_DISCRETE;
}

#endif
