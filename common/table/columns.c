#include "table/columns.h"

#include "base/memory.h"
#include "table/reader.h"

#include <stdlib.h>

enum { MAX_LISTED = 20 };

static const char digits[] = "0123456789";

/* Whether the spec is "N", "N-M", "N-" or "-M". An open end is 0. */
static bool is_range(const char *spec, size_t *first, size_t *last)
{
    const char *dash = spec + strspn(spec, digits);
    if (*dash ? *dash != '-' || dash[1 + strspn(dash + 1, digits)] || !spec[1] : dash == spec)
        return false;
    *first = dash == spec ? 1 : strtoull(spec, NULL, 10);
    *last = *dash ? strtoull(dash + 1, NULL, 10) : *first;
    return true;
}

static void ask(struct table *table, const char *spec)
{
    size_t first, last;
    if (!is_range(spec, &first, &last))
        names_add(&table->hints.asked, spec);
}

void columns_ask(struct table *table, const char *specs)
{
    if (!specs)
        return;
    struct list items = options_list(specs), lines = options_lines(specs);
    for (size_t i = 0; i < items.count; i++)
        ask(table, items.at[i]);
    for (size_t i = 0; i < lines.count; i++)
        if (strchr(lines.at[i], ','))
            ask(table, lines.at[i]);
    options_free_list(&items);
    options_free_list(&lines);
}

size_t columns_named(const struct table *table, const char *name)
{
    size_t column = names_match(&table->reader->plan.layout.names, name);
    if (column == AMBIGUOUS)
        table_die(table, NOT_FOUND, "several columns are named \"%.80s\"", name);
    return column;
}

/* On the first layout the option is at error; on a later one, the data. */
static _Noreturn void refuse(const struct table *table, const char *option, const char *spec)
{
    struct buffer known = {0};
    for (size_t i = 0; i < MIN(table->reader->plan.layout.names.count, MAX_LISTED + 1); i++)
        buffer_add_item(&known, i < MAX_LISTED ? table_name(table, i) : "...");
    if (table->reader->layouts > 1)
        table_die(table, NOT_FOUND, "%s: there is no column \"%.80s\" any more", option, spec);
    die_usage("%s: %s has no column \"%.80s\"; it has %zu%s%s", option, table->file_name, spec,
              table_width(table), known.length ? ": " : ", and no header", buffer_text(&known));
}

size_t columns_follow(const struct table *table, size_t first_column)
{
    const struct table_reader *reader = table->reader;
    const struct names *names = &reader->plan.layout.names, *first = &reader->first_names;
    if (first_column < first->count && names->count && !reader->same_names) {
        size_t column = columns_named(table, first->at[first_column]);
        if (column != NOT_FOUND)
            return column;
        /* A file with names all of its own goes by position. */
        if (reader->same_file || reader->related_names)
            table_die(table, NOT_FOUND, "the header lacks the column \"%.80s\", which is in use",
                      first->at[first_column]);
    }
    if (first_column >= table_width(table))
        table_die(table, NOT_FOUND, "%zu field%s, but column %zu is needed", table_width(table),
                  plural((double)table_width(table)), first_column + 1);
    return first_column;
}

size_t columns_one(const struct table *table, const char *option, const char *spec)
{
    size_t column = NOT_FOUND;
    if (!*spec || spec[strspn(spec, digits)])
        column = columns_named(table, spec);
    else if (strtoull(spec, NULL, 10) - 1 < table->first_width)
        column = columns_follow(table, strtoull(spec, NULL, 10) - 1);
    if (column == NOT_FOUND && strchr(spec, ',') && table->reader->layouts == 1)
        die_usage("%s takes one column, and %s has none that is named \"%.80s\"", option,
                  table->file_name, spec);
    if (column == NOT_FOUND)
        refuse(table, option, spec);
    return column;
}

static void append(size_t **columns, size_t *count, size_t column)
{
    *columns = grow(*columns, *count, sizeof **columns);
    (*columns)[(*count)++] = column;
}

static void append_range(size_t **columns, size_t *count, const struct table *table,
                         const char *option, const char *spec)
{
    size_t first, last;
    if (!is_range(spec, &first, &last)) {
        append(columns, count, columns_one(table, option, spec));
        return;
    }
    last = spec[strlen(spec) - 1] == '-' ? table->first_width : last;
    if (!first || first > last || last > table->first_width)
        refuse(table, option, spec);
    for (; first <= last; first++)
        append(columns, count, columns_follow(table, first - 1));
}

size_t *columns_many(const struct table *table, const char *option, const char *specs,
                     size_t *count)
{
    size_t *columns = NULL;
    *count = 0;
    if (!specs)
        return NULL;
    struct list lines = options_lines(specs);
    for (char **line = lines.at; line < lines.at + lines.count; line++) {
        if (strchr(*line, ',') && columns_named(table, *line) != NOT_FOUND) {
            append(&columns, count, columns_named(table, *line));
            continue;
        }
        struct list items = options_list(*line);
        for (size_t i = 0; i < items.count; i++)
            append_range(&columns, count, table, option, items.at[i]);
        options_free_list(&items);
    }
    options_free_list(&lines);
    return columns;
}

bool *columns_flags(const struct table *table, const char *option, const char *specs)
{
    size_t count, *columns = columns_many(table, option, specs, &count);
    bool *flags = allocate(table_width(table), sizeof *flags);
    for (size_t i = 0; i < count; i++)
        flags[columns[i]] = true;
    free(columns);
    return flags;
}
