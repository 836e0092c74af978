#include "data/load_config.h"

struct option_group load_target_options(struct load_config *config)
{
    const struct option options[] = {
        {"target", 't', "COLS", "the column or columns to predict (default: the last)",
         .text = &config->target, .list = true},
        {"task", 0, "classify|regress", "classes or numbers (default: by the target)",
         .choice = &config->task},
        {0},
    };
    return options_group("What to learn", options);
}

struct option_group load_column_options(struct load_config *config)
{
    const struct option options[] = {
        {"number", 0, "COLS", "columns of numbers, never taken as codes, ids or dates",
         .text = &config->number, .adds = true},
        {"categorical", 0, "COLS", "columns of categories, even if they are numbers",
         .text = &config->categorical, .adds = true},
        {"date", 0, "COLS", "columns of dates or times (default: recognised)",
         .text = &config->date, .adds = true},
        {"date-format", 0, "FORMAT", "another spelling of dates, such as '%d%m%Y'",
         .each = &config->date_formats},
        {"text", 0, "COLS", "columns of free text (default: recognised)", .text = &config->text,
         .adds = true},
        {"weight", 0, "COL", "the rows' weights", .text = &config->weight},
        {0},
    };
    return options_group("Columns", options);
}

struct option_group load_date_options(int *date_order)
{
    const struct option options[] = {
        {"date-order", 0, "dmy|mdy", "whether 3/9/2024 has the day or the month first",
         .choice = date_order},
        {0},
    };
    return options_group("Input", options);
}
