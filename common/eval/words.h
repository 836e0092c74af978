/* What the words in a column's name say of its role, as in y_test, trueLabel or .pred_yes. */
#ifndef EVAL_WORDS_H
#define EVAL_WORDS_H

#include "text/names.h"

enum eval_role { ROLE_TRUTH, ROLE_PREDICTION, ROLE_SCORE };

enum {
    WORD_TRUTH = 1,
    WORD_TARGET = 2, /* as label and y: alone it means the truth, but predicted_label does not */
    WORD_PREDICTION = 4,
    WORD_SCORE = 8,
    WORD_PROBABILITY = 16,
    WORD_P = 32,
    WORD_OTHER = 64,
    WORD_ANY_SCORE = WORD_SCORE | WORD_PROBABILITY | WORD_P
};

struct words {
    unsigned sorts; /* of all the words, as bits */
    char stem[64];  /* the other words, joined and in lower case: "spam" for Predicted_Spam */
};

struct words words_of(const char *name);

/* The last word of a name, which may be a class: "1" for p1, and "yes" for .pred_yes. */
const char *words_last(const char *name);

/* How well a name fits a role: the lower, the better. A usual name has its place in its list. */
enum fit { FIT_WORDS = 6, FIT_TWIN, FIT_LABEL, FIT_WEAK, FIT_IN_PART, FIT_LAST, FIT_NONE };

/* The usual names of each role, up to a NULL. The first is also the name of the role's option. */
extern const char *const words_usual[][FIT_WORDS];

/* `twin` is the stem of the prediction's name: spam is the truth beside predicted_spam. */
enum fit words_fit(const struct names *names, size_t column, enum eval_role role, const char *twin);

/* Adds the names that the reader should expect in a header. */
void words_add_usual(struct names *names);

#endif
