#include "eval/square.h"

#include "table/columns.h"

enum { MAX_WIDTH = 100 }; /* so many rows come one by one, before any block */

struct square square_start(const struct predictions *predictions)
{
    const struct eval_config *config = predictions->config;
    bool names_columns = config->truth || config->prediction || config->score ||
                         config->truth_file || config->weight || config->by || config->versus;
    return (struct square){.possible = predictions->evaluator->takes_matrix && !names_columns &&
                                       isnan(config->threshold)};
}

void square_see_row(struct square *square, struct table *table)
{
    square->width = table_width(table);
    square->possible = ++square->rows <= square->width && square->width <= MAX_WIDTH &&
                       columns_named(table, "truth") == NOT_FOUND;
    for (size_t i = 0; i < square->width && square->possible; i++) {
        double count;
        if (field_number(table_fields(table)[i], false, &count) && count >= 0 &&
            count == floor(count))
            square->largest = fmax(square->largest, count);
        else if (i == 0)
            square->labelled = true;
        else
            square->possible = false;
    }
}

/* Two rows of small numbers are more likely two examples. */
void square_hint(const struct square *square, const char *file)
{
    if (square->possible && square->rows > 1 && square->rows + square->labelled == square->width &&
        (square->width > 2 || square->largest > 2))
        warning("%s looks like a square of counts, but is read as %zu pairs of labels; if it is a "
                "confusion matrix, give --matrix",
                file, square->rows);
}
