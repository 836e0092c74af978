#include "eval/curves.h"

#include "eval/predictions.h"
#include "eval/result.h"
#include "metrics/roc.h"
#include "text/writer.h"

void curves_write_class_names(const struct predictions *predictions, struct writer *out)
{
    (void)predictions;
    writer_word(out, "class\tauc\taverage_precision\tsupport");
}

void curves_write_classes(const struct result *result, struct writer *out)
{
    const struct roc *roc = result->analysis;
    for (size_t class = 0; class < result->predictions->class_count; class++) {
        if (!roc_evaluates(&roc->rows->rules, class))
            continue;
        result_start_row(result, out);
        writer_label(out, predictions_class(result->predictions, class));
        writer_number(out, roc->curves[class].auc);
        writer_number(out, roc->curves[class].average_precision);
        writer_count(out, roc->curves[class].positives);
        writer_end_row(out);
    }
}

void curves_write_point_names(const struct predictions *predictions, struct writer *out)
{
    (void)predictions;
    writer_word(out, "fpr\ttpr\tthreshold\tprecision\ttp\tfp\tclass");
}

static void write_point(const struct result *result, size_t class, struct point point,
                        struct writer *out)
{
    const struct roc *roc = result->analysis;
    writer_relieve(out);
    result_start_row(result, out);
    writer_number(out, point.fp / roc->curves[class].negatives);
    writer_number(out, point.tp / roc->curves[class].positives);
    writer_exact(out, roc->rows->rules.sign * point.threshold + 0.0);
    writer_number(out, point.tp + point.fp > 0 ? point.tp / (point.tp + point.fp) : 1);
    writer_count(out, point.tp);
    writer_count(out, point.fp);
    writer_label(out, predictions_class(result->predictions, class));
    writer_end_row(out);
}

/* From 0 to 1 along the curve. */
static double progress(const struct curve *curve, struct point point)
{
    if (isnan(curve->auc))
        return (point.tp + point.fp) / (curve->positives + curve->negatives);
    return (point.tp / curve->positives + point.fp / curve->negatives) / 2;
}

static void write_curve(const struct result *result, size_t class, size_t max_points,
                        struct writer *out)
{
    const struct roc *roc = result->analysis;
    const struct ranking *ranking = &roc->rows->rankings[class];
    struct point point = ranking_start(ranking);
    size_t points = 1, stretch = 0;
    while (max_points != SIZE_MAX && ranking_next(ranking, roc->weights, &point))
        points++;

    write_point(result, class, point = ranking_start(ranking), out);
    while (ranking_next(ranking, roc->weights, &point)) {
        if (points > max_points && point.below) {
            size_t reached =
                (size_t)(progress(&roc->curves[class], point) * (double)(max_points - 1));
            if (reached == stretch || reached >= max_points - 1)
                continue;
            stretch = reached;
        }
        write_point(result, class, point, out);
    }
}

void curves_write_points(const struct result *result, size_t max_points, struct writer *out)
{
    bool any_written = !result->first;
    const struct roc *roc = result->analysis;
    for (size_t class = 0; class < result->predictions->class_count; class++) {
        if (!roc_evaluates(&roc->rows->rules, class))
            continue;
        if (any_written)
            writer_end_block(out);
        write_curve(result, class, max_points, out);
        any_written = true;
    }
}

void curves_write_bin_names(const struct predictions *predictions, struct writer *out)
{
    (void)predictions;
    writer_word(out, "predicted\tobserved\tcount");
}

void curves_write_bins(const struct result *result, struct writer *out)
{
    const struct roc *roc = result->analysis;
    for (size_t i = 0; i < CALIBRATION_BINS; i++) {
        struct bin bin = roc->calibration.bins[i];
        if (bin.n == 0)
            continue;
        result_start_row(result, out);
        writer_number(out, bin.predicted / bin.n);
        writer_number(out, bin.observed / bin.n);
        writer_count(out, bin.n);
        writer_end_row(out);
    }
}
