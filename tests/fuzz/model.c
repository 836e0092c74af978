/* The model reader on any bytes. A model that it accepts must answer a row, and be written. */
#include "harness.h"

#include "base/memory.h"
#include "model/model_read.h"
#include "model/model_write.h"
#include "predict/drift.h"
#include "predict/predictor.h"

static void use_model(void)
{
    struct model model = model_read("-");
    struct details details = {.shown = DETAIL_SCORES,
                              .quantiles.list = model.interval_count ? "0.5" : NULL};
    quantiles_finish(&details.quantiles);
    predictor_check(&model, details);
    struct predictor predictor = predictor_new(&model, details, PREDICTOR_ROWS);
    double *row = allocate(model.schema.slots + GEMM_PAD, sizeof *row);
    for (size_t i = 0; i < model.schema.slots; i++)
        row[i] = (double)(i % 4) - 1;
    for (size_t i = 0; i < model.schema.count; i++) {
        const struct column *column = &model.schema.columns[i];
        if (column->role == ROLE_INPUT && column->bags) {
            bags_add(column->bags, 1, 1);
            row[column->slot] = bags_end(column->bags);
        }
    }
    predictor_run(&predictor, &(struct grid_row){row, AS_DOUBLES}, 1);
    struct drift drift = drift_new(&model);
    drift_free(&drift);
    model_write(&model, &(struct buffer){0});
    model_free(&model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    harness_run(use_model, data, size);
    return 0;
}
