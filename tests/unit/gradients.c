/* Backpropagation against finite differences of a plain forward pass in double precision, for every
 * pairing of hidden activation, output and loss. It prints how many it tried. */
#include "check.h"
#include "feature/encoder_fit.h"
#include "fit/problem.h"
#include "plan/plan.h"

#include <stdio.h>

enum { ROWS = 6, INPUTS = 3, WIDEST = 18 };

static const size_t hidden[] = {WIDEST, 4};

static double plain_loss(int loss, double output, double target, const struct activation *function)
{
    double error = fabs(output - target), low = function->low;
    double p = (output - low) / (1 - low), wanted = (target - low) / (1 - low);
    if (loss == LOSS_CROSS_ENTROPY)
        return -wanted * log(p) - (function->shape == SHAPE_ROW ? 0 : (1 - wanted) * log(1 - p));
    if (loss == LOSS_ABSOLUTE)
        return error;
    return loss == LOSS_HUBER && error > 1 ? error - 0.5 : error * error / 2;
}

/* The weight at `nudged` counts as `nudge` more than it is. */
static double row_loss(const struct problem *model, size_t row, const float *nudged, double nudge)
{
    const struct examples *examples = model->train_set;
    const struct network *network = model->network;
    const struct head *head = examples->committee->heads;
    const struct layer *layer = network->layers;
    double in[WIDEST] = {0}, out[WIDEST] = {0}, loss = 0,
           truth = examples->rows.dataset->targets[row];
    for (size_t i = 0; i < INPUTS; i++)
        out[i] = grid_value(grid_row(&examples->rows.dataset->inputs, row), i);
    for (; layer <= network_output(network); layer++) {
        memcpy(in, out, sizeof in);
        memset(out, 0, sizeof out);
        for (size_t at = 0; at < layer->width * (layer->fan_in + 1); at++) {
            size_t i = at / layer->width, n = at % layer->width;
            const float *weight = packed_at(&layer->weights, i, n);
            out[n] += (*weight + (weight == nudged ? nudge : 0)) * (i < layer->fan_in ? in[i] : 1);
        }
        activation_apply(layer->activation, layer->steepness, false, out, layer->width);
    }
    layer--;
    for (size_t n = 0; n < layer->width; n++) {
        double off = layer->activation->low == -1 ? -1 : 0, bit = truth == (double)n ? 1 : off;
        loss += plain_loss((int)head->loss, out[n],
                           head->classes.count ? bit
                                               : (truth - head->scaler.centre) / head->scaler.scale,
                           layer->activation);
    }
    return loss;
}

/* The rows' weights are 1 to ROWS. */
static double mean_loss(const struct problem *model, const float *nudged, double nudge)
{
    double sum = 0;
    for (size_t row = 0; row < ROWS; row++)
        sum += (double)(row + 1) * row_loss(model, row, nudged, nudge);
    return sum / (ROWS * (ROWS + 1) / 2.0);
}

static void check(const struct dataset *dataset, const struct activation *act,
                  const struct activation *output, enum loss id)
{
    const double nudge = 1e-7;
    struct subset rows = dataset_all(dataset);
    struct train_request request = request_empty();
    struct plan plan = plan_start(&request, rows);
    struct head head = plan_head(&plan, id);
    head.activation = output;
    head.steepness = output->shape == SHAPE_SIGMOID ? 0.75f : 1;
    struct committee committee = {.encoder =
                                      encoder_fit(rows, &(struct encoder_config){SCALE_NONE})};
    committee_add_head(&committee, head);
    head.ops->fit(committee.heads, rows);
    struct architecture layers = {
        hidden, COUNT(hidden), act, act->shape == SHAPE_SIGMOID ? 0.75f : 1, 3, 3};
    struct network before = architecture_build(layers, &committee, 3),
                   after = network_copy(&before);
    struct examples examples = examples_new(&committee, rows, false);
    struct problem still = {.network = &before, .train_set = &examples};
    struct backprop backprop = backprop_new(&after, ROWS, OPTIMIZER_SGD);
    struct batch batch = examples_batch(&examples, rows.rows, ROWS, 1.0f / ROWS);
    double loss = backprop_step(&backprop, &batch, (struct update){.rate = 1, .decay = 1}) / ROWS;

    CHECK(is_close(loss, mean_loss(&still, NULL, 0), 1e-5), "%s, %s, loss %d: the loss is %g",
          act->name, output->name, (int)id, loss);
    for (size_t l = 0; l < before.depth; l++) {
        const struct layer *layer = &before.layers[l];
        for (size_t at = 0; at < layer->width * (layer->fan_in + 1); at++) {
            size_t i = at / layer->width, n = at % layer->width;
            const float *weight = packed_at(&layer->weights, i, n);
            double got = *weight - *packed_at(&after.layers[l].weights, i, n);
            double slope = (mean_loss(&still, weight, nudge) - mean_loss(&still, weight, -nudge)) /
                           (2 * nudge);
            CHECK(is_close(got, slope, 1e-5), "%s, %s, loss %d, layer %zu: %g, not %g", act->name,
                  output->name, (int)id, l, got, slope);
        }
    }
    backprop_free(&backprop);
    plan_free(&plan);
    free(rows.rows);
    examples_free(&examples);
    committee_free(&committee);
    network_free(&before);
    network_free(&after);
}

/* Returns how many pairings it checked. */
static int check_outputs(struct dataset *dataset, const struct activation *act, bool classes)
{
    static const char *const outputs[] = {"linear", "sigmoid", "bipolar-sigmoid", "tanh",
                                          "softmax"};
    int count = 0;
    for (size_t i = 0; i < COUNT(outputs) - !classes; i++)
        for (int loss = i == 0 || !classes; loss <= LOSS_HUBER; loss++, count++)
            check(dataset, act, activation_find(outputs[i]), (enum loss)loss);
    return count;
}

int main(void)
{
    static struct labels classes;
    static struct column columns[] = {{.role = ROLE_INPUT, .slot = 0},
                                      {.role = ROLE_INPUT, .slot = 1},
                                      {.role = ROLE_INPUT, .slot = 2},
                                      {.role = ROLE_TARGET}};
    static double targets[ROWS] = {0, 1, 2, 2, 1, 2}, weights[ROWS] = {1, 2, 3, 4, 5, 6};
    static struct dataset dataset = {
        .schema = {.columns = columns, .count = INPUTS + 1, .width = INPUTS + 1, .slots = INPUTS},
        .targets = targets,
        .weights = weights,
        .rows = ROWS};
    struct random random = {5};
    int count = 0;
    schema_add_target(&dataset.schema, INPUTS);
    dataset.inputs = grid_empty(INPUTS);
    for (size_t row = 0; row < ROWS; row++) {
        double values[INPUTS];
        for (size_t i = 0; i < INPUTS; i++)
            values[i] = 4 * random_uniform(&random) - 2;
        grid_add(&dataset.inputs, values);
        labels_add_number(&classes, targets[row]);
    }
    for (const struct activation *act = activations; act->shape != SHAPE_ROW; act++) {
        for (int task = TASK_CLASSIFY; task <= TASK_REGRESS && act->shape != SHAPE_DISCRETE;
             task++) {
            columns[INPUTS].type = task == TASK_CLASSIFY ? TYPE_CATEGORY : TYPE_NUMBER;
            columns[INPUTS].labels = task == TASK_CLASSIFY ? &classes : NULL;
            count += check_outputs(&dataset, act, task == TASK_CLASSIFY);
        }
    }
    printf("%d\n", count);
}
