/* The lines of a model file that hold a network and its output code. */
#ifndef MODEL_NETWORK_FILE_H
#define MODEL_NETWORK_FILE_H

#include "model/committee.h"

/* The committee's heads have their targets' classes or scalers. Its first network completes them,
 * and the others must agree with that. */
struct network network_file_read(struct committee *committee, struct lexer *lexer);

/* `head` is any of the network's. */
void network_file_write(const struct network *network, const struct head *head, struct buffer *out);

#endif
