#include "eval/words.h"

#include "base/memory.h"
#include "text/positive.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

const char *const words_usual[][FIT_WORDS] = {
    [ROLE_TRUTH] = {"truth", "y_true", "actual", "observed", "gold"},
    [ROLE_PREDICTION] = {"prediction", "y_pred", "predicted", "pred", "yhat"},
    [ROLE_SCORE] = {"score", "y_score", "probability", "prob"}};

/* The words of each sort, in the order of their bits. */
static const char *const vocabulary[] = {
    " truth true actual actuals observed obs gold ground groundtruth gt measured reference ytrue ",
    " y label labels class target test outcome expected real ytest ",
    (" prediction predictions predicted predict pred preds ypred yhat hat forecast fitted scored "
     "hyp hypothesis "),
    " score scores logit logits decision confidence ",
    " probability probabilities prob probs proba probas ",
    " p ",
};

static bool is_in_word(unsigned char c)
{
    return isalnum(c) || c >= 0x80;
}

/* A word also ends before a capital, and between letters and digits. */
static size_t word_length(const unsigned char *at)
{
    size_t length = 1;
    while (is_in_word(at[length]) && !isdigit(at[length]) == !isdigit(*at) &&
           !(isupper(at[length]) && islower(at[length - 1])))
        length++;
    return length;
}

struct words words_of(const char *name)
{
    struct words words = {0};
    for (size_t length; *name; name += length) {
        length = is_in_word(*name) ? word_length((const unsigned char *)name) : 1;
        if (!is_in_word(*name))
            continue;
        char word[sizeof words.stem];
        size_t sort = 0, used = strlen(words.stem);
        snprintf(word, sizeof word, " %.*s ", (int)MIN(length, sizeof word - 3), name);
        for (char *c = word; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        while (sort < COUNT(vocabulary) && !strstr(vocabulary[sort], word))
            sort++;
        words.sorts |= 1u << sort;
        if (sort == COUNT(vocabulary))
            strncat(words.stem, word + 1, MIN(length, sizeof words.stem - 1 - used));
    }
    return words;
}

const char *words_last(const char *name)
{
    const char *last = name;
    for (; *name; name += is_in_word(*name) ? word_length((const unsigned char *)name) : 1)
        last = is_in_word(*name) ? name : last;
    return last;
}

void words_add_usual(struct names *names)
{
    static const char *const others[] = {"label",           "y_test",     "true_label",
                                         "predicted_label", "true_class", "predicted_class",
                                         "ground_truth"};
    for (enum eval_role role = ROLE_TRUTH; role < ROLE_SCORE; role++)
        for (const char *const *name = words_usual[role]; *name; name++)
            names_add(names, *name);
    for (size_t i = 0; i < COUNT(others); i++)
        names_add(names, others[i]);
}

static enum fit fit_of_truth(const char *name, struct words words, const char *twin)
{
    if (words.sorts & (WORD_PREDICTION | WORD_ANY_SCORE))
        return FIT_NONE;
    if (*words.stem && !strcmp(words.stem, twin))
        return words.sorts & WORD_TRUTH ? FIT_WORDS : FIT_TWIN;
    if (*words.stem)
        return words.sorts & WORD_TRUTH ? FIT_IN_PART : FIT_NONE;
    if (words.sorts & WORD_TRUTH)
        return FIT_WORDS;
    if (!strcasecmp(name, "label") || (strlen(name) > 4 && !strcasecmp(words_last(name), "test")))
        return FIT_LABEL;
    return words.sorts ? FIT_WEAK : FIT_NONE;
}

enum fit words_fit(const struct names *names, size_t column, enum eval_role role, const char *twin)
{
    const char *name = names->at[column];
    for (enum fit fit = 0; words_usual[role][fit]; fit++)
        if (!strcasecmp(name, words_usual[role][fit]))
            return fit;

    /* These are named for a class, a quantile or a weight. */
    if ((*name && name[1] == ':') ||
        (!strcasecmp(name, "true") && names_find(names, "false") != NOT_FOUND))
        return FIT_NONE;
    struct words words = words_of(name);
    if (role == ROLE_TRUTH)
        return fit_of_truth(name, words, twin);
    if (words.sorts & WORD_ANY_SCORE ? role != ROLE_SCORE
                                     : role != ROLE_PREDICTION || !(words.sorts & WORD_PREDICTION))
        return FIT_NONE;
    if (!*words.stem)
        return FIT_WORDS;
    if (role == ROLE_SCORE && !(words.sorts & (WORD_SCORE | WORD_PROBABILITY)))
        return positive_partner(words.stem) ? FIT_IN_PART : FIT_NONE; /* p1, but not p_value */
    return words.sorts & WORD_PROBABILITY ? FIT_WEAK : FIT_IN_PART;
}
