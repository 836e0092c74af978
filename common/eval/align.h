/* The files that are read row for row beside an evaluator's input: --truth-file and --versus. */
#ifndef EVAL_ALIGN_H
#define EVAL_ALIGN_H

#include "eval/batch.h"

struct alignment {
    const struct eval_config *config;
    struct predictions *predictions, *other; /* `other` is for --versus, or NULL */
    struct batch *batch;                     /* which is flushed before the columns change */
    struct table truths;
    uint64_t paired; /* rows from --truth-file */
    uint64_t lead;   /* of the last prediction's line over that of its truth */
    bool slipped;
};

void align_open(struct alignment *alignment);

/* Dies if they have rows left. */
void align_close(struct alignment *alignment);

/* For the predictions' present row. These die if the file has ended, or its truth differs. */
double align_truth(struct alignment *alignment);
const double *align_prediction(struct alignment *alignment, double truth);

#endif
