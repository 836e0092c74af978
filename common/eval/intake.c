#include "eval/intake.h"

#include "base/memory.h"
#include "eval/companions.h"
#include "eval/matrix.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "eval/source.h"
#include "table/columns.h"

#include <inttypes.h>

struct intake {
    struct side *side, *other;
    struct companions companions;
    struct matrix matrix;
    bool dense;

    size_t weight, group; /* places in a row, or NOT_FOUND; the truth is at 0 */
    struct labels by;     /* state i + 1 is for label i, and state 0 for rows with none */
    const char *by_title;
    size_t file; /* with --by-file, the one that the companions are read for */
    uint64_t no_truth, no_prediction;
};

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
    source_bind_side(table, intake->side);
    bool counted = !eval_settings.weight && source_is_long_form(table);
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

static ALWAYS_INLINE bool lacks_prediction(struct side *side, const double *prediction)
{
    for (size_t i = 0; i < side->count; i++) {
        if (!isnan(prediction[i]))
            continue;
        if (!eval_settings.skip_missing)
            table_die(&side->table, table_column_at(&side->table, side->first + i),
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
        table_refuse(table, table_column_at(table, intake->weight), "is not a weight of 0 or more");
    if (intake->side->resampled && weight != floor(weight))
        table_refuse(table, table_column_at(table, intake->weight),
                     "is a fraction, but --ci and --versus need whole numbers of rows");
    return weight;
}

static ALWAYS_INLINE void take(struct intake *intake, const double *row, size_t group)
{
    struct side *side = intake->side, *other = intake->other;
    struct outcome outcome = {row[0], 1, row + side->first, other};
    if (eval_settings.truth_file)
        outcome.truth = companions_truth(&intake->companions);
    if (other)
        outcome.rival_prediction = companions_prediction(&intake->companions, outcome.truth);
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
                companions_close(&intake->companions);
                companions_open(&intake->companions);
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

struct groups intake_read(struct side *side, struct side *other, struct operands files)
{
    struct intake intake = {side, other, {side, other}};
    source_open(&side->table, files, bind_main, &intake);
    companions_open(&intake.companions);
    read_rows(&intake);
    companions_close(&intake.companions);
    table_close(&side->table);

    if (intake.no_truth)
        warning("skipped %" PRIu64 " row%s with no truth", intake.no_truth,
                plural((double)intake.no_truth));
    if (intake.no_prediction)
        warning("skipped %" PRIu64 " row%s with a missing value", intake.no_prediction,
                plural((double)intake.no_prediction));
    if (!side->groups)
        die("%s: no rows to evaluate", side->table.input.name);
    return groups_list(side, &intake.by, intake.by_title);
}
