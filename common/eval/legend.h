/* Reads a confusion matrix whose rows have a legend, as textbooks and Weka print it:
 *
 *     classified as -> a  b          a  b   <-- classified as
 *     a = yes         40  5         40  5 |  a = yes
 *     b = no          10 45         10 45 |  b = no
 *
 * The letters are its keys. The other words of the heading may be in any language. */
#ifndef EVAL_LEGEND_H
#define EVAL_LEGEND_H

#include "eval/sources.h"

/* If the open file is empty, or has matrices with a legend, takes it and returns true.
 * Otherwise it consumes nothing. */
bool legend_read(struct inputs *inputs);

#endif
