#include "eval/inputs.h"

#include "base/memory.h"
#include "eval/ids.h"
#include "eval/roles.h"
#include "table/columns.h"

#include <stdlib.h>

void inputs_start(struct inputs *inputs, struct predictions *predictions, struct predictions *other)
{
    const struct eval_config *config = predictions->config;
    *inputs = (struct inputs){.config = config,
                              .predictions = predictions,
                              .other = other,
                              .batch = {.predictions = predictions, .other = other}};
    struct table *tables[] = {&predictions->table, config->truth_file ? &inputs->truths : NULL,
                              other ? &other->table : NULL};
    for (size_t i = 0; i < SOURCES; i++)
        inputs->sources[i] = (struct source){.inputs = inputs, .table = tables[i]};
}

/* As nn-confusion --long writes it, perhaps after a group. */
static bool is_long_form(const struct table *table)
{
    size_t width = table_width(table);
    return (width == 3 || width == 4) && columns_named(table, "truth") == width - 3 &&
           columns_named(table, "prediction") == width - 2 &&
           columns_named(table, "count") == width - 1;
}

static void use_truth(struct table *table, const struct predictions *predictions)
{
    table_use(table, roles_truth(predictions->config, table),
              predictions->evaluator->truth == TRUTH_LABEL ? VALUE_LABEL : VALUE_NUMBER,
              predictions->labels);
}

static void use_predictions(struct predictions *predictions)
{
    struct table *table = &predictions->table;
    if (predictions->config->versus && (matrix_is_next(predictions) || is_long_form(table)))
        table_die(table, NOT_FOUND, "this is a confusion matrix, but --versus needs the rows");
    if (!predictions->config->truth_file && predictions->evaluator->truth != TRUTH_NONE)
        use_truth(table, predictions);
    predictions->first = table->plan.count;
    predictions->evaluator->bind(predictions);
    predictions->count = table->plan.count - predictions->first;
}

/* A column that is given by a name which the predictions lack is looked for beside the truth. */
static void use_extra(struct inputs *inputs, enum source_kind source, enum extra_kind kind,
                      const char *spec)
{
    static const char *const options[] = {"--weight", "--by", "--unit"};
    struct labels *labels[] = {NULL, &inputs->groups, &inputs->units.labels};
    struct table *table = inputs->sources[source].table;
    struct place *place = &inputs->extras[kind];
    if (spec && source == SOURCE_MAIN && table->layouts == 1) {
        bool absent = spec[strspn(spec, "0123456789")] && columns_named(table, spec) == NOT_FOUND;
        place->source = absent ? inputs_truth(inputs) : SOURCE_MAIN;
    }
    if (place->source != source)
        return;
    place->at = NOT_FOUND;
    if (!spec)
        return;
    size_t column = columns_one(table, options[kind], spec);
    const char *name = table_name(table, column);
    place->at = table_use(table, column, labels[kind] ? VALUE_LABEL : VALUE_NUMBER, labels[kind]);
    if (kind == EXTRA_GROUP && name && !inputs->group_title)
        inputs->group_title = duplicate_text(name, strlen(name));
}

static const char *weight_column(const struct inputs *inputs, const struct table *table)
{
    if (inputs->config->weight || table == &inputs->truths || !is_long_form(table))
        return inputs->config->weight;
    if (inputs->predictions->evaluator->takes_matrix)
        return "count";
    warning("%s: each row counts once; if they are counts, give --weight count", table->input.name);
    return NULL;
}

static void bind(struct table *table, void *context)
{
    struct source *source = context;
    struct inputs *inputs = source->inputs;
    const struct eval_config *config = inputs->config;
    enum source_kind kind = (enum source_kind)(source - inputs->sources);
    batch_flush(&inputs->batch);
    if (kind == SOURCE_MAIN) {
        matrix_finish(&inputs->matrix, inputs->predictions);
        inputs->dense = matrix_is_next(inputs->predictions);
    }
    if (inputs->dense) {
        matrix_bind(&inputs->matrix, inputs->predictions,
                    config->by_file ? MAX(inputs->file, table->file) : 0);
        return;
    }
    source->id = ids_column(config, table);
    if (kind == SOURCE_TRUTH)
        use_truth(table, inputs->predictions);
    else
        use_predictions(kind == SOURCE_MAIN ? inputs->predictions : inputs->other);
    source->labels = config->set_separator ? table->plan.count : 0;

    if (kind != SOURCE_RIVAL) {
        use_extra(inputs, kind, EXTRA_WEIGHT, weight_column(inputs, table));
        use_extra(inputs, kind, EXTRA_GROUP, config->by);
        use_extra(inputs, kind, EXTRA_UNIT, config->unit);
    }
    source->row = resize(source->row, table->plan.count, sizeof *source->row);
}

static bool needs_one_column(const struct source *source)
{
    const struct eval_config *config = source->inputs->config;
    bool is_truth = source->table == &source->inputs->truths;
    const char *spec = is_truth ? config->truth : config->prediction;
    if (!config->truth_file || config->id || (spec && strtoull(spec, NULL, 10) > 1))
        return false;
    return is_truth || !(config->score || config->weight || config->by || config->unit);
}

static void open_source(struct source *source, struct operands files)
{
    const struct eval_config *config = source->inputs->config;
    const char *asked[] = {config->truth, config->prediction, config->id,    config->weight,
                           config->by,    config->unit,       config->score, config->ignore,
                           MATRIX_CORNER, PERCENT_CORNER};
    struct table *table = source->table;
    *table = (struct table){.files = files,
                            .config = config->input,
                            .bind = bind,
                            .context = source,
                            .hints = {.least_width = config->truth_file ? 0 : 2,
                                      .matrix = config->matrix,
                                      .one_column = needs_one_column(source),
                                      .never_separator = config->set_separator,
                                      .keep_empty_rows = config->set_separator && !config->id}};
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(table, asked[i]);
    roles_hint(table);
    table_open(table);
}

void inputs_open_main(struct inputs *inputs, struct operands files)
{
    open_source(&inputs->sources[SOURCE_MAIN], files);
}

void inputs_open_others(struct inputs *inputs)
{
    const struct eval_config *config = inputs->config;
    if (config->truth_file)
        open_source(&inputs->sources[SOURCE_TRUTH],
                    (struct operands){(char **)&config->truth_file, 1});
    if (config->versus)
        open_source(&inputs->sources[SOURCE_RIVAL], (struct operands){(char **)&config->versus, 1});
    for (size_t i = SOURCE_TRUTH; i < SOURCES && !inputs->predictions->table.layouts; i++)
        if (inputs->sources[i].table)
            table_pair(&inputs->predictions->table, inputs->sources[i].table);
}

const double *inputs_fill_sets(struct source *source, const double *row)
{
    struct table *table = source->table;

    for (size_t i = 0; i < source->labels; i++) {
        if (isnan(row[i]) && field_is_empty(table_fields(table)[table_column_at(table, i)])) {
            row = memmove(source->row, row, table->plan.count * sizeof *row);
            source->row[i] = (double)labels_add(source->inputs->predictions->labels, "", false);
        }
    }
    return row;
}
