/* The lines of a model file that hold a network and its output code. */
#ifndef MODEL_NETWORK_FILE_H
#define MODEL_NETWORK_FILE_H

#include "model/model.h"

/* The head has the target's classes or scaler. A group's first network completes it, and the others
 * must agree with it. */
struct network network_file_read(const struct encoder *encoder, struct head *head,
                                 struct lexer *lexer);

void network_file_write(const struct network *network, const struct head *head, struct buffer *out);

#endif
