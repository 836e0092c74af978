/* nn-train's options for the network and its training. */
#ifndef TRAIN_OPTIONS_H
#define TRAIN_OPTIONS_H

#include "cli/options.h"
#include "train/config.h"

/* What the options ask for. */
struct train_request {
    struct train_config config;
    const char *hidden, *act, *output;
};

/* One that asks for nothing. */
struct train_request train_request_empty(void);

struct option_group train_model_options(struct train_request *request);
struct option_group train_network_options(struct train_request *request);
struct option_group train_fit_options(struct train_request *request);

/* Bad usage if the options make no sense together. With `from_model`, the network is one that
 * exists. */
struct train_config train_request_config(const struct train_request *request, bool validated,
                                         bool from_model);

#endif
