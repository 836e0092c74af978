#include "model/model.h"

#include <stdlib.h>

void model_free(struct model *model)
{
    encoder_free(model->member.encoder);
    free(model->member.encoder);
    network_free(&model->member.network);
    head_free(&model->member.head);
    free(model->schema.columns);
}
