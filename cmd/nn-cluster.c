/* nn-cluster: how well clusters match classes, or how well they stand apart. */
#include "base/memory.h"
#include "eval/counts.h"
#include "eval/evaluate.h"
#include "eval/roles.h"
#include "metrics/clustering.h"
#include "metrics/partition.h"
#include "table/columns.h"

#include <stdlib.h>

enum { AMI = 2 * COUNTS_NEED_ORDER };

static struct eval_config config = {EVAL_DEFAULTS};
static bool silhouette, per_row;
static long sample = UNSET;

static const struct option options[] = {
    {"matrix", 0, NULL, "read a table of counts that you have typed", .flag = &config.matrix},
    {"silhouette", 0, NULL, "read points, with the cluster in the last column",
     .flag = &silhouette},
    {"ignore", 'x', "COLS", "columns that are not coordinates", .text = &config.ignore,
     .adds = true},
    {"per-row", 0, NULL, "print the silhouette of each point", .flag = &per_row},
    {"sample", 0, "N", "use a random sample of N points", .integer = &sample, .min = 2,
     .max = INFINITY},
    {"ci", 0, NULL, "add confidence intervals to the means of --mean", .flag = &config.ci},
    {"seed", 0, "N", "the random seed of --sample", .integer = &config.seed, .max = INFINITY},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-cluster",
        .operands = "[FILE]...",
        .purpose = "Measure how well clusters match the true classes, or stand apart.",
        .example = "nn-cluster -g adjusted_rand iris-clusters.pred",
        .main_options = {"get", "silhouette", "ignore", "per-row", "sample", "truth", "prediction",
                         "truth-file", "by"},
        .groups = {{"Clusters", options},
                   eval_summary_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

#define AGREEMENT(name) offsetof(struct partition, name)
#define SEPARATION(name) offsetof(struct clustering, name)

static const struct measure agreement_measures[] = {
    {"n", AGREEMENT(n), COUNT},
    {"classes", AGREEMENT(classes), COUNT},
    {"clusters", AGREEMENT(clusters), COUNT},
    {"rand", AGREEMENT(rand)},
    {"adjusted_rand", AGREEMENT(adjusted_rand)},
    {"mi", AGREEMENT(mi)},
    {"nmi", AGREEMENT(nmi)},
    {"ami", AGREEMENT(ami), .needs = AMI},
    {"homogeneity", AGREEMENT(homogeneity)},
    {"completeness", AGREEMENT(completeness)},
    {"v_measure", AGREEMENT(nmi)},
    {"fowlkes_mallows", AGREEMENT(fowlkes_mallows)},
    {"purity", AGREEMENT(purity)},
    {0},
};

static const struct measure separation_measures[] = {
    {"n", SEPARATION(n), COUNT},
    {"clusters", SEPARATION(clusters), COUNT},
    {"silhouette", SEPARATION(silhouette), .needs = CLUSTERING_SILHOUETTE},
    {"calinski_harabasz", SEPARATION(calinski_harabasz)},
    {"davies_bouldin", SEPARATION(davies_bouldin), .needs = CLUSTERING_DAVIES_BOULDIN},
    {0},
};

static unsigned finish_agreement(struct evaluation *evaluation)
{
    counts_finish(evaluation, COUNTS_CLUSTERS);
    return AMI;
}

static void *analyse_agreement(const struct evaluation *evaluation, const void *state,
                               const double *weights)
{
    struct confusion *confusion = counts_analyse(evaluation, state, weights);
    struct partition *partition = partition_from(confusion, evaluation->wanted & AMI);
    free(confusion);
    return partition;
}

static void warn_agreement(const struct result *result)
{
    if (!((const struct partition *)result->analysis)->whole)
        groups_warn(result, "the weights are fractions, so the measures that count pairs or "
                            "shuffles of rows are nan");
}

/* The cluster is in the column of --prediction, else in the last. Every other column that no option
 * names is a coordinate. */
static void bind_points(struct evaluation *evaluation)
{
    struct table *table = &evaluation->table;
    const char *spec = config.prediction;
    size_t cluster = spec ? columns_one(table, "--prediction", spec)
                          : columns_follow(table, table_first_width(table) - 1);
    bool *taken = columns_flags(table, "--ignore", config.ignore);
    if (roles_weight(&config, table))
        taken[columns_one(table, "--weight", roles_weight(&config, table))] = true;
    /* A name may look like a range. */
    size_t named = config.by ? columns_named(table, config.by) : NOT_FOUND;
    bool *grouping = columns_flags(table, "--by", named == NOT_FOUND ? config.by : NULL);
    for (size_t i = 0; i < table_width(table); i++)
        taken[i] |= grouping[i] || i == named;
    free(grouping);
    if (taken[cluster])
        die_usage("column %zu holds the clusters, but another option names it; give --prediction",
                  cluster + 1);
    if (table_width(table) != table_first_width(table))
        table_die(table, NOT_FOUND, "%zu columns, but the points so far had %zu",
                  table_width(table), table_first_width(table));
    table_use(table, cluster, VALUE_LABEL, evaluation->classes.labels);
    for (size_t i = 0; i < table_first_width(table); i++) {
        size_t column = columns_follow(table, i);
        if (column != cluster && !taken[column])
            table_use(table, column, VALUE_NUMBER, NULL);
    }
    if (table_places(table) < 2)
        table_die(table, NOT_FOUND, "there is a cluster, but no coordinate");
    free(taken);
}

static void add_points(struct evaluation *evaluation, void *state, const struct block *block)
{
    struct points *points = state;
    points->width = POINT_CLUSTER + evaluation->width;
    for (size_t row = 0; row < block->rows; row++) {
        points->values = grow(points->values, points->count, points->width * sizeof(double));
        double *point = points->values + points->count++ * points->width;
        point[POINT_WEIGHT] = block_weight(block, row);
        memcpy(point + POINT_CLUSTER, block->prediction + row * block->stride,
               evaluation->width * sizeof *point);
    }
}

/* Keeps at most --sample points, in their order. */
static void draw_sample(struct points *points)
{
    struct random random = random_start((uint64_t)config.seed, 0);
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++)
        if (random_below(&random, points->count - i) < (size_t)sample - kept)
            memmove(points->values + kept++ * points->width, points->values + i * points->width,
                    points->width * sizeof(double));
    points->count = kept;
}

static void *analyse_points(const struct evaluation *evaluation, const void *state,
                            const double *weights)
{
    (void)weights;
    return clustering_from(state, evaluation->wanted | (per_row ? CLUSTERING_SILHOUETTE : 0));
}

static unsigned finish_separation(struct evaluation *evaluation)
{
    size_t count, *ids = labels_sorted(evaluation->classes.labels, NULL, &count);
    if (count < 2)
        die("there is only one cluster, and a silhouette needs two");
    labels_warn_alike(evaluation->classes.labels, ids, count);
    free(ids);
    for (size_t group = 0; group < evaluation->group_count && sample != UNSET; group++)
        draw_sample(evaluation->states[group]);
    return CLUSTERING_SILHOUETTE | CLUSTERING_DAVIES_BOULDIN;
}

static void warn_separation(const struct result *result)
{
    if (!((const struct clustering *)result->analysis)->defined)
        groups_warn(result, "the figures are nan: they need at least two clusters, and more "
                            "points than clusters; is the cluster in another column (-p)?");
}

static void write_rows(const struct result *result, struct writer *out)
{
    const struct points *points = result->state;
    const struct clustering *clustering = result->analysis;
    for (size_t i = 0; i < points->count; i++) {
        size_t cluster = (size_t)points->values[i * points->width + POINT_CLUSTER];
        groups_start_row(result, out);
        writer_label(out, labels_text(result->evaluation->classes.labels, cluster));
        writer_number(out, clustering->silhouettes[i]);
        writer_end_row(out);
    }
}

static struct evaluator separation = {
    .measures = separation_measures,
    .truth = TRUTH_NONE,
    .state_size = sizeof(struct points),
    .bind = bind_points,
    .add = add_points,
    .finish = finish_separation,
    .analyse = analyse_points,
    .warn = warn_separation,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_require(per_row, "--per-row", silhouette, "--silhouette");
    options_require(sample != UNSET, "--sample", silhouette, "--silhouette");
    options_require(config.ignore, "--ignore", silhouette, "--silhouette");
    options_exclude(per_row, "--per-row", eval_wants_summary(&config), "--get or --mean");
    options_require(config.ci, "--ci", config.mean, "--mean");
    options_exclude(silhouette, "--silhouette",
                    config.truth || config.truth_file || config.id || config.matrix,
                    "--truth, --truth-file, --id or --matrix");

    if (per_row) {
        separation.header = "cluster\tsilhouette";
        separation.write_rows = write_rows;
    }
    struct evaluator agreement = counts_evaluator();
    agreement.measures = agreement_measures;
    agreement.bind = counts_bind_labels;
    agreement.finish = finish_agreement;
    agreement.analyse = analyse_agreement;
    agreement.warn = warn_agreement;
    agreement.population = NULL;
    return evaluate(silhouette ? &separation : &agreement, &config, files);
}
