/* nn-cluster: how well clusters match classes, or how well they stand apart. */

#include "eval/count_classes.h"
#include "eval/evaluate.h"
#include "eval/points.h"
#include "eval/result.h"
#include "metrics/partition.h"

#include <stdlib.h>

static struct eval_config config;
static bool silhouette, per_row;
static long sample = UNSET;

static const struct option options[] = {
    {"matrix", 0, NULL, "read a square of counts, typed or as Weka prints it",
     .flag = &config.matrix},
    {"silhouette", 0, NULL, "read points, with the cluster last or in -p", .flag = &silhouette},
    {"ignore", 'x', "COLS", "columns that are not coordinates", .text = &config.ignore,
     .adds = true},
    {"per-row", 0, NULL, "print each point's silhouette", .flag = &per_row},
    {"sample", 0, "N", "use a sample of N points", .integer = &sample, .min = 2, .max = INFINITY},
    {"seed", 0, "N", "the sample's seed", .integer = &config.seed, .max = INFINITY},

    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    config = eval_default_config();
    const struct command command = {
        .name = "nn-cluster",
        .operands = "[FILE]...",
        .purpose = "Print the Rand index and mutual information of truth and cluster, or points' "
                   "silhouette.",
        .example = "nn-cluster --silhouette -x id points.csv",
        .groups = {{"Clusters", options},
                   eval_summary_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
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

static unsigned finish_agreement(struct predictions *predictions)
{
    count_classes_finish(predictions, COUNTS_CLUSTERS);
    return 0;
}

static void warn_agreement(const struct result *result)
{
    if (!partition_is_whole(result->analysis))
        result_warn(result, "the weights are fractions, so the measures that count pairs or "
                            "shuffles of rows are nan");
}

static const struct evaluator agreement = {
    .measures = agreement_measures,
    .takes_matrix = true,
    .state_size = sizeof(struct counts),
    .bind = counts_bind_labels,
    .add = counts_add,
    .merge = counts_merge,
    .trim = count_classes_trim,
    .finish = finish_agreement,
    .analyse = counts_analyse,
    .discard = free,
    .apply = counts_apply,
    .warn = warn_agreement,
};

static unsigned finish_separation(struct predictions *predictions)
{
    size_t count, *ids = labels_sorted(predictions->labels, NULL, &count);
    if (count < 2)
        die("there is only one cluster, and a silhouette needs two");
    labels_warn_alike(predictions->labels, ids, count);
    free(ids);
    if (sample != UNSET)
        points_sample(predictions, (size_t)sample);
    return 0;
}

static void warn_separation(const struct result *result)
{
    const struct clustering *clustering = result->analysis;
    if (clustering->clusters < 2 || clustering->n <= (double)clustering->clusters)
        result_warn(result, "the figures are nan: they need at least two clusters, and more "
                            "points than clusters; is the cluster in another column (-p)?");
}

static void write_names(const struct predictions *predictions, struct writer *out)
{
    (void)predictions;
    writer_word(out, "cluster\tsilhouette");
}

static void write_rows(const struct result *result, struct writer *out)
{
    const struct points *points = result->state;
    double *silhouettes = clustering_silhouettes(result->analysis);
    for (size_t i = 0; i < points->count; i++) {
        result_start_row(result, out);
        writer_label(out, labels_text(result->predictions->labels, points->clusters[i]));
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
    .merge = points_merge,
    .finish = finish_separation,
    .analyse = points_analyse,
    .discard = points_discard,
    .apply = points_apply,
    .warn = warn_separation,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_require(per_row, "--per-row", silhouette, "--silhouette");
    options_require(sample != UNSET, "--sample", silhouette, "--silhouette");
    options_require(config.ignore, "--ignore", silhouette, "--silhouette");
    options_exclude(per_row, "--per-row", config.get, "--get");
    options_exclude(silhouette, "--silhouette",
                    config.truth || config.truth_file || config.id || config.matrix,
                    "--truth, --truth-file, --id or --matrix");

    if (per_row) {
        separation.write_names = write_names;
        separation.write_rows = write_rows;
    }

    return evaluate(silhouette ? &separation : &agreement, &config, files);
}
