/* nn-lag: a table, with the past values of its target in new columns. */
#include "data/load.h"
#include "series/future.h"
#include "series/lag_table.h"

enum { MAX_STEPS = 1000000000 };

static struct series_config config = {.output.digits = STREAM_DIGITS, .date_order = UNSET};
static long horizon = 1;
static const char *lag_list;
static bool future;

static const struct option options[] = {
    {"horizon", 0, "H", "how many steps ahead the forecast goes", .integer = &horizon, .min = 1,
     .max = MAX_STEPS},
    {"lags", 0, "L,...", "the steps to look back (default: chosen, with means)", .text = &lag_list,
     .list = true},
    {"future", 0, NULL, "print only the rows to forecast", .flag = &future},
    {0},
};

static const struct option column_options[] = {
    {"target", 't', "COL", "the column to forecast (default: the last)", .text = &config.target},
    {"series", 0, "COLS", "the columns that tell several series apart", .text = &config.series,
     .adds = true},
    {"time", 0, "COL", "the dates, or numbers such as years (default: found)",
     .text = &config.time},
    {"date-format", 0, "FORMAT", "another spelling of dates, such as '%d%m%Y'",
     .each = &config.date_formats},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-lag",
        .operands = "[FILE]",
        .purpose = "Add a column's past values to a table, for a forecast.",
        .example = "printf '%s\\n' sold 3 5 8 13 | nn-lag --lags 1,2",
        .main_options = {"target", "series", "time", "horizon", "lags", "future"},
        .groups = {{"Lags", options},
                   {"Columns", column_options},
                   table_options(&config.table),
                   load_date_options(&config.date_order),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

static struct spans parse_lags(void)
{
    struct spans lags = {0};
    struct list items = options_list(lag_list);
    for (size_t i = 0; i < items.count; i++) {
        double lag = options_number("lags", items.at[i]);
        if (lag != floor(lag) || lag > MAX_STEPS)
            die_usage("--lags takes whole numbers up to %d, not %s", MAX_STEPS, items.at[i]);
        if (lag < (double)horizon)
            die_usage("lag %s is not known yet when the forecast is made; no lag may be less than "
                      "the --horizon, which is %ld",
                      items.at[i], horizon);
        spans_add(&lags, (long)lag);
    }
    options_free_list(&items);
    return lags;
}

static void note_step(const struct text_table *table, const struct series_set *set)
{
    if (set->stamps.column == NOT_FOUND)
        note(
            "%zu series with no dates, so a step is 1 row; --time names a column of years or steps",
            set->count);
    else
        note("%zu series in steps of %s, by %s", set->count, step_name(set->step),
             column_title(&table->columns[set->stamps.column]));
}

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    if (files.count > 1)
        die_usage("name at most one file");
    struct spans lags = lag_list ? parse_lags() : (struct spans){0};

    struct text_table table = text_table_read(files, &config);
    struct series_set set = series_sort(&table);
    if (config.date_formats.count && !set.stamps.are_dates)
        die("%s: no column has dates in the format \"%.80s\"", table.file,
            config.date_formats.at[0]);
    note_step(&table, &set);
    struct past past = {.table = &table, .set = &set, .lags = lags, .horizon = horizon};
    if (!lag_list)
        step_choose_spans(set.step, horizon, &past.lags, &past.means);
    past_prepare(&past);

    struct writer out = writer_open(&config.output, NULL);
    lag_table_write_header(&past, &out);
    if (future)
        future_write(&past, &out);
    else
        lag_table_write_rows(&past, &out);
    writer_close(&out);
}
