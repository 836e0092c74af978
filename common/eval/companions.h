/* The files that are read row for row beside an evaluator's input: --truth-file and --versus. */
#ifndef EVAL_COMPANIONS_H
#define EVAL_COMPANIONS_H

#include "eval/evaluator.h"

struct companions {
    struct side *side, *other; /* `other` is for --versus, or NULL */
    struct table truths;
    uint64_t paired, lead; /* rows from --truth-file, and how far ahead the side's last line was */
    bool slipped;
};

void companions_open(struct companions *companions);

/* Dies if they have rows left. */
void companions_close(struct companions *companions);

/* For the side's present row. These die if the file has ended, or its truth differs. */
double companions_truth(struct companions *companions);
const double *companions_prediction(struct companions *companions, double truth);

#endif
