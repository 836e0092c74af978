#include "eval/source.h"

#include "base/memory.h"
#include "eval/config.h"
#include "eval/matrix.h"
#include "eval/roles.h"
#include "table/columns.h"

static void use_truth(struct table *table, const struct predictions *predictions)
{
    table_use(table, roles_truth_column(predictions->config, table),
              predictions->evaluator->truth == TRUTH_LABEL ? VALUE_LABEL : VALUE_NUMBER,
              predictions->labels);
}

void source_bind_truths(struct table *table, void *context)
{
    const struct predictions *predictions = context;
    if (!predictions->config->truth && table_width(table) > 1 &&
        columns_named(table, "truth") == NOT_FOUND)
        warning("%s has %zu columns, and the first is taken as the truth; --truth chooses",
                table->input.name, table_width(table));
    use_truth(table, predictions);
}

bool source_is_long_form(const struct table *table)
{
    size_t width = table_width(table);
    return (width == 3 || width == 4) && columns_named(table, "truth") == width - 3 &&
           columns_named(table, "prediction") == width - 2 &&
           columns_named(table, "count") == width - 1;
}

void source_bind_predictions(struct table *table, void *context)
{
    struct predictions *predictions = context;
    if (predictions->config->versus && (matrix_is_next(predictions) || source_is_long_form(table)))
        table_die(table, NOT_FOUND, "this is a confusion matrix, but --versus needs the rows");
    if (!predictions->config->truth_file && predictions->evaluator->truth != TRUTH_NONE)
        use_truth(table, predictions);
    predictions->first = table->plan.count;
    predictions->evaluator->bind(predictions);
    predictions->count = table->plan.count - predictions->first;
}

void source_open(struct table *table, const struct eval_config *config, struct operands files,
                 void bind(struct table *, void *), void *context)
{
    const char *asked[] = {config->truth,      config->prediction, config->weight,
                           config->by,         config->score,      config->ignore,
                           "truth,prediction", MATRIX_CORNER,      PERCENT_CORNER};
    *table = (struct table){.files = files,
                            .config = config->input,
                            .bind = bind,
                            .context = context,
                            .hints.matrix = config->matrix};
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(table, asked[i]);
    table_open(table);
}
