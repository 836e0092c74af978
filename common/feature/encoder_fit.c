#include "feature/encoder_fit.h"

#include "base/memory.h"
#include "base/pool.h"
#include "feature/cross.h"

#include <stdlib.h>

enum {
    MAX_GAP_DATES = 5,      /* each two of the first so many dates have a gap */
    MAX_CODE_COLUMNS = 256, /* a wider table holds measurements, such as pixels */
};

struct encoder_job {
    struct subset rows, sample;
    const struct encoder_config *config;
    struct feature (*features)[2]; /* of each slot: the main one, and codes; unused without ops */
};

static void fit_feature(struct feature *feature, const struct encoder_job *job,
                        const struct column_stats *stats)
{
    feature->flagged = stats->count > 0 && stats->count < (double)job->rows.count;
    feature->ops->fit(feature, &(struct feature_source){
                                   .column = &job->rows.dataset->schema.columns[feature->column],
                                   .rows = job->rows,
                                   .stats = stats,
                                   .config = job->config});
}

static void fit_strip(void *context, size_t strip)
{
    const struct encoder_job *job = context;
    size_t first = strip * STATS_STRIP;
    size_t count = MIN(STATS_STRIP, job->rows.dataset->schema.slots - first);
    struct column_stats stats[STATS_STRIP];
    stats_of_inputs(job->rows, job->sample, first, count, stats);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < COUNT(*job->features); k++)
            if (job->features[first + i][k].ops)
                fit_feature(&job->features[first + i][k], job, &stats[i]);
    free(stats->sample);
}

/* Its statistics are those of a table that has just this number. */
static void add_derived(struct encoder *encoder, const struct encoder_job *job,
                        struct feature feature)
{
    const struct dataset *from = job->rows.dataset;
    double *values = allocate(job->rows.count + GRID_OVERREAD, sizeof *values);
    struct dataset numbers = {
        .inputs = {.width = 1, .shift = 63, .blocks = &(struct grid_block){values}},
        .rows = job->rows.count};
    for (size_t i = 0; i < numbers.rows; i++) {
        struct grid_row row = grid_row(&from->inputs, job->rows.rows[i]);
        feature.ops->derive(&feature, from->schema.columns, &row, 1, &values[i]);
    }
    struct subset all = dataset_all(&numbers), sample = stats_draw_sample(all);
    struct column_stats stats;
    stats_of_inputs(all, sample, 0, 1, &stats);
    fit_feature(&feature, job, &stats);
    encoder_add(encoder, feature);
    free(values);
    free(stats.sample);
    free(sample.rows);
    free(all.rows);
}

static bool varies(const struct encoder_job *job, const struct column *column)
{
    struct column_stats stats;
    stats_of_inputs(job->rows, job->sample, column->slot, 1, &stats);
    free(stats.sample);
    return stats.low < stats.high;
}

static void add_gaps(struct encoder *encoder, const struct encoder_job *job)
{
    const struct schema *schema = &job->rows.dataset->schema;
    size_t dates[MAX_GAP_DATES], count = 0;
    for (size_t i = 0; i < schema->count && count < MAX_GAP_DATES; i++) {
        if (schema->columns[i].role != ROLE_INPUT || schema->columns[i].type != TYPE_DATE ||
            !varies(job, &schema->columns[i]))
            continue;
        for (size_t earlier = 0; earlier < count; earlier++)
            add_derived(encoder, job,
                        (struct feature){.ops = &gap_feature,
                                         .column = i,
                                         .slot = schema->columns[i].slot,
                                         .partner = dates[earlier]});
        dates[count++] = i;
    }
}

static void add_combination(struct encoder *encoder, const struct encoder_job *job,
                            const struct combination *combination)
{
    const struct column *columns = job->rows.dataset->schema.columns;
    struct feature feature = {.ops = combination->ops,
                              .column = combination->columns[0],
                              .slot = columns[combination->columns[0]].slot,
                              .partner = combination->columns[1]};
    if (feature.ops->scaled) {
        add_derived(encoder, job, feature);
        return;
    }
    for (size_t i = 0; i < combination->count; i++) {
        cross_add_part(&feature, columns, combination->columns[i]);
        if (combination->bins[i])
            cross_cut(&feature.parts[i], job->rows, combination->bins[i]);
    }
    feature.ops->fit(&feature, &(struct feature_source){.rows = job->rows, .config = job->config});
    if (feature.width)
        encoder_add(encoder, feature);
    else
        feature_free(&feature);
}

static void add_common_indices(struct encoder *encoder, const struct encoder_job *job,
                               const struct feature *pairs)
{
    struct feature_source source = {.column = &job->rows.dataset->schema.columns[pairs->column],
                                    .rows = job->rows,
                                    .config = job->config};
    uint32_t *counts = feature_count_bags(&source);
    for (uint32_t id = 0; id < source.column->bags->ids; id++)
        if (feature_index_is_common(counts[id], &source))
            add_derived(encoder, job,
                        (struct feature){.ops = &index_feature,
                                         .column = pairs->column,
                                         .slot = pairs->slot,
                                         .index = id});
    free(counts);
}

static void list_features(const struct encoder_job *job)
{
    const struct schema *schema = &job->rows.dataset->schema;
    const bool *sparse = job->config->sparse;
    for (size_t i = 0; i < schema->count; i++) {
        const struct column *column = &schema->columns[i];
        if (column->role != ROLE_INPUT || (job->config->needless && job->config->needless[i]))
            continue;
        struct feature *features = job->features[column->slot];
        features[0] =
            (struct feature){.ops = feature_table[column->type], .column = i, .slot = column->slot};
        if (job->config->rules && column->type == TYPE_NUMBER) /* rules_check() refuses others */
            features->rule = job->config->rules[i];
        if (column->type == TYPE_NUMBER && !features->rule && !column->declared && sparse &&
            sparse[i] && schema->slots <= MAX_CODE_COLUMNS)
            features[1] =
                (struct feature){.ops = &codes_feature, .column = i, .slot = column->slot};
    }
}

struct encoder encoder_fit(struct subset rows, const struct encoder_config *config)
{
    size_t slots = rows.dataset->schema.slots;
    struct encoder encoder = {0};
    struct encoder_job job = {.rows = rows,
                              .sample = stats_draw_sample(rows),
                              .config = config,
                              .features = allocate(slots, sizeof *job.features)};
    list_features(&job);
    pool_run(fit_strip, &job, divide_up(slots, STATS_STRIP));
    for (size_t slot = 0; slot < slots; slot++) {
        for (struct feature *feature = job.features[slot];
             feature < job.features[slot] + 2 && feature->ops; feature++) {
            if (feature->ops == &pairs_feature)
                add_common_indices(&encoder, &job, feature);
            bool is_constant = feature->ops == &category_feature && feature->width == 1 &&
                               !feature->flagged && config->lookups;
            bool is_wanted =
                feature->place != SPARSE ||
                (feature->width && (!config->sparse || config->sparse[feature->column]));
            if (is_wanted && !is_constant)
                encoder_add(&encoder, *feature);
            else
                feature_free(feature);
        }
    }
    add_gaps(&encoder, &job);
    for (size_t i = 0; i < config->combination_count; i++)
        add_combination(&encoder, &job, &config->combinations[i]);
    encoder_prepare(&encoder);
    free(job.features);
    free(job.sample.rows);
    return encoder;
}
