/* nn-explain: which columns a model goes by, and how. */
#include "base/progress.h"
#include "explain/tables.h"
#include "model/drift.h"
#include "table/columns.h"
#include "text/positive.h"

#include <stdlib.h>

enum {
    DEFAULT_IMPORTANCE_ROWS = 10000,
    MAX_DEFAULT_BACKGROUND = 256,
    MIN_EFFECT_ROWS = 20,
    CHUNK_ROWS = 1024
};

static struct load_config load = DEFAULT_LOAD_CONFIG;
static struct writer_config output = {.digits = REPORT_DIGITS};
static const char *model_path, *background_path, *positive, *effect;
static bool per_row;
static long top = UNSET, points = UNSET, sample = UNSET, repeats = 5, seed = 1;
static double level = 0.95;

static const struct option options[] = {
    {"model", 'm', "FILE", "the model (default: stdin)", .text = &model_path},
    {"per-row", 0, NULL, "print each column's contribution to each row's prediction",
     .flag = &per_row},
    {"effect", 0, "COL[,COL]", "print the mean prediction over a grid of these columns",
     .text = &effect, .list = true},
    {"sample", 0, "N", "use at most N rows; with --per-row, of the background", .integer = &sample,
     .min = 1, .max = INFINITY},
    {"seed", 0, "N", "for samples and shuffles", .integer = &seed, .max = INFINITY},
    {0},
};

static const struct option detail_options[] = {
    {"repeats", 0, "N", "importance: the shuffles of each column", .integer = &repeats, .min = 1,
     .max = 1e6},
    {"level", 0, "P", "importance: the confidence of its interval", .real = &level, .max = 1,
     .above = true, .below = true},
    {"background", 0, "FILE",
     "--per-row: the rows to compare with (default: a sample of the table)",
     .text = &background_path},
    {"positive", 0, "LABEL", "--per-row: the class to explain (default: the predicted one)",
     .text = &positive},
    {"top", 0, "K", "--per-row: keep the K largest, and sum the rest", .integer = &top,
     .max = INFINITY},
    {"points", 0, "N", "--effect: the points along a side (default 50)", .integer = &points,
     .min = 2, .max = 1e4},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-explain",
        .operands = "[FILE]...",
        .purpose =
            "Print how much each column matters to a model, or what it does to the predictions.",
        .example = "nn-explain -m model holdout.csv",
        .groups = {{"Explanations", options},
                   {"Their details", detail_options},
                   table_options(&load.table),
                   load_date_options(&load.date_order),
                   writer_options(&output)},
    };
    struct operands files = options_parse(&command, argc, argv);
    const char *others[] = {model_path ? model_path : "-", background_path};
    options_one_stdin(files, others, COUNT(others));
    options_exclude(per_row, "--per-row", effect, "--effect");
    options_require(background_path || positive || top != UNSET,
                    "--background, --positive or --top", per_row, "--per-row");
    options_require(points != UNSET, "--points", effect, "--effect");
    output.digits = (per_row || effect) && !output.digits_given ? STREAM_DIGITS : output.digits;
    return files;
}

static struct model model;
static struct subject subject;
static struct dataset datasets[2]; /* the table, and any background */
static struct row_text fields = {.all.config = &output};
static size_t effect_positions[EFFECT_MAX_AXES], axis_count;

/* For the column `value` of --per-row. */
static void keep_fields(const struct binder *binder, const double *values, void *context)
{
    struct table *table = binder->table;
    (void)values;
    (void)context;
    for (size_t i = 0; i < subject.input_count && table_layout(table)->format != FORMAT_LIBSVM;
         i++) {
        size_t at = binder->inputs[subject.inputs[i].slots[0]].at;
        writer_field(&fields.all,
                     at == NOT_FOUND ? (struct field){""} : table_field_or_none(table, at));
        row_text_end(&fields);
    }
}

/* The columns of --effect are the table's, and so may be given by number. */
static void find_effect(const struct binder *binder, const double *values, void *context)
{
    struct table *table = binder->table;
    (void)values;
    (void)context;
    if (axis_count || table_layout(table)->format == FORMAT_LIBSVM)
        return;
    size_t *columns = columns_many(table, "--effect", effect, &axis_count);
    for (size_t axis = 0; axis < MIN(axis_count, EFFECT_MAX_AXES); axis++) {
        size_t i = 0;
        while (i < binder->input_count && binder->inputs[i].at != columns[axis])
            i++;
        if (i == binder->input_count)
            die_usage("--effect: %s is not one of the model's inputs",
                      table_column_title(table, columns[axis]));
        effect_positions[axis] = binder->inputs[i].column->position;
    }
    free(columns);
}

/* Those of a LIBSVM file are its indices. */
static void find_effect_of_indices(void)
{
    struct list names = options_list(effect);
    for (; axis_count < names.count; axis_count++) {
        size_t i = 0;
        while (i < subject.input_count &&
               strcmp(subject.inputs[i].column->name, names.at[axis_count]) != 0)
            i++;
        if (i == subject.input_count)
            die_usage("--effect: %s is not one of the file's %d commonest indices",
                      names.at[axis_count], INDICES_MAX);
        effect_positions[MIN(axis_count, EFFECT_MAX_AXES - 1)] = subject.inputs[i].column->position;
    }
    options_free_list(&names);
}

static struct subset sample_of(struct subset rows, size_t affordable, const char *what)
{
    struct subset drawn =
        subject_sample(&subject, rows, sample == UNSET ? affordable : (size_t)sample);
    if (drawn.count < rows.count && sample == UNSET)
        note("%s a sample of %zu of the %zu rows; --sample chooses", what, drawn.count, rows.count);
    return drawn;
}

static void print_importance(struct writer *out)
{
    struct subset rows = subset_usable(dataset_all(datasets));
    if (rows.count < 2 || sample == 1)
        die("importance needs the truth, in the target's column, for two rows or more; --per-row "
            "and "
            "--effect do without");
    if (rows.count < datasets->rows)
        warning("skipped %zu row%s without a truth", datasets->rows - rows.count,
                plural((double)(datasets->rows - rows.count)));
    if (model.scoring == &error_rate)
        note("the model gives no probabilities, so the loss is the share of wrong classes");
    rows = sample_of(rows, DEFAULT_IMPORTANCE_ROWS, "importance is measured on");
    tables_write_importance(&subject, importance_of(&subject, rows, (size_t)repeats, level), out);
}

static void print_contributions(struct writer *out)
{
    struct subset rows = dataset_all(datasets);
    size_t affordable = shapley_affordable_rows(&subject, rows.count);
    struct shapley_config config = {.positive = NOT_FOUND};
    if (positive && !model.classes.count)
        die_usage("--positive needs a model of classes");
    if (positive)
        config.positive =
            positive_find(model.classes.labels, model.classes.ids, model.classes.count, positive);
    config.background =
        background_path
            ? sample_of(dataset_all(&datasets[1]), MAX(affordable, MAX_DEFAULT_BACKGROUND),
                        "the background is")
            : sample_of(rows, MIN(affordable, MAX_DEFAULT_BACKGROUND), "the background is");
    config.orders = shapley_affordable_orders(&subject, rows.count, config.background.count);

    writer_word(out, "row\tcolumn\tvalue\tcontribution");
    writer_end_header(out);
    progress_start("explaining", (double)rows.count);
    for (size_t first = 0; first < rows.count; first += CHUNK_ROWS) {
        struct subset chunk = {datasets, rows.rows + first, MIN(CHUNK_ROWS, rows.count - first)};
        double *values = shapley_values(&subject, chunk, &config);
        tables_write_contributions(&subject, chunk, values, top == UNSET ? SIZE_MAX : (size_t)top,
                                   &fields, out);
        free(values);
    }
    progress_end();
}

static void print_effect(struct writer *out)
{
    struct subset rows = dataset_all(datasets);
    struct axis axes[EFFECT_MAX_AXES];
    if (!axis_count)
        find_effect_of_indices();
    if (axis_count > EFFECT_MAX_AXES ||
        (axis_count == 2 && effect_positions[0] == effect_positions[1]))
        die_usage("--effect takes one column, or two different ones");
    for (size_t axis = 0; axis < axis_count; axis++)
        for (size_t i = 0; i < subject.input_count; i++)
            if (subject.inputs[i].column->position == effect_positions[axis])
                axes[axis] =
                    effect_axis(&subject.inputs[i], rows, points == UNSET ? 50 : (size_t)points);
    size_t affordable =
        (size_t)(subject_budget(&subject) / (double)effect_points(axes, axis_count));
    if (axis_count < subject.input_count)
        rows = sample_of(rows, MAX(affordable, MIN_EFFECT_ROWS), "the mean is over");
    tables_write_effect(&subject, axes, axis_count, effect_of(&subject, rows, axes, axis_count),
                        out);
}

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    model = model_read(model_path ? model_path : "-");
    subject = subject_new(&model, &model.schema, (uint64_t)seed);
    load.on_row = per_row ? keep_fields : effect ? find_effect : NULL;
    datasets[0] =
        drift_load_dataset(&model, files, load, per_row || effect ? LOAD_TO_PREDICT : LOAD_TO_TEST);
    load.on_row = NULL;
    if (background_path)
        datasets[1] = drift_load_dataset(&model, (struct operands){(char **)&background_path, 1},
                                         load, LOAD_TO_PREDICT);
    subject = indices_to_columns(&model, datasets, background_path ? 2 : 1, (uint64_t)seed);

    struct writer out = writer_open(&output, NULL);
    (per_row ? print_contributions : effect ? print_effect : print_importance)(&out);
    writer_close(&out);
}
