#include "train/build.h"

#include "base/memory.h"
#include "base/random.h"
#include "data/column_counts.h"
#include "model/codebook.h"

#include <stdlib.h>

static void fit_classes(struct head *head, struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    const char *name = schema_describe(schema, schema->target);
    struct vocabulary *classes = &head->classes;
    free(vocabulary_count(classes, rows, schema_target(schema)));
    vocabulary_index(classes);
    if (classes->count > MAX_CLASSES)
        die("the target, %s, has %zu classes, above the limit of 10,000; see --target and --task",
            name, classes->count);
    if (!schema_target(schema)->declared && counts_hardly_repeat(classes->count, rows.count))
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
    if (stats.low == stats.high)
        warning("the target is %g in every training row", stats.low);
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
 * bias at first, and perceptrons have no weights. */
static void add_layer(struct member *member, const struct train_config *config)
{
    struct network *network = &member->network;
    bool last = network->depth == config->depth;
    const struct activation *activation = last ? config->output : config->act;
    struct layer *layer = network_add(
        network,
        (struct layer){
            .kind = &dense_layer,
            .fan_in = network->depth ? network_output(network)->width : member->encoder->width,
            .width = last ? member->head.width : config->hidden[network->depth],
            .activation = activation,
            .steepness = steepness_of(activation, config),
        });
    struct random random = random_start((uint64_t)config->seed, network->depth);
    double bound =
        sqrt((activation->shape == SHAPE_SIGMOID && !last ? 12 : 1) / (double)layer->fan_in);
    for (size_t n = 0; n < layer->width && activation->shape != SHAPE_DISCRETE; n++)
        for (size_t i = 0; i < layer->fan_in + !last; i++)
            *packed_at(&layer->weights, i, n) = (float)(bound * (2 * random_uniform(&random) - 1));
}

static void warn_alike(const struct vocabulary *vocabulary)
{
    labels_warn_alike(vocabulary->labels, vocabulary->ids, vocabulary->count + vocabulary->rare);
}

/* An input that has no feature becomes unused. */
static void review_columns(struct model *model, bool quietly)
{
    const struct encoder *encoder = model->member.encoder;
    for (size_t i = 0, f = 0; i < model->schema.width; i++) {
        if (f < encoder->count && encoder->features[f].column == i) {
            if (!quietly)
                warn_alike(&encoder->features[f].vocabulary);
            f++;
        } else if (model->schema.columns[i].role == ROLE_INPUT) {
            model->schema.columns[i].role = ROLE_UNUSED;
            if (!quietly)
                note("%s is left out: its text hardly repeats, like names or ids; --categorical "
                     "keeps it",
                     schema_describe(&model->schema, i));
        }
    }
    if (!quietly)
        warn_alike(&model->member.head.classes);
}

struct model build_model(struct subset rows, const struct train_config *config, bool quietly)
{
    struct encoder encoder =
        encoder_fit(rows, &(struct feature_config){config->scale, config->bins});
    struct model model = {.schema = rows.dataset->schema};
    model.schema.columns =
        duplicate(model.schema.columns, model.schema.width, sizeof(struct column));
    model.member.encoder = duplicate(&encoder, 1, sizeof encoder);
    model.member.head = build_head(rows, config);
    review_columns(&model, quietly);
    if (!encoder.width)
        die("there is no input column to learn from; is the separator right (--separator)?");
    while (model.member.network.depth <= config->depth)
        add_layer(&model.member, config);
    return model;
}
