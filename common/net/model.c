#include "net/model.h"

#include <stdlib.h>

size_t model_inputs(const struct model *model)
{
    size_t inputs = 0;
    for (const struct column *c = model->columns; c < model->columns + model->width; c++)
        if (c->role == ROLE_INPUT)
            inputs += !c->labels + column_extras(c);
    return inputs;
}

void model_free(struct model *model)
{
    for (struct column *column = model->columns; column < model->columns + model->width; column++) {
        free(column->edges);
        free(column->members);
        free(column->place_of);
        if (!model->owns_text)
            continue;
        if (column->labels)
            labels_free(column->labels);
        free(column->labels);
        free((char *)column->name);
    }
    if (model->owns_text)
        free((char *)model->missing);
    free(model->columns);
    free(model->words);
    network_free(&model->network);
}
