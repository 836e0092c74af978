#include "eval/intake.h"

#include "base/memory.h"
#include "eval/matrix.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/columns.h"

#include <inttypes.h>
#include <stdlib.h>

struct intake {
    struct side *side, *other;
    struct table truths; /* for --truth-file */
    struct matrix matrix;
    bool dense;

    size_t weight, group; /* places in a row, or NOT_FOUND; the truth is at 0 */
    struct labels by;     /* state i + 1 is for label i, and state 0 for rows with none */
    const char *by_title;
    size_t file; /* with --by-file, the one that the companions are read for */
    uint64_t no_truth, no_prediction;
    uint64_t paired, lead; /* rows from --truth-file, and how far ahead our last line was */
    bool slipped;
};

static void use_truth(struct table *table, const struct side *side)
{
    table_use(table, side_truth_column(table),
              side->evaluator->truth == TRUTH_LABEL ? VALUE_LABEL : VALUE_NUMBER, side->labels);
}

static void bind_truths(struct table *table, void *side)
{
    if (!eval_settings.truth && table_width(table) > 1 &&
        columns_named(table, "truth") == NOT_FOUND)
        warning("%s has %zu columns, and the first is taken as the truth; --truth chooses",
                table->input.name, table_width(table));
    use_truth(table, side);
}

/* As nn-confusion --long writes it, perhaps after a group. */
static bool is_long_form(const struct table *table)
{
    size_t width = table_width(table);
    return (width == 3 || width == 4) && columns_named(table, "truth") == width - 3 &&
           columns_named(table, "prediction") == width - 2 &&
           columns_named(table, "count") == width - 1;
}

static void bind_side(struct table *table, void *context)
{
    struct side *side = context;
    if (eval_settings.versus && (matrix_is_next(side) || is_long_form(table)))
        table_die(table, NOT_FOUND, "this is a confusion matrix, but --versus needs the rows");
    if (!eval_settings.truth_file && side->evaluator->truth != TRUTH_NONE)
        use_truth(table, side);
    side->first = table->plan.count;
    side->evaluator->bind(side);
    side->count = table->plan.count - side->first;
}

static void bind_main(struct table *table, void *context)
{
    struct intake *intake = context;
    matrix_finish(&intake->matrix, intake->side);
    intake->weight = intake->group = NOT_FOUND;
    intake->dense = matrix_is_next(intake->side);
    if (intake->dense) {
        matrix_bind(&intake->matrix, intake->side, eval_settings.by_file ? table->file : 0);
        return;
    }
    bind_side(table, intake->side);
    bool counted = !eval_settings.weight && is_long_form(table);
    if (counted && !intake->side->evaluator->takes_matrix)
        warning("%s: each row counts once; if they are counts, give --weight count",
                table->input.name);
    if (eval_settings.weight || (counted && intake->side->evaluator->takes_matrix)) {
        const char *spec = eval_settings.weight ? eval_settings.weight : "count";
        intake->weight = table_use(table, columns_one(table, "--weight", spec), VALUE_NUMBER, NULL);
    }
    if (eval_settings.by) {
        size_t column = columns_one(table, "--by", eval_settings.by);
        const char *name = table_name(table, column);
        intake->group = table_use(table, column, VALUE_LABEL, &intake->by);
        if (name && !intake->by_title)
            intake->by_title = duplicate_text(name, strlen(name));
    }
}

static void open_table(struct table *table, struct operands files,
                       void bind(struct table *, void *), void *context)
{
    const char *asked[] = {
        eval_settings.truth, eval_settings.prediction, eval_settings.weight, eval_settings.by,
        eval_settings.score, eval_settings.ignore,     "truth,prediction",   MATRIX_CORNER,
        PERCENT_CORNER};
    *table = (struct table){files, bind, context, .hints.matrix = eval_settings.matrix};
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(table, asked[i]);
    table_open(table);
}

/* The companions are the files that are read row for row beside the main input. */
static void open_companions(struct intake *intake)
{
    if (eval_settings.truth_file)
        open_table(&intake->truths, (struct operands){(char **)&eval_settings.truth_file, 1},
                   bind_truths, intake->side);
    if (intake->other)
        open_table(&intake->other->table, (struct operands){(char **)&eval_settings.versus, 1},
                   bind_side, intake->other);
}

static void close_companion(struct table *table)
{
    if (table_next(table))
        table_die(table, NOT_FOUND, "more rows than the predictions have");
    table_close(table);
}

static void close_companions(struct intake *intake)
{
    if (eval_settings.truth_file)
        close_companion(&intake->truths);
    if (intake->other)
        close_companion(&intake->other->table);
}

static const double *next_beside(struct table *companion, const struct table *table)
{
    const double *row = table_next(companion);
    if (!row)
        table_die(table, NOT_FOUND, "more rows than %s has", companion->input.name);
    return row;
}

/* In a file of one column, a missing value may have been saved as a blank line. */
static double truth_beside(struct intake *intake)
{
    const struct table *ours = &intake->side->table, *truths = &intake->truths;
    double truth = *next_beside(&intake->truths, ours);
    uint64_t lead = table_line(ours) - table_line(truths);
    if (intake->paired++ && lead != intake->lead && !intake->slipped && ours->files.count == 1 &&
        MIN(table_width(ours), table_width(truths)) == 1) {
        warning("%s:%" PRIu64 " is paired with %s:%" PRIu64 ", after lines that only one of them "
                "skips; write a missing value as NA, not as a blank line",
                ours->input.name, table_line(ours), truths->input.name, table_line(truths));
        intake->slipped = true;
    }
    intake->lead = lead;
    return truth;
}

static size_t column_at(const struct table *table, size_t place)
{
    return table->plan.readers[place].column;
}

static ALWAYS_INLINE bool lacks_prediction(struct side *side, const double *prediction)
{
    for (size_t i = 0; i < side->count; i++) {
        if (!isnan(prediction[i]))
            continue;
        if (!eval_settings.skip_missing)
            table_die(&side->table, column_at(&side->table, side->first + i),
                      "the value is missing; --skip-missing leaves such rows out");
        return true;
    }
    return false;
}

static double weight_of(struct intake *intake, const double *row)
{
    struct table *table = &intake->side->table;
    double weight = row[intake->weight];
    if (!(weight >= 0))
        table_refuse(table, column_at(table, intake->weight), "is not a weight of 0 or more");
    if (intake->side->resampled && weight != floor(weight))
        table_refuse(table, column_at(table, intake->weight),
                     "is a fraction, but --ci and --versus need whole numbers of rows");
    return weight;
}

static const double *other_prediction(struct intake *intake, double truth)
{
    struct table *table = &intake->other->table, *ours = &intake->side->table;
    const double *row = next_beside(table, ours);
    if (!eval_settings.truth_file && row[0] != truth && !(isnan(row[0]) && isnan(truth)))
        table_die(table, column_at(table, 0),
                  "the truth differs from that at %s:%" PRIu64 "; --versus needs the same rows",
                  ours->input.name, table_line(ours));
    return row + intake->other->first;
}

static ALWAYS_INLINE void take(struct intake *intake, const double *row, size_t group)
{
    struct side *side = intake->side, *other = intake->other;
    struct outcome outcome = {row[0], 1, row + side->first, other};
    if (eval_settings.truth_file)
        outcome.truth = truth_beside(intake);
    if (other)
        outcome.rival_prediction = other_prediction(intake, outcome.truth);
    if (isnan(outcome.truth) && side->evaluator->truth != TRUTH_NONE) {
        intake->no_truth++;
        return;
    }
    if (intake->weight != NOT_FOUND && (outcome.weight = weight_of(intake, row)) == 0)
        return;
    if (lacks_prediction(side, outcome.prediction) ||
        (other && lacks_prediction(other, outcome.rival_prediction))) {
        intake->no_prediction++;
        return;
    }
    if (intake->group != NOT_FOUND && !isnan(row[intake->group]))
        group = (size_t)row[intake->group] + 1;
    side->evaluator->add(side, side_state(side, group), &outcome);
    if (other)
        other->evaluator->add(other, side_state(other, group),
                              &(struct outcome){outcome.truth, outcome.weight,
                                                outcome.rival_prediction, side,
                                                outcome.prediction});
}

/* The usual rows, which have only a truth and a prediction, at a few instructions each. It takes
 * those that the reader has ready, up to the first with a missing value. */
static void take_usual(struct side *side, void *state)
{
    struct table *table = &side->table;
    void (*add)(struct side *, void *, const struct outcome *) = side->evaluator->add;
    struct outcome outcome = {.weight = 1};
    for (const double *row; (row = table_peek(table)) && !isunordered(row[0], row[1]);) {
        table_next(table);
        outcome.truth = row[0];
        outcome.prediction = row + 1;
        add(side, state, &outcome);
    }
}

static bool is_usual(const struct intake *intake)
{
    const struct side *side = intake->side;
    return side->table.plan.count == 2 && side->first == 1 && side->count == 1 && !intake->dense &&
           !intake->other && intake->file < side->groups && side->states[intake->file];
}

static void read_rows(struct intake *intake)
{
    struct table *table = &intake->side->table;
    for (const double *row; (row = table_next(table));) {
        if (eval_settings.by_file && intake->file != table->file) {
            if (intake->file) {
                close_companions(intake);
                open_companions(intake);
            }
            intake->file = table->file;
        }
        if (intake->dense)
            matrix_add_row(&intake->matrix, intake->side, row);
        else
            take(intake, row, intake->file);
        if (is_usual(intake))
            take_usual(intake->side, intake->side->states[intake->file]);
    }
    matrix_finish(&intake->matrix, intake->side);
}

static bool add_group(struct groups *groups, const struct side *side, size_t state,
                      const char *name)
{
    if (state >= side->groups || !side->states[state])
        return false;
    groups->states[groups->count] = state;
    groups->names[groups->count++] = name;
    return true;
}

static struct groups list_groups(const struct intake *intake)
{
    const struct side *side = intake->side;
    struct operands files = side->table.files;
    struct groups groups = {NULL, 0, allocate(side->groups, sizeof(size_t)),
                            allocate(side->groups, sizeof(char *))};
    size_t count, *ids = labels_sorted(&intake->by, NULL, &count);
    labels_warn_alike(&intake->by, ids, count);
    for (size_t i = 0; i < count; i++)
        add_group(&groups, side, ids[i] + 1, labels_text(&intake->by, ids[i]));
    free(ids);
    for (size_t i = 0; i < files.count && eval_settings.by_file; i++)
        if (!add_group(&groups, side, i + 1, files.at[i]))
            die("%s: no rows to evaluate", files.at[i]);
    add_group(&groups, side, 0, NULL);
    if (eval_settings.by)
        groups.title = intake->by_title ? intake->by_title : "group";
    if (eval_settings.by_file)
        groups.title = "file";
    return groups;
}

struct groups intake_read(struct side *side, struct side *other, struct operands files)
{
    struct intake intake = {.side = side, .other = other};
    open_table(&side->table, files, bind_main, &intake);
    open_companions(&intake);
    read_rows(&intake);
    close_companions(&intake);
    table_close(&side->table);

    if (intake.no_truth)
        warning("skipped %" PRIu64 " row%s with no truth", intake.no_truth,
                plural((double)intake.no_truth));
    if (intake.no_prediction)
        warning("skipped %" PRIu64 " row%s with a missing value", intake.no_prediction,
                plural((double)intake.no_prediction));
    if (!side->groups)
        die("%s: no rows to evaluate", side->table.input.name);
    return list_groups(&intake);
}
