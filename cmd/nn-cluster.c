/* nn-cluster: how well clusters match classes, or how well they stand apart. */
#include "base/pool.h"
#include "eval/counts.h"
#include "eval/points.h"
#include "eval/settings.h"
#include "metrics/partition.h"
#include "text/writer.h"

#include <stdlib.h>

static bool silhouette, per_row;
static long sample = UNSET, threads = UNSET;

static const struct option options[] = {
    {"matrix", 0, NULL, "read a typed square of counts", .flag = &eval_settings.matrix},
    {"silhouette", 0, NULL, "read points, with the cluster last or in -p", .flag = &silhouette},
    {"ignore", 'x', "COLS", "columns that are not coordinates", .text = &eval_settings.ignore},
    {"per-row", 0, NULL, "print each point's silhouette", .flag = &per_row},
    {"sample", 0, "N", "use a sample of N points", .integer = &sample, .min = 2, .max = INFINITY},
    {"seed", 0, "N", "the sample's seed", .integer = &eval_settings.seed, .max = INFINITY},
    {"threads", 'j', "N", "threads (default: the CPUs)", .integer = &threads, .min = 1,
     .max = POOL_MAX_THREADS},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-cluster",
        .operands = "[FILE]...",
        .purpose = "Print the Rand index and mutual information of truth and cluster, or points' "
                   "silhouette.",
        .example = "nn-cluster --silhouette -x id points.csv",
        .groups = {{"Options", options},
                   eval_summary_options(&eval_settings),
                   eval_row_options(&eval_settings),
                   table_options(&eval_settings.input),
                   writer_options(&eval_settings.output)},
    };
    return options_parse(&command, argc, argv);
}

static const struct measure agreement_measures[] = {
    {"n", {tally_n}, COUNT},
    {"classes", {partition_classes}, COUNT},
    {"clusters", {partition_clusters}, COUNT},
    {"rand", {partition_rand}},
    {"adjusted_rand", {partition_adjusted_rand}},
    {"mi", {partition_mi}},
    {"nmi", {partition_nmi}},
    {"ami", {partition_ami}},
    {"homogeneity", {partition_homogeneity}},
    {"completeness", {partition_completeness}},
    {"v_measure", {partition_nmi}},
    {"fowlkes_mallows", {partition_fowlkes_mallows}},
    {"purity", {partition_purity}},
    {0},
};

static const struct measure separation_measures[] = {
    {"n", {.clustering = clustering_n}, COUNT},
    {"clusters", {.clustering = clustering_clusters}, COUNT},
    {"silhouette", {.clustering = clustering_silhouette}},
    {"calinski_harabasz", {.clustering = clustering_calinski_harabasz}},
    {"davies_bouldin", {.clustering = clustering_davies_bouldin}},
    {0},
};

static unsigned settle_agreement(struct side *side)
{
    counts_settle(side, COUNTS_CLUSTERS);
    return 0;
}

static void advise_agreement(const struct subject *subject)
{
    if (!partition_is_whole(subject->analysis))
        subject_warn(subject, "the weights are fractions, so the measures that count pairs or "
                              "shuffles of rows are nan");
}

static const struct evaluator agreement = {
    .measures = agreement_measures,
    .takes_matrix = true,
    .state_size = sizeof(struct cells),
    .bind = counts_bind,
    .add = counts_add,
    .settle = settle_agreement,
    .analyse = counts_analyse,
    .discard = free,
    .apply = counts_apply,
    .advise = advise_agreement,
};

static unsigned settle_separation(struct side *side)
{
    size_t count, *ids = labels_sorted(side->labels, NULL, &count);
    if (count < 2)
        die("there is only one cluster, and a silhouette needs two");
    labels_warn_alike(side->labels, ids, count);
    free(ids);
    if (sample != UNSET)
        points_sample(side, (size_t)sample);
    return 0;
}

static void advise_separation(const struct subject *subject)
{
    const struct clustering *clustering = subject->analysis;
    if (clustering->clusters < 2 || clustering->n <= (double)clustering->clusters)
        subject_warn(subject, "the figures are nan: they need at least two clusters, and more "
                              "points than clusters; is the cluster in another column (-p)?");
}

static void write_names(const struct side *side, struct writer *out)
{
    (void)side;
    writer_word(out, "cluster\tsilhouette");
}

static void write_rows(const struct subject *subject, struct writer *out)
{
    const struct points *points = subject->state;
    double *silhouettes = clustering_silhouettes(subject->analysis);
    for (size_t i = 0; i < points->count; i++) {
        subject_start_row(subject, out);
        writer_label(out, labels_text(subject->side->labels, points->clusters[i]));
        writer_number(out, silhouettes[i]);
        writer_end_row(out);
    }
    free(silhouettes);
}

static struct evaluator separation = {
    .measures = separation_measures,
    .truth = TRUTH_NONE,
    .state_size = sizeof(struct points),
    .bind = points_bind,
    .add = points_add,
    .settle = settle_separation,
    .analyse = points_analyse,
    .discard = points_discard,
    .apply = points_apply,
    .advise = advise_separation,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_require(per_row, "--per-row", silhouette, "--silhouette");
    options_require(sample != UNSET, "--sample", silhouette, "--silhouette");
    options_require(eval_settings.ignore, "--ignore", silhouette, "--silhouette");
    options_exclude(per_row, "--per-row", eval_settings.get, "--get");
    options_exclude(silhouette, "--silhouette",
                    eval_settings.truth || eval_settings.truth_file || eval_settings.matrix,
                    "--truth, --truth-file or --matrix");
    if (threads != UNSET)
        pool_set_threads((size_t)threads);
    if (per_row) {
        separation.write_names = write_names;
        separation.write_rows = write_rows;
    }
    evaluate(silhouette ? &separation : &agreement, files);
}
