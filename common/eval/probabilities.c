#include "eval/probabilities.h"

#include "base/memory.h"
#include "eval/scores.h"

/* A row's sum may always be this far from 1, and never further than that, however it was rounded.
 */
#define MIN_TOLERANCE 0.001
#define MAX_TOLERANCE 0.15
#define SLACK 1e-9

enum { MAX_DIGITS = 9 };

/* The most that any score needs. */
struct precision {
    int decimals, significant;
};

static void take_score(struct precision *precision, double score)
{
    int decimals = 0, significant = 0;
    for (; significant < MAX_DIGITS && fabs(score - round(score)) > score * 1e-13; decimals++) {
        score *= 10;
        significant += score >= 1 - SLACK;
    }
    precision->decimals = MAX(precision->decimals, decimals);
    precision->significant = MAX(precision->significant, significant);
}

/* How far rounding can move a sum: by half a last decimal for each score, or by half a last
 * significant digit of the whole. */
static double rounding(const struct predictions *predictions)
{
    struct precision precision = {1, 1};
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct ranks *ranks = predictions->states[group];
        for (size_t class = 0; ranks && class < predictions->class_count; class++)
            for (size_t i = 0; ranks->rows.scores[class] && i < ranks->rows.count; i++)
                take_score(&precision, ranks->rows.scores[class][i]);
    }
    double by_decimals = (double)predictions->scores->series * pow(10, -precision.decimals) / 2;
    bool floating = precision.significant > 1 && precision.decimals > precision.significant;
    double by_digits = floating ? pow(10, 1 - precision.significant) / 2 : 0;
    return MIN(MAX(by_decimals, by_digits), MAX_TOLERANCE) - SLACK;
}

const char *probabilities_doubt(const struct predictions *predictions)
{
    double gap = 0;
    if (predictions->scores->raw)
        return "columns named score: hold no probabilities";
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct ranks *ranks = predictions->states[group];
        if (ranks && ranks->outside)
            return "some scores are not from 0 to 1";
        gap = ranks ? MAX(gap, ranks->gap) : gap;
    }
    if (gap > MIN_TOLERANCE + SLACK && gap > rounding(predictions))
        return "the scores of some rows do not sum to 1, even allowing for rounding";
    return NULL;
}
