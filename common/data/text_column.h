/* Columns of free text, lists and short messages. Their values are bags of tokens. */
#ifndef DATA_TEXT_COLUMN_H
#define DATA_TEXT_COLUMN_H

#include "data/labelled.h"

/* Whether the labels are really text; and turning them into bags. The column's labels are then the
 * hashes of its tokens, in rising order. */
bool text_column_recognise(const struct labelled_column *labelled);
void text_column_convert(const struct labelled_column *labelled);

/* Adds a bag of the text's known tokens to a model's column, and returns its number. */
double text_column_parse(const struct column *column, const char *text);

#endif
