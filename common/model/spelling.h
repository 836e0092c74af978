/* How a column is written, as words in a model file. */
#ifndef MODEL_SPELLING_H
#define MODEL_SPELLING_H

#include "data/schema.h"
#include "store/lexer.h"

/* Adds words to the present line; for most columns, none. */
void spelling_write(const struct column *column, struct buffer *out);

/* Takes those words, if they come next, in a model of this format. */
struct spelling spelling_read(struct lexer *lexer, int format);

/* Gives what was read to the column, before its labels are read. Models that answer together must
 * agree on how their numbers are written. */
void spelling_join(struct column *column, struct spelling spelling, const struct lexer *lexer);

#endif
