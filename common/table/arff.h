/* The part of an ARFF file above its rows. */
#ifndef TABLE_ARFF_H
#define TABLE_ARFF_H

#include "table/layout.h"

/* Consumes all up to the line "@data", and fills in a zeroed layout. */
void arff_read_header(struct layout *layout, struct input *input);

/* Samples the rows, and learns from them whether commas or blanks part the fields. */
void arff_sample(struct layout *layout, struct sample *rows, struct input *input, size_t lines);

#endif
