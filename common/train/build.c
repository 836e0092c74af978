#include "train/build.h"

#include "base/memory.h"
#include "base/random.h"
#include "model/codebook.h"

#include <stdlib.h>

static void fit_classes(struct head *head, struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    const char *name = column_title(schema_target(schema));
    struct vocabulary *classes = &head->classes;
    struct labels *labels = schema_target(schema)->labels;
    uint32_t *counts = subset_count_labels(rows, schema_target(schema));
    *classes = vocabulary_of(labels, counts, labels_count(labels), 1);
    free(counts);
    if (classes->count > MAX_CLASSES)
        die("the target, %s, has %zu classes, above the limit of 10,000; see --target and --task",
            name, classes->count);
    if (!schema_target(schema)->declared && labels_hardly_repeat(classes->count, rows.count))
        die("the target, %s, hardly repeats, like names or ids; choose another with --target, or "
            "insist with --categorical",
            name);
    if (classes->count < 2)
        die("the target, %s, has only the class %.80s in the training rows", name,
            labels_text(classes->labels, classes->ids[0]));
}

static void choose_code(struct head *head, const struct train_config *config)
{
    size_t classes = head->classes.count, min_bits = codebook_min_bits(classes);
    head->kind = &local_code_head;
    head->width = classes;
    if (config->code != CODE_GLOBAL)
        return;
    head->kind = &global_code_head;
    head->width = config->bits == UNSET ? min_bits : (size_t)config->bits;
    if (head->width < min_bits)
        die_usage("--bits %zu is too few: %zu classes need %zu bits", head->width, classes,
                  min_bits);
    head->codebook = codebook_new(classes, head->width);
}

/* A bounded output gets the target's range in the middle eight tenths of its own. */
static void fit_target_scaler(struct head *head, struct subset rows)
{
    struct column_stats stats = stats_of_target(rows);
    struct scaler *scaler = &head->scaler;
    double low = head->activation->low;
    bool bounded = head->activation->shape == SHAPE_SIGMOID;
    double spread =
        bounded ? (stats.high - stats.low) / (0.8 * (1 - low)) : stats_deviation(&stats);
    scaler->scale = spread > 1e-300 ? spread : 1;
    scaler->centre = bounded ? stats.low / 2 + stats.high / 2 - scaler->scale * (1 + low) / 2
                             : stats_mean(&stats);
    if (!isfinite(scaler->scale + scaler->centre))
        die("the target's values are too large to scale");
}

static float steepness_of(const struct activation *activation, const struct train_config *config)
{
    return activation->shape == SHAPE_SIGMOID ? (float)config->steepness : 1;
}

static struct head build_head(struct subset rows, const struct train_config *config)
{
    struct head head = {.kind = &regression_head,
                        .activation = config->output,
                        .steepness = steepness_of(config->output, config),
                        .width = 1};
    if (schema_task(&rows.dataset->schema) == TASK_REGRESS) {
        fit_target_scaler(&head, rows);
    } else {
        fit_classes(&head, rows);
        choose_code(&head, config);
    }
    return head;
}

/* The weights are uniform within 1 / sqrt(fan_in), or wider before a sigmoid. The last layer has no
 * bias at first, and perceptrons and sparse inputs have no weights. */
static void add_layer(struct member *member, const struct train_config *config)
{
    struct network *network = &member->network;
    bool last = network->depth == config->depth;
    const struct activation *activation = last ? config->output : config->act;
    struct layer *layer = network_add(
        network,
        (struct layer){
            .sparse_fan_in = network->depth ? 0 : member->encoder->sparse_width,
            .fan_in = network->depth ? network_output(network)->width : member->encoder->width,
            .width = last ? member->head.width : config->hidden[network->depth],
            .activation = activation,
            .steepness = steepness_of(activation, config),
        });
    struct random random = random_start((uint64_t)config->seed, network->depth);
    double bound = sqrt((activation->shape == SHAPE_SIGMOID && !last ? 12 : 1) /
                        (double)(layer->fan_in + MIN(layer->sparse_fan_in, 16)));
    for (size_t n = 0; n < layer->width && activation->shape != SHAPE_DISCRETE; n++)
        for (size_t i = 0; i < layer->fan_in + !last; i++)
            *packed_at(&layer->weights, i, n) = (float)(bound * (2 * random_uniform(&random) - 1));
}

static void review(const struct member *member, struct subset rows)
{
    const struct vocabulary *classes = &member->head.classes;
    labels_warn_alike(classes->labels, classes->ids, classes->count);
    struct column_stats target = stats_of_target(rows);
    if (target.low == target.high)
        warning("the target is %g in every training row", target.low);
}

struct member build_member(struct subset rows, const struct train_config *config, bool quietly)
{
    struct encoder encoder = encoder_fit(rows, &(struct scaler_config){.method = config->scale,
                                                                       .bins = config->bins,
                                                                       .centred = config->centred});
    struct member member = {.encoder = duplicate(&encoder, 1, sizeof encoder),
                            .head = build_head(rows, config)};
    if (!quietly)
        review(&member, rows);
    if (encoder_is_empty(&encoder))
        die(rows.dataset->schema.width == 1
                ? "there is no input column to learn from; is the separator right (--separator)?"
                : "there is no input column left to learn from; --describe shows why");
    return member;
}

void build_layers(struct member *member, const struct train_config *config)
{
    while (member->network.depth <= config->depth)
        add_layer(member, config);
}
