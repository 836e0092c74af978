/* The model reader on any bytes. A model that it accepts must answer a row, and be written. */
#include "harness.h"

#include "base/memory.h"
#include "net/answer.h"

static void use_model(void)
{
    struct model model = model_read("-");
    struct encoder encoder = encoder_new(&model, NULL);
    struct answerer answerer = answerer_new(&model, &encoder);
    struct answer_style style = answer_usual_style(&model);
    struct writer out = {.config = &(struct writer_config){.digits = STREAM_DIGITS}};
    double *row = allocate(model.width + MATRIX_PAD, sizeof *row);
    for (size_t i = 0; i < model.width; i++)
        row[i] = (double)(i % 4) - 1;
    answerer_put(&answerer, 0, (struct grid_row){row, false});
    pass_forward(&answerer.pass, 0, 1);
    answerer_write(&answerer, 0, &style, &out);
    model_write(&model, &(struct buffer){0});
    model_free(&model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    harness_run(use_model, data, size);
    return 0;
}
