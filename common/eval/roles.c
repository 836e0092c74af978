#include "eval/roles.h"

#include "table/columns.h"

#include <strings.h>

/* The column that the option gives, else the one of that name, else NOT_FOUND. */
static size_t find(const struct table *table, const char *option, const char *spec)
{
    const char *name = option + 2;
    if (spec)
        return columns_one(table, option, spec);
    size_t column = columns_named(table, name), before = names_find(&table->first_names, name);
    if (!table_name(table, 0) && before < AMBIGUOUS && table_width(table) == table->first_width)
        return before;
    if (column == NOT_FOUND && table->same_file && before != NOT_FOUND)
        table_die(table, NOT_FOUND, "the header lacks the column \"%s\", which is in use", name);
    return column;
}

/* The column that the first layout had at this place. With --by-file, each file stands alone. */
static size_t by_place(const struct eval_config *config, const struct table *table, size_t column)
{
    bool alone = config->by_file && !table->same_file;
    return alone || table->layouts == 1 ? column : columns_follow(table, column);
}

size_t roles_truth_column(const struct eval_config *config, const struct table *table)
{
    size_t column = find(table, "--truth", config->truth);
    return column == NOT_FOUND ? by_place(config, table, 0) : column;
}

static size_t apart_from_truth(const struct predictions *predictions, size_t column,
                               const char *what)
{
    if (!predictions->config->truth_file &&
        column == roles_truth_column(predictions->config, &predictions->table))
        die_usage("%s: column %zu would be both the truth and the %s; give --truth and --%s",
                  predictions->table.input.name, column + 1, what, what);
    return column;
}

size_t roles_second_column(const struct predictions *predictions, const char *what)
{
    size_t column =
        by_place(predictions->config, &predictions->table, !predictions->config->truth_file);
    if (column >= table_width(&predictions->table))
        table_die(&predictions->table, NOT_FOUND,
                  "one column, but the truth and the %s are needed; if the truth is in another "
                  "file, give --truth-file",
                  what);
    if (table_name(&predictions->table, 0) && table_width(&predictions->table) > column + 1 &&
        predictions->table.layouts == 1 &&
        strcasecmp(table_name(&predictions->table, column), what) != 0)
        note("the %s is taken from column %zu, \"%.80s\"; --%s chooses", what, column + 1,
             table_name(&predictions->table, column), what);
    return apart_from_truth(predictions, column, what);
}

size_t roles_prediction_column(const struct predictions *predictions)
{
    size_t column = find(&predictions->table, "--prediction", predictions->config->prediction);
    if (column == NOT_FOUND)
        return roles_second_column(predictions, "prediction");
    if (!predictions->config->prediction && !predictions->config->truth &&
        !predictions->config->truth_file && predictions->table.layouts == 1 && column > 0 &&
        columns_named(&predictions->table, "truth") == NOT_FOUND)
        note("the truth is taken from column 1, \"%.80s\"; --truth chooses",
             table_name(&predictions->table, 0));
    return predictions->config->truth && predictions->config->prediction
               ? column
               : apart_from_truth(predictions, column, "prediction");
}
