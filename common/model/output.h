/* What a model says about one of its targets. A result for that target is the prediction, which is
 * a number or a class's id, and then a score for each class. Tags count as classes, and the
 * prediction is the likeliest one. */
#ifndef MODEL_OUTPUT_H
#define MODEL_OUTPUT_H

#include "feature/vocabulary.h"

struct output {
    const struct column *column;
    struct vocabulary classes; /* that any committee has; none for a number */
    bool probabilities;        /* every committee's scores are */
    double spread;             /* of a number: about its standard deviation */
    double least;              /* no predicted number is below this */
};

/* The prediction that follows from the mean of several results. */
static inline double output_decide(const struct output *output, const double *mean)
{
    const double *scores = mean + 1;
    size_t best = 0;
    for (size_t i = 1; i < output->classes.count; i++)
        best = scores[i] > scores[best] ? i : best;
    return output->classes.count ? (double)output->classes.ids[best] : *mean;
}

/* Whether a row's truth is this class, or is a set of tags that holds it. */
static inline bool output_has(const struct output *output, double truth, size_t id)
{
    return output->column->bags ? bag_has(bags_get(output->column->bags, truth), id)
                                : truth == (double)id;
}

/* The truth less the result: of a number, or of the probability of the class in this place. */
static inline double output_error(const struct output *output, const double *result, double truth,
                                  size_t place)
{
    if (!output->classes.count)
        return truth - *result;
    return output_has(output, truth, output->classes.ids[place]) - result[1 + place];
}

#endif
