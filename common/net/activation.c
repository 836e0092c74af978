#include "net/activation.h"

#include "base/buffer.h"
#include "base/message.h"

#include <math.h>
#include <strings.h>

static double linear(double x)
{
    return x;
}

static double one(double x)
{
    (void)x;
    return 1;
}

static double zero(double x)
{
    (void)x;
    return 0;
}

static double step(double x)
{
    return x > 0;
}

static double bipolar_step(double x)
{
    return 2 * step(x) - 1;
}

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

static double sigmoid(double x)
{
    return x > -700 ? 1 / (1 + exp(-x)) : exp(x);
}

static double sigmoid_slope(double x)
{
    double small = exp(-fabs(x));
    return small / ((1 + small) * (1 + small));
}

static double bipolar_sigmoid(double x)
{
    return tanh(x / 2);
}

static double bipolar_sigmoid_slope(double x)
{
    return 2 * sigmoid_slope(x);
}

static double tanh_slope(double x)
{
    return 4 * sigmoid_slope(2 * x);
}

/* A factor that has fallen to 0 outweighs an infinite x. */
static double times(double x, double factor)
{
    return factor == 0 ? 0 : x * factor;
}

static double relu(double x)
{
    return x > 0 ? x : 0;
}

static double elu(double x)
{
    return x > 0 ? x : expm1(x);
}

static double elu_slope(double x)
{
    return x > 0 ? 1 : exp(x);
}

static double silu(double x)
{
    return times(x, sigmoid(x));
}

static double silu_slope(double x)
{
    return sigmoid(x) + times(x, sigmoid_slope(x));
}

static double softplus(double x)
{
    return relu(x) + log1p(exp(-fabs(x)));
}

static double normal_below(double x)
{
    return erfc(-x * M_SQRT1_2) / 2;
}

static double gelu(double x)
{
    return times(x, normal_below(x));
}

static double gelu_slope(double x)
{
    return normal_below(x) + times(x, exp(-x * x / 2) / sqrt(2 * M_PI));
}

// clang-format off
const struct activation activations[] = {
    {.name = "linear", .function = ACT_LINEAR, .shape = SHAPE_OPEN,
     .low = -INFINITY, .high = INFINITY, .value = linear, .slope = one},
    {.name = "step", .function = ACT_STEP, .shape = SHAPE_DISCRETE,
     .low = 0, .high = 1, .value = step, .slope = zero},
    {.name = "bipolar-step", .function = ACT_BIPOLAR_STEP, .shape = SHAPE_DISCRETE,
     .low = -1, .high = 1, .value = bipolar_step, .slope = zero},
    {.name = "sign", .function = ACT_SIGN, .shape = SHAPE_DISCRETE,
     .low = -1, .high = 1, .value = sign, .slope = zero},
    {.name = "sigmoid", .function = ACT_SIGMOID, .shape = SHAPE_SIGMOID,
     .low = 0, .high = 1, .value = sigmoid, .slope = sigmoid_slope},
    {.name = "bipolar-sigmoid", .function = ACT_BIPOLAR_SIGMOID, .shape = SHAPE_SIGMOID,
     .low = -1, .high = 1, .value = bipolar_sigmoid, .slope = bipolar_sigmoid_slope},
    {.name = "tanh", .function = ACT_TANH, .shape = SHAPE_SIGMOID,
     .low = -1, .high = 1, .value = tanh, .slope = tanh_slope},
    {.name = "relu", .function = ACT_RELU, .shape = SHAPE_OPEN,
     .low = 0, .high = INFINITY, .value = relu, .slope = step},
    {.name = "leaky-relu", .function = ACT_LEAKY_RELU, .shape = SHAPE_OPEN,
     .low = -INFINITY, .high = INFINITY, .value = relu, .slope = step, .leak = DEFAULT_LEAK},
    {.name = "elu", .function = ACT_ELU, .shape = SHAPE_OPEN,
     .low = -1, .high = INFINITY, .value = elu, .slope = elu_slope},
    {.name = "silu", .function = ACT_SILU, .shape = SHAPE_OPEN,
     .low = -0.27846454276107380, .high = INFINITY, .value = silu, .slope = silu_slope},
    {.name = "softplus", .function = ACT_SOFTPLUS, .shape = SHAPE_OPEN,
     .low = 0, .high = INFINITY, .value = softplus, .slope = sigmoid},
    {.name = "gelu", .function = ACT_GELU, .shape = SHAPE_OPEN,
     .low = -0.16997120747990369, .high = INFINITY, .value = gelu, .slope = gelu_slope},
    {.name = "softmax", .function = ACT_SOFTMAX, .shape = SHAPE_ROW,
     .low = 0, .high = 1},
    {.name = "log-softmax", .function = ACT_LOG_SOFTMAX, .shape = SHAPE_ROW,
     .low = -INFINITY, .high = 0},
    {0},
};
// clang-format on

const struct activation *activation_find(const char *name)
{
    for (const struct activation *activation = activations; activation->name; activation++)
        if (!strcasecmp(activation->name, name))
            return activation;
    return NULL;
}

const struct activation *activation_choose(const char *what, const char *name,
                                           bool allows(const struct activation *))
{
    const struct activation *activation = activation_find(name);
    if (activation && (!allows || allows(activation)))
        return activation;
    struct buffer known = {0};
    for (activation = activations; activation->name; activation++)
        if (!allows || allows(activation))
            buffer_add_item(&known, activation->name);
    die_usage("%s cannot be \"%s\"; it is one of: %s", what, name, buffer_text(&known));
}

double activation_invert(const struct activation *activation, double y)
{
    if (activation->shape == SHAPE_ROW)
        return log(y);
    return log((y - activation->low) / (1 - y)) / (activation->function == ACT_TANH ? 2 : 1);
}

/* The largest value's share is kept out of the sum, so that 1 - p and log p keep their digits. */
static void apply_to_row(bool logarithm, double steepness, bool derivative, double *values,
                         size_t count)
{
    size_t top = 0;
    for (size_t i = 1; i < count; i++)
        top = values[i] > values[top] || isnan(values[i]) ? i : top;
    double most = values[top], rest = isnan(most) || most == -INFINITY ? NAN : 0;
    for (size_t i = 0; i < count; i++) {
        double gap = i == top ? 0 : (values[i] / 2 - most / 2) * steepness * 2, power = exp(gap);
        values[i] = logarithm && !derivative ? gap : power;
        rest += i == top ? 0 : power;
    }
    for (size_t i = 0; i < count; i++) {
        double p = values[i] / (1 + rest), others = i == top ? rest / (1 + rest) : 1 - p;
        if (derivative)
            values[i] = steepness * others * (logarithm ? 1 : p);
        else
            values[i] = logarithm ? values[i] - log1p(rest) : p;
    }
}

void activation_apply(const struct activation *activation, double steepness, bool derivative,
                      double *values, size_t count)
{
    if (activation->shape == SHAPE_ROW) {
        apply_to_row(activation->function == ACT_LOG_SOFTMAX, steepness, derivative, values, count);
        return;
    }
    double (*function)(double) = derivative ? activation->slope : activation->value;
    double inner = activation->shape == SHAPE_DISCRETE ? 1 : steepness;
    for (size_t i = 0; i < count; i++) {
        double x = inner * values[i];
        if (isnan(x))
            continue;
        double y = function(x);
        if (activation->leak != 0 && x <= 0)
            y = derivative ? activation->leak : x * activation->leak;
        values[i] = derivative ? y * steepness : y;
    }
}
