#include "eval/curves.h"

#include "eval/side.h"
#include "metrics/roc.h"
#include "text/writer.h"

void curves_write_class_names(const struct side *side, struct writer *out)
{
    (void)side;
    writer_word(out, "class\tauc\taverage_precision\tsupport");
}

void curves_write_classes(const struct subject *subject, struct writer *out)
{
    const struct roc *roc = subject->analysis;
    for (size_t class = 0; class < subject->side->class_count; class++) {
        if (!roc_judges(&roc->rows->rules, class))
            continue;
        subject_start_row(subject, out);
        writer_label(out, side_class(subject->side, class));
        writer_number(out, roc->curves[class].auc);
        writer_number(out, roc->curves[class].average_precision);
        writer_count(out, roc->curves[class].positives);
        writer_end_row(out);
    }
}

void curves_write_point_names(const struct side *side, struct writer *out)
{
    (void)side;
    writer_word(out, "fpr\ttpr\tthreshold\tprecision\ttp\tfp\tclass");
}

static void write_point(const struct subject *subject, size_t class, struct point point,
                        struct writer *out)
{
    const struct roc *roc = subject->analysis;
    writer_relieve(out);
    subject_start_row(subject, out);
    writer_number(out, point.fp / roc->curves[class].negatives);
    writer_number(out, point.tp / roc->curves[class].positives);
    writer_exact(out, roc->rows->rules.sign * point.threshold + 0.0);
    writer_number(out, point.tp + point.fp > 0 ? point.tp / (point.tp + point.fp) : 1);
    writer_count(out, point.tp);
    writer_count(out, point.fp);
    writer_label(out, side_class(subject->side, class));
    writer_end_row(out);
}

/* From 0 to 1 along the curve. */
static double progress(const struct curve *curve, struct point point)
{
    if (isnan(curve->auc))
        return (point.tp + point.fp) / (curve->positives + curve->negatives);
    return (point.tp / curve->positives + point.fp / curve->negatives) / 2;
}

static void write_curve(const struct subject *subject, size_t class, size_t most,
                        struct writer *out)
{
    const struct roc *roc = subject->analysis;
    const struct ranking *ranking = &roc->rows->rankings[class];
    struct point point = ranking_start(ranking);
    size_t points = 1, stretch = 0;
    while (most != SIZE_MAX && ranking_next(ranking, roc->weights, &point))
        points++;

    write_point(subject, class, point = ranking_start(ranking), out);
    while (ranking_next(ranking, roc->weights, &point)) {
        if (points > most && point.below) {
            size_t reached = (size_t)(progress(&roc->curves[class], point) * (double)(most - 1));
            if (reached == stretch || reached >= most - 1)
                continue;
            stretch = reached;
        }
        write_point(subject, class, point, out);
    }
}

void curves_write_points(const struct subject *subject, size_t most, struct writer *out)
{
    static bool any_written;
    const struct roc *roc = subject->analysis;
    for (size_t class = 0; class < subject->side->class_count; class++) {
        if (!roc_judges(&roc->rows->rules, class))
            continue;
        if (any_written && out->config->header == HEADER_COMMENT)
            buffer_add_text(&out->text, "\n\n");
        write_curve(subject, class, most, out);
        any_written = true;
    }
}

void curves_write_bin_names(const struct side *side, struct writer *out)
{
    (void)side;
    writer_word(out, "predicted\tobserved\tcount");
}

void curves_write_bins(const struct subject *subject, struct writer *out)
{
    const struct roc *roc = subject->analysis;
    for (size_t i = 0; i < CALIBRATION_BINS; i++) {
        struct bin bin = roc->calibration.bins[i];
        if (bin.n == 0)
            continue;
        subject_start_row(subject, out);
        writer_number(out, bin.predicted / bin.n);
        writer_number(out, bin.observed / bin.n);
        writer_count(out, bin.n);
        writer_end_row(out);
    }
}
