/* Finds the columns whose sparse inputs say something that the other inputs do not. Weights for
 * many rare values can learn any rows by heart, and that stops training before the rest is learned.
 * So only columns that pass this test get such weights in most kinds of network. */
#ifndef SEARCH_SCREEN_H
#define SEARCH_SCREEN_H

#include "search/errors.h"

/* A new array that says for each column whether its sparse inputs explain some of the errors. */
bool *screen_columns(const struct plan *plan, const struct errors *errors);

#endif
