/* nn-explain: which columns a model goes by, and how. */
#include "data/kept.h"
#include "explain/contributions.h"
#include "explain/effect.h"
#include "explain/importance.h"
#include "explain/indices.h"
#include "model/model_read.h"
#include "predict/drift.h"
#include "table/columns.h"
#include "text/positive.h"

#include <stdlib.h>

enum { DEFAULT_POINTS = 50 };

static struct load_config load = DEFAULT_LOAD_CONFIG;
static struct writer_config output = {.digits = REPORT_DIGITS};
static const char *model_path, *background_path, *positive, *effect, *keep;
static int sign = UNSET;
static bool per_row;
static long top = UNSET, points = UNSET, sample = UNSET, repeats = 5, seed = 1;
static double level = 0.95;

static const struct option options[] = {
    {"model", 'm', "FILE", "read the model from FILE (default: stdin)", .text = &model_path},
    {"per-row", 0, NULL, "print what each column adds to each row's prediction", .flag = &per_row},
    {"effect", 0, "COL[,COL]", "print the mean prediction as these columns change", .text = &effect,
     .list = true},
    {"weight", 0, "COL", "the column that holds the rows' weights", .text = &load.weight},
    {"sample", 0, "N", "use at most N rows (with --per-row: N background rows)", .integer = &sample,
     .min = 1, .max = INFINITY},
    {"seed", 0, "N", "the seed for samples and shuffles", .integer = &seed, .max = INFINITY},
    {0},
};

static const struct option importance_options[] = {
    {"repeats", 0, "N", "shuffle each column N times", .integer = &repeats, .min = 1, .max = 1e6},
    {"level", 0, "P", "the confidence level of the interval", .real = &level, .max = 1,
     .above = true, .below = true},
    {0},
};

static const struct option per_row_options[] = {
    {"background", 0, "FILE", "compare each row with these rows (default: the table)",
     .text = &background_path},
    {"positive", 0, "LABEL", "the class to explain (default: the predicted one)",
     .text = &positive},
    {"top", 0, "K", "print a row's K largest contributions, and sum the rest", .integer = &top,
     .max = INFINITY},
    {"sign", 0, "+|-", "list only the contributions of this sign", .choice = &sign},
    {"keep", 0, "COLS", "also print these columns, such as an id", .text = &keep, .list = true},
    {0},
};

static const struct option effect_options[] = {
    {"points", 0, "N", "try N values of each column (default 50)", .integer = &points, .min = 2,
     .max = 1e4},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-explain",
        .operands = "[FILE]...",
        .purpose =
            "Print how much each column matters to a model, or what it does to the predictions.",
        .example = "nn-train iris.txt | nn-explain iris.txt",
        .main_options = {"model", "per-row", "background", "top", "positive", "effect", "weight",
                         "sample"},
        .groups = {{"Explanations", options},
                   {"Importance", importance_options},
                   {"With --per-row", per_row_options},
                   {"With --effect", effect_options},
                   table_options(&load.table),
                   load_date_options(&load.date_order),
                   writer_options(&output)},
    };
    struct operands files = options_parse(&command, argc, argv);
    const char *others[] = {model_path ? model_path : "-", background_path};
    options_one_stdin(files, others, COUNT(others));
    options_exclude(per_row, "--per-row", effect, "--effect");
    options_require(background_path || top != UNSET, "--background or --top", per_row, "--per-row");
    options_require(positive, "--positive", per_row || effect, "--per-row or --effect");
    options_require(keep || sign != UNSET, "--keep or --sign", per_row, "--per-row");
    options_require(points != UNSET, "--points", effect, "--effect");
    output.digits = (per_row || effect) && !output.digits_given ? STREAM_DIGITS : output.digits;
    return files;
}

static struct model model;
static struct subject subject;
static struct dataset datasets[2]; /* the table, and any background */
static struct row_text fields = {.all.config = &output};
static struct kept kept = {.text.all.config = &output};
static size_t axes[EFFECT_MAX_AXES], axis_count; /* the inputs of --effect */

/* An input's column in the table that is being read. */
static size_t column_of(const struct binder *binder, size_t input)
{
    return binder->inputs[subject.inputs[input].slots[0]].at;
}

static void add_axis(size_t input)
{
    if (axis_count == EFFECT_MAX_AXES || (axis_count && axes[0] == input))
        die_usage("--effect takes one column, or two different ones");
    axes[axis_count++] = input;
}

/* The columns of --effect are the table's, and so may be given by number. */
static void find_axes(const struct binder *binder)
{
    size_t count, *columns = columns_many(binder->table, "--effect", effect, &count);
    for (size_t axis = 0; axis < count; axis++) {
        size_t i = 0;
        while (i < subject.input_count && column_of(binder, i) != columns[axis])
            i++;
        if (i == subject.input_count)
            die_usage("--effect: %s is not one of the model's inputs",
                      table_column_title(binder->table, columns[axis]));
        add_axis(i);
    }
    free(columns);
}

/* Those of a LIBSVM file are its indices. */
static void find_axes_of_indices(void)
{
    struct list names = options_list(effect);
    for (size_t axis = 0; axis < names.count; axis++) {
        size_t i = 0;
        while (i < subject.input_count &&
               strcmp(subject.inputs[i].column->name, names.at[axis]) != 0)
            i++;
        if (i == subject.input_count)
            die_usage("--effect: %s is not one of the file's %d commonest indices", names.at[axis],
                      INDICES_MAX);
        add_axis(i);
    }
    options_free_list(&names);
}

static void find_kept(struct table *table)
{
    kept_find(&kept, table, keep);
}

/* --per-row prints each field as it was written. */
static void on_row(const struct binder *binder, const double *values, void *context)
{
    (void)values;
    (void)context;
    if (per_row)
        kept_add(&kept, binder->table);
    if (table_layout(binder->table)->format == FORMAT_LIBSVM)
        return;
    if (effect && !axis_count)
        find_axes(binder);
    for (size_t i = 0; i < subject.input_count && per_row; i++) {
        table_copy_field(binder->table, column_of(binder, i), &fields.all);
        row_text_end(&fields);
    }
}

/* Under --per-row only the background's weights count. */
static void load_tables(struct operands files)
{
    struct load_config config = load;
    config.on_layout = find_kept;
    config.on_row = on_row;
    config.kept = keep;
    config.weight = background_path ? NULL : load.weight;
    datasets[0] = drift_load_dataset(&model, files, config,
                                     per_row || effect ? LOAD_TO_PREDICT : LOAD_TO_TEST);
    if (background_path)
        datasets[1] = drift_load_dataset(&model, (struct operands){(char **)&background_path, 1},
                                         load, LOAD_TO_PREDICT);
}

/* The place of --positive among the classes of the present target, or NOT_FOUND without it. */
static size_t find_positive(void)
{
    const struct vocabulary *classes = &subject_output(&subject)->classes;
    if (positive && !classes->count)
        die_usage("--positive needs a model of classes");
    return positive ? positive_find(classes->labels, classes->ids, classes->count, positive)
                    : NOT_FOUND;
}

static void write_effect(struct writer *out)
{
    const struct vocabulary *classes = &subject_output(&subject)->classes;
    size_t place = find_positive();
    effect_write(&subject, datasets, axes, axis_count,
                 points == UNSET ? DEFAULT_POINTS : (size_t)points,
                 positive ? labels_text(classes->labels, classes->ids[place]) : NULL, out);
}

static void write_contributions(struct writer *out)
{
    struct contributions_config config = {
        .background = background_path ? &datasets[1] : NULL,
        .positive = find_positive(),
        .top = top == UNSET ? SIZE_MAX : (size_t)top,
        .sign = sign == UNSET ? 0
                : sign == 0   ? 1
                              : -1,
        .kept = &kept.text,
        .fields = &fields,
    };
    contributions_write(&subject, datasets, config, out);
}

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    model = model_read_option(model_path, files);
    subject = subject_new(&model, &model.schema);
    load_tables(files);
    subject = indices_to_columns(&model, datasets, background_path ? 2 : 1);
    subject.seed = (uint64_t)seed;
    subject.sample = sample;
    if (effect && !axis_count)
        find_axes_of_indices();

    struct writer out = writer_open(&output, NULL);
    for (; subject.target < model.schema.target_count; subject.target++) {
        if (per_row)
            write_contributions(&out);
        else if (effect)
            write_effect(&out);
        else
            importance_write(&subject, datasets, (size_t)repeats, level, &out);
    }
    writer_close(&out);
}
