/* Reads a confusion matrix whose rows have a legend, as textbooks and Weka print it:
 *
 *     classified as -> a  b          a  b   <-- classified as
 *     a = yes         40  5         40  5 |  a = yes
 *     b = no          10 45         10 45 |  b = no
 */
#ifndef EVAL_LEGEND_H
#define EVAL_LEGEND_H

#include "eval/evaluator.h"

/* For a table of one file, just opened. If it is such a matrix, adds its counts to the group's
 * state and closes it; so too if it is empty. Otherwise it returns false, and has consumed nothing.
 */
bool legend_read(struct predictions *predictions, size_t group);

#endif
