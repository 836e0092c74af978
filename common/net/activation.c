#include "net/activation.h"

#include "base/buffer.h"
#include "base/message.h"

#include <math.h>
#include <string.h>

double activation_leak = NEURON_LEAK;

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

static double leaky_relu_slope(double x)
{
    return x > 0 ? 1 : activation_leak;
}

static double leaky_relu(double x)
{
    return times(x, leaky_relu_slope(x));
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

const struct activation activations[] = {
    {"linear", NEURON_LINEAR, SHAPE_OPEN, -INFINITY, INFINITY, linear, one},
    {"step", NEURON_STEP, SHAPE_DISCRETE, 0, 1, step, zero},
    {"bipolar-step", NEURON_BIPOLAR_STEP, SHAPE_DISCRETE, -1, 1, bipolar_step, zero},
    {"sign", NEURON_SIGN, SHAPE_DISCRETE, -1, 1, sign, zero},
    {"sigmoid", NEURON_SIGMOID, SHAPE_SIGMOID, 0, 1, sigmoid, sigmoid_slope},
    {"bipolar-sigmoid", NEURON_BIPOLAR_SIGMOID, SHAPE_SIGMOID, -1, 1, bipolar_sigmoid,
     bipolar_sigmoid_slope},
    {"tanh", NEURON_TANH, SHAPE_SIGMOID, -1, 1, tanh, tanh_slope},
    {"relu", NEURON_RELU, SHAPE_OPEN, 0, INFINITY, relu, step},
    {"leaky-relu", NEURON_LEAKY_RELU, SHAPE_OPEN, -INFINITY, INFINITY, leaky_relu,
     leaky_relu_slope},
    {"elu", NEURON_ELU, SHAPE_OPEN, -1, INFINITY, elu, elu_slope},
    {"silu", NEURON_SILU, SHAPE_OPEN, -0.27846454276107380, INFINITY, silu, silu_slope},
    {"softplus", NEURON_SOFTPLUS, SHAPE_OPEN, 0, INFINITY, softplus, sigmoid},
    {"gelu", NEURON_GELU, SHAPE_OPEN, -0.16997120747990369, INFINITY, gelu, gelu_slope},
    {"softmax", NEURON_SOFTMAX, SHAPE_ROW, 0, 1},
    {"log-softmax", NEURON_LOG_SOFTMAX, SHAPE_ROW, -INFINITY, 0},
    {0},
};

const struct activation *activation_find(const char *name)
{
    for (const struct activation *activation = activations; activation->name; activation++)
        if (!strcmp(activation->name, name))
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
        apply_to_row(activation->function == NEURON_LOG_SOFTMAX, steepness, derivative, values,
                     count);
        return;
    }
    double (*function)(double) = derivative ? activation->slope : activation->value;
    double inner = activation->shape == SHAPE_DISCRETE ? 1 : steepness;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            values[i] = function(inner * values[i]) * (derivative ? steepness : 1);
}
