/* A model's answer to a row, as the fields that nn-predict prints after the truth. */
#ifndef NET_ANSWER_H
#define NET_ANSWER_H

#include "net/code.h"
#include "net/encoder.h"

enum answer_detail { DETAIL_SCORES, DETAIL_OUTPUTS, DETAIL_NETS, DETAIL_NONE };

struct answer_style {
    enum answer_detail detail;
    const size_t *classes; /* label ids, for the scores; the model may lack some */
    size_t class_count;
    double threshold; /* or NaN */
    size_t positive;  /* its place in the model */
};

/* The model's own classes, and no threshold. */
struct answer_style answer_usual_style(const struct model *model);

void answer_write_names(const struct model *model, const struct answer_style *style,
                        struct writer *out);

/* For a row that has no answer. */
void answer_write_missing(const struct model *model, const struct answer_style *style,
                          struct writer *out);

enum { ANSWER_ROWS = 8 * MATRIX_TILE_ROWS };

/* One thread's room to answer up to ANSWER_ROWS rows: each is put, all are run, each is written. */
struct answerer {
    const struct model *model;
    const struct encoder *encoder;
    struct pass pass;
    float *scratch;
    struct decision decision;
};

struct answerer answerer_new(const struct model *model, const struct encoder *encoder);
void answerer_free(struct answerer *answerer);

static inline void answerer_put(struct answerer *answerer, size_t place, struct grid_row row)
{
    encoder_apply(answerer->encoder, row, answerer->scratch, pass_row(&answerer->pass, 0, place));
}

/* Returns the net inputs of the last layer, once pass_forward has run. */
static inline float *answerer_nets(const struct answerer *answerer, size_t place)
{
    return pass_row(&answerer->pass, answerer->model->network.depth, place);
}

/* False, and nothing is written, if the network has overflowed. */
bool answerer_write(struct answerer *answerer, size_t place, const struct answer_style *style,
                    struct writer *out);

#endif
