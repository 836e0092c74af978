/* The lines of a model file that hold a network and its output code. */
#ifndef MODEL_NETWORK_FILE_H
#define MODEL_NETWORK_FILE_H

#include "model/model.h"

/* The member has its encoder, and its head has the target's classes or scaler. */
void network_file_read(struct member *member, struct lexer *lexer);

void network_file_write(const struct member *member, struct buffer *out);

#endif
