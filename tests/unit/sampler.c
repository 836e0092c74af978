/* Usage: sampler THREADS. The sample of rows for the backward pass has no bias, and a step on it
 * has the gradient of the rows that were drawn. */
#include "base/pool.h"
#include "check.h"
#include "net/backprop.h"

#include <string.h>

enum { ROWS = 64, OUTPUTS = 5, INPUTS = 150 };

static struct random draws = {1};

/* The norms fall from 1 to below a hundredth. */
static double norm_of(size_t row)
{
    return pow(0.92, (double)row);
}

static void draw(struct sampler *sampler, uint64_t key)
{
    sampler_draw(sampler, key, 0, ROWS);
    sampler_list(sampler, ROWS);
}

static void check_draws(void)
{
    enum { TRIES = 20000 };
    struct sampler *sampler = sampler_new(ROWS, OUTPUTS);
    float copies[ROWS][GEMM_PAD];
    double sums[ROWS] = {0}, squares = 0, usual = 0, kept = 0, expected = 0;
    for (size_t row = 0; row < ROWS; row++) {
        matrix_row(sampler->deltas, row)[0] = (float)(0.6 * norm_of(row));
        matrix_row(sampler->deltas, row)[OUTPUTS - 1] = (float)(-0.8 * norm_of(row));
        usual += norm_of(row) * norm_of(row) / ROWS;
    }
    draw(sampler, 0);
    CHECK(sampler->count == ROWS, "the first step left rows out");
    for (size_t i = 0; i < TRIES; i++) {
        draw(sampler, random_next(&draws));
        sampler_copy_deltas(sampler, (struct matrix_view){*copies, GEMM_PAD}, 0, sampler->count);
        for (size_t place = 0; place < sampler->count; place++) {
            double norm = copies[place][0] / 0.6;
            sums[sampler->kept[place]] += norm / TRIES;
            squares += norm * norm / TRIES / ROWS;
        }
        kept += (double)sampler->count / TRIES;
    }
    for (size_t row = 0; row < ROWS; row++) {
        double chance = fmin(norm_of(row) / (sqrt(usual) / 2), 1);
        double error = sqrt((1 - chance) / chance / TRIES);
        CHECK(is_close(sums[row] / norm_of(row), 1, 5 * error + 1e-6),
              "row %zu counts %g times on average", row, sums[row] / norm_of(row));
        expected += chance;
    }
    CHECK(is_close(kept, expected, 0.01), "%g rows are kept, not %g", kept, expected);
    CHECK(squares < usual * (1 + 1 / 16.0), "the mean square rose from %g to %g", usual, squares);

    memset(sampler->deltas.values, 0, ROWS * sampler->deltas.stride * sizeof(float));
    *matrix_row(sampler->deltas, 9) = NAN;
    draw(sampler, 1);
    CHECK(sampler->count == 2 && sampler->kept[1] == 9, "the first row or a NaN was left out");
    sampler_free(sampler);
}

struct table {
    const float *inputs;
    const struct sampler *weights; /* of the rows, unless NULL */
};

static void copy_inputs(const struct batch *batch, const struct layer_input *inputs, size_t first,
                        size_t rows)
{
    const struct table *table = batch->context;
    for (size_t row = first; row < first + rows; row++)
        memcpy(matrix_row(inputs->dense, row), table->inputs + row * INPUTS,
               INPUTS * sizeof(float));
}

/* The loss is the square of the logits, and later rows weigh less. */
static void loss_grad(const struct batch *batch, size_t first, size_t rows,
                      struct matrix_view logits, struct matrix_view deltas, float *losses)
{
    const struct table *table = batch->context;
    for (size_t i = 0; i < rows; i++) {
        float factor = table->weights ? table->weights->draws[first + i].factor : 1;
        for (size_t n = 0; n < OUTPUTS; n++)
            matrix_row(deltas, i)[n] =
                matrix_row(logits, i)[n] * (float)norm_of(first + i) * factor;
        losses[i] = 1;
    }
}

static struct network network_of(size_t fan_in, size_t width, size_t depth, const char *act)
{
    struct network network = {0};
    for (size_t l = 0; l < depth; l++)
        network_add(&network, (struct layer){.fan_in = l ? width : fan_in,
                                             .width = l + 1 < depth ? width : OUTPUTS,
                                             .activation = activation_find(act),
                                             .steepness = 1});
    for (const struct layer *layer = network.layers; layer < network.layers + depth; layer++) {
        float *plain = random_floats(&draws, layer_weights(layer), 0.2);
        layer_read(layer, layer->weights.values, plain);
        free(plain);
    }
    return network;
}

/* The step's draws must be those that one thread makes from the step's key. */
static void check_same_draws(const struct backprop *backprop, double threshold, size_t rows)
{
    struct row_draw alone[ROWS];
    struct sampler again = *backprop->sampler;
    again.draws = alone;
    again.threshold = threshold;
    sampler_draw(&again, backprop->pass.key, 0, rows);
    for (size_t row = 0; row < rows; row++)
        CHECK(alone[row].factor == backprop->sampler->draws[row].factor, "row %zu has another draw",
              row);
}

/* With no rate and no momentum, both optimizers leave the gradient in their means. SGD takes all
 * rows backward, with the weights that the sampler drew. The steps cover the trials of both one
 * thread and all threads. */
static void check_steps(size_t width, const char *act)
{
    enum { STEPS = 14 };
    const struct update update = {.decay = 1, .beta2 = 0.99f};
    struct network network = network_of(INPUTS, width, 4, act);
    struct backprop sampled = backprop_new(&network, ROWS, OPTIMIZER_ADAM);
    struct backprop whole = backprop_new(&network, ROWS, OPTIMIZER_SGD);
    struct table table = {0};
    struct batch batch = {.context = &table, .inputs = copy_inputs, .loss_grad = loss_grad};
    sampled.pass.dropout = whole.pass.dropout = 0.1f;
    for (size_t step = 0; step < STEPS; step++) {
        float *inputs = random_floats(&draws, (size_t)ROWS * INPUTS, 1);
        batch.rows = ROWS - step % 2;
        sampled.pass.key = whole.pass.key = random_next(&draws);
        table = (struct table){inputs, NULL};
        double threshold = sampled.sampler->threshold;
        double loss = backprop_step(&sampled, &batch, update);
        CHECK(loss == (double)batch.rows, "the loss is that of %g rows", loss);
        CHECK(step == 0 || sampled.sampler->count < ROWS * 3 / 4, "too few rows are left out");
        check_same_draws(&sampled, threshold, batch.rows);
        table.weights = sampled.sampler;
        backprop_step(&whole, &batch, update);
        for (size_t i = 0; i < network.size; i++)
            CHECK(is_close(sampled.optimizer.means[i], whole.optimizer.means[i], 1e-6),
                  "%zu %s neurons, step %zu: the gradient is %g, not %g", width, act, step,
                  sampled.optimizer.means[i], whole.optimizer.means[i]);
        free(inputs);
    }
    backprop_free(&sampled);
    backprop_free(&whole);
    network_free(&network);
}

static bool is_sampled(struct network network, size_t rows, enum optimizer_id optimizer)
{
    struct backprop backprop = backprop_new(&network, rows, optimizer);
    bool sampled = backprop.sampler;
    backprop_free(&backprop);
    network_free(&network);
    return sampled;
}

/* The limits are those of nn-train(1). With 93 inputs, 202 hidden neurons make 20,003 weights. */
static void check_limits(void)
{
    CHECK(is_sampled(network_of(93, 202, 2, "relu"), 48, OPTIMIZER_ADAM), "no rows are sampled");
    CHECK(!is_sampled(network_of(93, 201, 2, "relu"), 48, OPTIMIZER_ADAM) &&
              !is_sampled(network_of(93, 202, 2, "relu"), 47, OPTIMIZER_ADAM) &&
              !is_sampled(network_of(5000, 0, 1, "relu"), 48, OPTIMIZER_ADAM),
          "a small network or batch is sampled");
    CHECK(!is_sampled(network_of(93, 202, 2, "relu"), 48, OPTIMIZER_SGD) &&
              !is_sampled(network_of(93, 202, 2, "relu"), 48, OPTIMIZER_NONE),
          "an optimizer other than Adam gets a sample");
    for (int which = 0; which < EMBEDDINGS; which++) {
        struct network network = {0};
        struct layer layer = {.fan_in = 200, .width = 200, .activation = activation_find("relu")};
        struct layer first = layer;
        first.embeddings[which] = (struct embedding){.inputs = 9, .per_row = 1, .width = 200};
        network_add(&network, first);
        network_add(&network, layer);
        CHECK(!is_sampled(network, 48, OPTIMIZER_ADAM), "a network with embeddings is sampled");
    }
}

int main(int argc, char **argv)
{
    CHECK(argc == 2, "give the number of threads");
    pool_set_threads(strtoul(argv[1], NULL, 10));
    check_draws();
    check_steps(80, "relu");  /* the threads share the rows */
    check_steps(120, "relu"); /* two threads own the neurons */
    check_steps(128, "tanh");
    check_limits();
}
