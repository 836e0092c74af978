/* The words of a model file that hold its summary. nn-model(5) describes them. */
#ifndef MODEL_SUMMARY_FILE_H
#define MODEL_SUMMARY_FILE_H

#include "model/summary.h"
#include "store/lexer.h"

/* The words for one input or target; none if nothing is known. Neither ends the line. What is read
 * joins what the summary already has for that column. */
void summary_write(const struct summary *summary, const struct column *column, struct buffer *out);
void summary_read(struct summary *summary, struct column *column, struct lexer *lexer);

/* For format 2, whose words come before the column is known. */
struct column_summary summary_read_input(struct lexer *lexer);

#endif
