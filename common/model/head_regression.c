#include "model/head_regression.h"

#include "base/memory.h"

#include <stdlib.h>

/* libm's last bits differ between systems, and they would reach the model. So these two are made of
 * exactly rounded operations. For x > 0, log x = e log 2 + 2 atanh((m - 1) / (m + 1)). */
static double logarithm(double x)
{
    int exponent;
    double m = frexp(x * M_SQRT1_2, &exponent) * M_SQRT2, s = (m - 1) / (m + 1), sum = 0;
    for (int power = 19; power > 0; power -= 2)
        sum = sum * s * s + 2.0 / power;
    return exponent * M_LN2 + s * sum;
}

static double exponential(double x)
{
    double twos = round(x * M_LOG2E), rest = x - twos * M_LN2, sum = 1;
    for (int power = 13; power > 0; power--)
        sum = 1 + sum * rest / power;
    return ldexp(sum, (int)twos);
}

/* A wild input would make an exponential explode, so it rises only as far as the training targets
 * went, and then in a straight line. It never reaches 0. */
static double tame_exponential(double x, double knee)
{
    return x > knee ? exponential(knee) * (1 + x - knee) : exponential(MAX(x, knee - 200));
}

double regression_value(const struct head *head, double output)
{
    double x = head->link == LINK_LOG ? tame_exponential(output, head->knee) : output;
    x = head->scaler.centre + head->scaler.scale * x;
    x = head->link == LINK_LOG1P ? tame_exponential(x, head->knee) - 1 : x;
    return head->floored && x < head->floor ? head->floor : x;
}

/* What the loss compares with the output, or under LINK_LOG with its exponential. */
static double scaled(const struct head *head, double target)
{
    double x = head->link == LINK_LOG1P ? logarithm(1 + target) : target;
    return (x - head->scaler.centre) / head->scaler.scale;
}

double regression_output(const struct head *head, double value)
{
    double x = scaled(head, value);
    return head->link == LINK_LOG ? logarithm(MAX(x, 1e-30)) : x;
}

/* Of the targets as the link takes them. */
static struct column_stats linked_stats(const struct head *head, struct subset rows)
{
    if (head->link != LINK_LOG1P)
        return stats_of_target(rows, head->target);
    struct dataset linked = {.schema.target_count = 1,
                             .targets = allocate(rows.dataset->rows, sizeof(double))};
    for (size_t i = 0; i < rows.count; i++)
        linked.targets[rows.rows[i]] = logarithm(1 + subset_target(rows, i, head->target));
    struct column_stats stats = stats_of_target((struct subset){&linked, rows.rows, rows.count}, 0);
    free(linked.targets);
    return stats;
}

void regression_reach(struct head *head, struct subset rows)
{
    struct column_stats stats = linked_stats(head, rows);
    if (head->link == LINK_IDENTITY)
        head->floored &= stats.low >= head->floor;
    else
        head->knee = MAX(head->knee,
                         head->link == LINK_LOG ? regression_output(head, stats.high) : stats.high);
}

/* Under LINK_LOG the map is a factor. Otherwise it is the line of least squares, if that rises. */
void regression_follow(struct head *head, struct subset rows, const double *predictions)
{
    double n = (double)rows.count, mean_x = 0, mean_y = 0, xx = 0, xy = 0;
    for (size_t i = 0; i < rows.count; i++) {
        mean_x += scaled(head, predictions[i]) / n;
        mean_y += scaled(head, subset_target(rows, i, head->target)) / n;
    }
    for (size_t i = 0; i < rows.count; i++) {
        double x = scaled(head, predictions[i]) - mean_x;
        xx += x * x;
        xy += x * (scaled(head, subset_target(rows, i, head->target)) - mean_y);
    }
    double slope = head->link == LINK_LOG ? mean_y / mean_x : xy / xx;
    slope = slope > 0 && isfinite(slope) ? slope : 1;
    if (head->link != LINK_LOG)
        head->scaler.centre += head->scaler.scale * (mean_y - slope * mean_x);
    head->scaler.scale *= slope;
}

/* A bounded output gets the target's range in the middle eight tenths of its own. */
static void regression_fit(struct head *head, struct subset rows)
{
    struct column_stats stats = linked_stats(head, rows);
    double centre = stats_mean(&stats), scale = stats_deviation(&stats);
    double low = head->activation->low;
    if (stats.count == 0)
        die("the target, %s, has no values in the training rows",
            column_title(schema_target(&rows.dataset->schema, head->target)));
    if (head->activation->shape == SHAPE_SIGMOID) {
        scale = (stats.high - stats.low) / (0.8 * (1 - low));
        centre = stats.low / 2 + stats.high / 2 - (scale > 1e-300 ? scale : 1) * (1 + low) / 2;
    } else if (head->link == LINK_LOG) {
        scale = centre;
        centre = 0;
    }
    if (!isfinite(scale + centre))
        die("the target's values are too large to scale");
    head->width = 1;
    head->scaler = (struct scaler){.centre = centre, .scale = scale > 1e-300 ? scale : 1};
    regression_reach(head, rows);
}

static void regression_encode(const struct head *head, double target, float *outputs, size_t stride)
{
    (void)stride;
    *outputs = (float)scaled(head, target);
}

static double regression_decode(const struct head *head, const float *logits, double *outputs,
                                double *scores)
{
    (void)scores;
    if (head->activation->function == ACT_LINEAR)
        *outputs = (double)head->steepness * *logits;
    else
        head_activate(head, logits, outputs);
    return regression_value(head, *outputs);
}

/* Under LINK_LOG, a shift makes the predictions add up to the targets. */
static struct correction match_total(const struct head *head, const struct loss_input *input)
{
    double observed = 0, predicted = 0;
    for (size_t i = 0; i < input->rows; i++) {
        size_t cell = head_cell(head, input, i);
        if (isnan(input->targets[cell]))
            continue;
        observed += input->weights[cell] * input->targets[cell];
        predicted +=
            input->weights[cell] * regression_value(head, *head_row(head, input->logits, i));
    }
    return (struct correction){1, observed > 0 ? (float)logarithm(observed / predicted) : 0};
}

const struct head_ops regression_head = {
    .fit = regression_fit,
    .encode = regression_encode,
    .decode = regression_decode,
    .calibrate = match_total,
};
