#include "export/networks.h"

#include "export/runtime_network.h"
#include "model/head_classes.h"

static void add_row(struct source *source, const struct layer *layer, int which, size_t input)
{
    const float *row = which == DENSE ? NULL : layer_embedding_row(layer, which, input);
    for (size_t n = 0; n < (row ? layer->embeddings[which].width : layer->width); n++)
        ADD_DOUBLES(&source->weights, (row ? row[n] : *packed_at(&layer->weights, input, n)) /
                                          (layer->unit > 0 ? layer->unit : 1));
}

static void add_layer(struct source *source, const struct layer *layer, bool first, bool last)
{
    const struct activation *f = layer->activation;
    double factor = f->shape == SHAPE_DISCRETE ? 1 : layer->steepness;
    size_t width = layer->width, inputs = layer->fan_in;
    for (size_t i = 0; i <= inputs + layer->embeddings[LOOKUPS].inputs; i++)
        add_row(source, layer, i <= inputs ? DENSE : LOOKUPS, i <= inputs ? i : i - inputs - 1);
    factor *= f->function == ACT_TANH ? 2 : 1;
    ADD_SETTINGS(source, factor * (layer->unit > 0 ? layer->unit : 1));
    ADD_STEP(source, "layer", 0, first ? 0 : inputs, last, divide_up(width, RT_BLOCK), width);
    source->neurons = MAX(source->neurons, round_up(width + 1, RT_BLOCK));
}

/* The functions of one shape share a step. Softmax belongs to the head. */
static void add_activation(struct source *source, const struct layer *layer)
{
    const struct activation *f = layer->activation;
    if (f->function == ACT_LINEAR || f->shape == SHAPE_ROW)
        return;
    const char *name = f->shape == SHAPE_SIGMOID ? "sigmoid" : f->leak > 0 ? "relu" : f->name;
    name = f->shape == SHAPE_DISCRETE ? "threshold" : name;
    ADD_SETTINGS(source, f->shape == SHAPE_OPEN ? f->leak : f->low, f->value(0));
    ADD_STEP(source, name, .count = divide_up(layer->width, RT_BLOCK));
}

static void add_head(struct source *source, const struct head *head, double weight, size_t slot)
{
    const struct vocabulary *all = &source->model->outputs[head->target].classes;
    size_t classes = head->classes.count, first = head->target * head->width;
    ADD_SETTINGS(source, weight);
    for (size_t i = 0; i < classes; i++)
        ADD_SETTINGS(source, (double)vocabulary_place(all, (double)head->classes.ids[i]));
    if (!classes) {
        double least = head->floored ? head->floor : -INFINITY;
        ADD_SETTINGS(source, head->scaler.centre, head->scaler.scale, head->knee, least);
        ADD_STEP(source, "regress", slot, head->link, first);
    } else if (head->codebook) {
        for (size_t i = 0; i < classes * head->width; i++)
            ADD_SETTINGS(source, head->codebook[i]);
        ADD_SETTINGS(source, head->activation->low == -1 ? -1 : 0, head->logistic ? 1 : 2);
        ADD_STEP(source, "code", slot, head->width, first, classes);
    } else {
        bool softmax = head->activation->shape == SHAPE_ROW;
        ADD_STEP(source, softmax ? "softmax" : "scores", slot, 0, first, classes);
    }
}

/* Sparse inputs go straight into the first layer's sums. The score of a perceptron is its logit. */
static void add_network(struct source *source, const struct committee *committee,
                        const struct network *network)
{
    const struct layer *first = network->layers, *last = network_output(network);
    bool discrete = last->activation->shape == SHAPE_DISCRETE;
    for (size_t i = 0; i < committee->encoder.count; i++) {
        const struct feature *feature = &committee->encoder.features[i];
        for (size_t n = 0; n < feature->width && feature->place == SPARSE; n++)
            add_row(source, first, SPARSE, feature->first + n);
        if (source->weights.length)
            inputs_add_lookup(source, feature, 0, first->embeddings[SPARSE].width);
    }
    for (const struct layer *layer = first; layer <= last; layer++) {
        add_layer(source, layer, layer == first, layer == last);
        if (layer < last || !discrete || committee->heads->ops != &local_code_head)
            add_activation(source, layer);
    }
}

/* The outputs of the first target start at values[slot]. */
static void add_committee(struct source *source, const struct committee *committee, size_t slot)
{
    inputs_add_features(source, &committee->encoder);
    for (size_t i = 0; i < committee->count; i++) {
        add_network(source, committee, &committee->members[i].network);
        for (size_t t = 0; t < committee->head_count; t++)
            add_head(source, &committee->heads[t], committee->members[i].weight,
                     slot + t * source->width);
    }
}

static void add_doubts(struct source *source, const struct intervals *intervals, size_t variance)
{
    const struct schema *schema = &source->model->schema;
    for (size_t i = 0; i < intervals->doubt_count; i++) {
        struct doubt doubt = intervals->doubts[i];
        const struct column *column = &schema->columns[doubt.column];
        bool always = doubt.cause == DOUBT_ALWAYS, blank = always || doubt.cause == DOUBT_BLANK;
        double low = always                                         ? INFINITY
                     : doubt.cause == DOUBT_UNSEEN && !column->bags ? 0
                                                                    : -INFINITY;
        double high = always ? 0 : doubt.cause == DOUBT_AFTER ? doubt.end : INFINITY;
        ADD_SETTINGS(source, pow(doubt.deviation, 2), low, high, blank);
        ADD_STEP(source, "doubt", column->slot, variance);
    }
    for (const struct column *c = schema->columns; c < schema->columns + schema->count; c++) {
        if (c->role == ROLE_INPUT && !c->labels) {
            struct fences fences = summary_fences(&source->model->summary, c);
            ADD_SETTINGS(source, NAN, fences.low, fences.high, 0);
            ADD_STEP(source, "doubt", c->slot, variance);
        }
    }
}

/* Joined models each add their part of a quantile, and the last one applies the floor. */
static void add_intervals(struct source *source, size_t index, const double *levels, size_t count)
{
    const struct model *model = source->model;
    const struct intervals *own = &model->intervals[index];
    size_t slot = source->spare + 2 + own->target * source->width, variance = source->values;
    double models = 0, least = model->outputs[own->target].least;
    for (size_t i = 0; i < model->interval_count; i++) {
        models += model->intervals[i].target == own->target;
        least = model->intervals[i].target == own->target && i > index ? -INFINITY : least;
    }
    source->values += 2;
    if (own->noise.count)
        add_committee(source, &own->noise, variance + 1);
    add_doubts(source, own, variance);
    for (size_t q = 0; q < count; q++) {
        struct interval_level at = intervals_level(own, levels[q]);
        ADD_SETTINGS(source, 1 / models, at.level, at.score, at.normal, own->power, own->offset,
                     least, !own->noise.count);
        for (size_t i = 0; i < own->zero_step_count; i++)
            ADD_SETTINGS(source, own->zero_steps[i].prediction, own->zero_steps[i].share);
        ADD_STEP(source, "quantile", slot, variance, slot + 1 + q, own->zero_step_count);
    }
}

void networks_add(struct source *source, const struct quantiles *quantiles)
{
    for (size_t i = 0; i < source->model->committee_count; i++)
        add_committee(source, &source->model->committees[i], source->spare + 2);
    for (size_t i = 0; i < source->model->interval_count && quantiles->names.count; i++)
        add_intervals(source, i, quantiles->levels, quantiles->names.count);
}
