#include "eval/inputs.h"

#include "base/memory.h"
#include "eval/accumulate.h"
#include "eval/align.h"
#include "eval/join.h"
#include "eval/keys.h"
#include "eval/legend.h"
#include "eval/matrix.h"
#include "eval/roles.h"
#include "eval/scores.h"
#include "table/columns.h"

#include <stdlib.h>

/* As nn-confusion --long writes it, perhaps after the columns of a group. */
static bool is_long_form(const struct table *table)
{
    size_t width = table_width(table);
    return width >= 3 && columns_named(table, "truth") == width - 3 &&
           columns_named(table, "prediction") == width - 2 &&
           columns_named(table, "count") == width - 1;
}

/* It lasts until the table is closed. */
static const char *first_name(const struct table *table, size_t column)
{
    return column < table_first_names(table)->count ? table_first_names(table)->at[column] : NULL;
}

static void use_truth(struct table *table, const struct evaluation *evaluation)
{
    table_use(table, roles_truth(evaluation, table),
              evaluation->evaluator->truth == TRUTH_LABEL ? VALUE_LABEL : VALUE_NUMBER,
              evaluation->classes.labels);
}

static void use_prediction(struct source *source, struct evaluation *evaluation)
{
    struct table *table = source->table;
    if (evaluation->rival && (matrix_is_next(evaluation) || is_long_form(table)))
        table_die(table, NOT_FOUND, "this is a confusion matrix, but --versus needs the rows");
    if (!evaluation->config->truth_file && evaluation->evaluator->truth != TRUTH_NONE)
        use_truth(table, evaluation);
    source->prediction = table_places(table);
    evaluation->evaluator->bind(evaluation);
    if (table_layout_number(table) == 1 && table_places(table) > source->prediction)
        evaluation->name = first_name(table, table_column_at(table, source->prediction));
    evaluation->width = table_places(table) - source->prediction - evaluation->optional;
    bool probabilities =
        evaluation->from_scores && evaluation->scores->named && !evaluation->scores->raw;
    source->scores = probabilities && evaluation->width > 2 ? evaluation->width : 0;
    if (table_layout_number(table) == 1)
        source->may_be_truth = evaluation->config->truth_file && evaluation->width == 1 &&
                               !evaluation->config->score && !evaluation->config->prediction &&
                               roles_named(evaluation, ROLE_PREDICTION) == NOT_FOUND;
}

/* Uses the column of a weight, or with `labels` of a group or unit. A name that the predictions
 * lack is looked for in the truth file. */
static void use_extra(struct source *source, struct place *place, const char *option,
                      const char *spec, struct labels *labels)
{
    struct table *table = source->table;
    enum source_id own = (enum source_id)(source - source->inputs->sources);
    if (spec && own == SOURCE_MAIN && table_layout_number(table) == 1) {
        bool absent = spec[strspn(spec, "0123456789")] && columns_named(table, spec) == NOT_FOUND;
        place->source = absent ? source->inputs->truth_source : SOURCE_MAIN;
    }
    if (place->source != own)
        return;
    place->at = NOT_FOUND;
    if (labels)
        labels->synonyms = true;
    if (spec)
        place->at = table_use(table, columns_one(table, option, spec),
                              labels ? VALUE_LABEL : VALUE_NUMBER, labels);
}

/* A column whose own name has a comma is not a list of columns. */
static void use_groups(struct source *source)
{
    struct inputs *inputs = source->inputs;
    const char *whole = inputs->config->by;
    if (inputs->groups->columns && strpbrk(whole, ",\"") &&
        source == &inputs->sources[inputs->by[0].source] &&
        table_layout_number(source->table) == 1 &&
        columns_named(source->table, whole) != NOT_FOUND) {
        options_free_list(&inputs->by_columns);
        options_add_to_list(&inputs->by_columns, duplicate_text(whole, strlen(whole)));
        inputs->groups->columns = 1;
    }
    for (size_t i = 0; i < inputs->groups->columns; i++) {
        struct by_column *column = &inputs->groups->by[i];
        use_extra(source, &inputs->by[i], "--by", inputs->by_columns.at[i], &column->labels);
        if (column->title || source != &inputs->sources[inputs->by[i].source])
            continue;
        const char *name =
            table_name(source->table, table_column_at(source->table, inputs->by[i].at));
        column->title = name ? duplicate_text(name, strlen(name)) : NULL;
    }
}

static const char *weight_column(const struct inputs *inputs, const struct table *table)
{
    if (inputs->config->weight || table != &inputs->evaluation->table)
        return inputs->config->weight;
    const char *name = is_long_form(table) ? "count" : roles_weight(inputs->config, table);
    if (name && table_layout_number(table) == 1 &&
        !(is_long_form(table) && inputs->evaluation->evaluator->takes_matrix))
        note("the rows are weighted by the column \"%.80s\"; --weight chooses another", name);
    return name;
}

/* As nn-predict prints it for a model of several targets. */
static void note_pooled_targets(const struct inputs *inputs, const struct table *table)
{
    size_t target = columns_named(table, "target");
    if (!inputs->config->by && columns_named(table, "truth") == 0 && target != NOT_FOUND)
        note("the lines of all targets are pooled; --by target evaluates each one");
}

static void bind(struct table *table, void *context)
{
    struct source *source = context;
    struct inputs *inputs = source->inputs;
    struct evaluation *evaluation = inputs->evaluation;
    const struct eval_config *config = inputs->config;
    matrix_finish(inputs);
    accumulate_settle(inputs);
    if (table == &evaluation->table && matrix_is_next(evaluation)) {
        matrix_bind(inputs);
        return;
    }
    if (table_layout_number(table) == 1) {
        matrix_hint(evaluation);
        note_pooled_targets(inputs, table);
    }
    *source->id = roles_id(config, table, inputs->id_name);
    if (table == &evaluation->table && table_layout_number(table) == 1)
        inputs->id_name = first_name(table, *source->id);
    if (table == &inputs->truth_file)
        use_truth(table, evaluation);
    else
        use_prediction(source, table == &evaluation->table ? evaluation : evaluation->rival);
    source->answers = table_places(table);
    source->sets = config->set_separator ? source->answers : 0;

    use_extra(source, &inputs->weight, "--weight", weight_column(inputs, table), NULL);
    use_groups(source);
    use_extra(source, &inputs->unit, "--unit", config->unit, &inputs->groups->unit_labels);
    keys_bind(source);
    sources_set_width(source, table_places(table));
    source->spare_row = resize(source->spare_row, source->width + 1, sizeof *source->spare_row);
}

static bool needs_one_column(const struct source *source)
{
    const struct eval_config *config = source->inputs->config;
    bool is_truth = source->table == &source->inputs->truth_file;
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
                                      .other_formats = table == &source->inputs->truth_file,
                                      .one_column = needs_one_column(source),
                                      .never_separator = config->set_separator,
                                      .keep_empty_rows = config->set_separator && !config->id}};
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(table, asked[i]);
    words_add_usual(&table->hints.usual);
    table_open(table);
}

static void read_files(struct inputs *inputs, struct operands files)
{
    const struct eval_config *config = inputs->config;
    struct source *sources = inputs->sources;
    struct operands paths[] = {
        files, {(char **)&config->truth_file, 1}, {(char **)&config->versus, 1}};
    inputs->id_name = NULL;
    inputs->id_parts = 1;
    for (size_t i = 0; i < SOURCES; i++)
        if (sources[i].table)
            open_source(&sources[i], paths[i]);
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++)
        if (sources[i].table)
            table_pair(sources[SOURCE_MAIN].table, sources[i].table);
    if (config->id)
        join_rows(inputs, NULL, 0);
    else if (!config->matrix || !legend_read(inputs))
        align_rows(inputs);
    accumulate_settle(inputs);
    for (size_t i = 0; i < SOURCES; i++) {
        if (sources[i].table)
            table_close(sources[i].table);
        keys_free(&sources[i].keys);
    }
    names_free(&inputs->id_names);
}

void inputs_read(struct evaluation *evaluation, struct groups *groups, struct operands files)
{
    const struct eval_config *config = evaluation->config;
    struct inputs inputs = {.config = config,
                            .evaluation = evaluation,
                            .groups = groups,
                            .matrix = &(struct matrix){0},
                            .nines = NO_NINES,
                            .truth_source = config->truth_file ? SOURCE_TRUTH : SOURCE_MAIN};
    struct table *tables[] = {&evaluation->table, config->truth_file ? &inputs.truth_file : NULL,
                              config->versus ? &evaluation->rival->table : NULL};
    for (size_t i = 0; i < SOURCES; i++)
        inputs.sources[i] = (struct source){.inputs = &inputs, .table = tables[i]};
    if (config->by)
        inputs.by_columns = options_list(config->by);
    groups->columns = inputs.by_columns.count;
    groups->by = allocate(groups->columns, sizeof *groups->by);
    inputs.by = allocate(groups->columns, sizeof *inputs.by);

    /* Typed matrices have no columns in common. */
    for (size_t i = 0; i < (config->matrix ? files.count : 1); i++)
        read_files(&inputs, config->matrix ? (struct operands){files.at + i, 1} : files);
    accumulate_report(&inputs);
    if (!evaluation->group_count)
        die("%s: no rows to evaluate", table_file_name(&evaluation->table));
    options_free_list(&inputs.by_columns);
    free(inputs.by);
    buffer_free(&inputs.id_part);
    buffer_free(&inputs.aligned);
    buffer_free(&inputs.grouped);
}
