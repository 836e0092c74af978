#include "eval/source.h"

#include "base/memory.h"
#include "eval/matrix.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "table/columns.h"

static void use_truth(struct table *table, const struct side *side)
{
    table_use(table, side_truth_column(table),
              side->evaluator->truth == TRUTH_LABEL ? VALUE_LABEL : VALUE_NUMBER, side->labels);
}

void source_bind_truths(struct table *table, void *side)
{
    if (!eval_settings.truth && table_width(table) > 1 &&
        columns_named(table, "truth") == NOT_FOUND)
        warning("%s has %zu columns, and the first is taken as the truth; --truth chooses",
                table->input.name, table_width(table));
    use_truth(table, side);
}

bool source_is_long_form(const struct table *table)
{
    size_t width = table_width(table);
    return (width == 3 || width == 4) && columns_named(table, "truth") == width - 3 &&
           columns_named(table, "prediction") == width - 2 &&
           columns_named(table, "count") == width - 1;
}

void source_bind_side(struct table *table, void *context)
{
    struct side *side = context;
    if (eval_settings.versus && (matrix_is_next(side) || source_is_long_form(table)))
        table_die(table, NOT_FOUND, "this is a confusion matrix, but --versus needs the rows");
    if (!eval_settings.truth_file && side->evaluator->truth != TRUTH_NONE)
        use_truth(table, side);
    side->first = table->plan.count;
    side->evaluator->bind(side);
    side->count = table->plan.count - side->first;
}

void source_open(struct table *table, struct operands files, void bind(struct table *, void *),
                 void *context)
{
    const char *asked[] = {
        eval_settings.truth, eval_settings.prediction, eval_settings.weight, eval_settings.by,
        eval_settings.score, eval_settings.ignore,     "truth,prediction",   MATRIX_CORNER,
        PERCENT_CORNER};
    *table = (struct table){.files = files,
                            .config = eval_settings.input,
                            .bind = bind,
                            .context = context,
                            .hints.matrix = eval_settings.matrix};
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(table, asked[i]);
    table_open(table);
}
