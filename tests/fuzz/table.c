/* The table reader on any bytes. A row that the fast path converted must be what its fields say. */
#include "harness.h"

#include "base/memory.h"
#include "table/columns.h"

#include <stdlib.h>

static unsigned mode;

static void bind(struct table *table, void *context)
{
    struct labels *labels = allocate(table_width(table), sizeof *labels);
    (void)context;
    for (size_t i = 0; i < table_width(table); i++) {
        enum value_kind kind = (enum value_kind)((mode / 16 + 3 * i) % (VALUE_TARGET + 1));
        labels[i].synonyms = kind == VALUE_LABEL && mode % 3 == 1;
        table_use(table, i, kind, &labels[i]);
    }
}

static void check_row(struct table *table, const double *row)
{
    for (size_t i = 0; i < table_places(table); i++) {
        struct value_reader *reader = table_value_reader(table, i);
        struct field picked = table_field_or_none(table, i);
        double value;
        if (!field_same(picked, table_fields(table)[i]))
            abort();
        if (value_read(reader, table_rules(table), table_fields(table)[i], &value) ||
            (bits_of(value) != bits_of(row[i]) && reader->kind != VALUE_KNOWN))
            abort();
    }
}

static void read_table(void)
{
    struct table table = {.bind = bind, .tolerant = mode & 1, .line_buffered = mode & 2};
    table.hints.matrix = mode & 4;
    table.config.missing = mode & 8 ? "-9,x" : NULL;
    table.hints.one_column = mode % 5 == 1;
    table.hints.row_for_row = mode % 5 == 2;
    table.config.no_comments = mode % 7 == 1;
    table.config.no_quotes = mode % 7 == 2;
    columns_ask(&table, "truth,prediction");
    table_open(&table);
    for (const double *row; (row = table_next(&table));) {
        if (table_problem(&table))
            table_field_or_none(&table, table_width(&table) - 1);
        else
            check_row(&table, row);
    }
    table_close(&table);
}

/* The size picks the mode. The first line may be repeated, to reach the fast path. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { REPEATS = 210, MAX_LINE = 40, MAX_SIZE = 1 << 16 };
    static uint8_t text[REPEATS * MAX_LINE + MAX_SIZE];
    const uint8_t *end = memchr(data, '\n', size < MAX_LINE ? size : MAX_LINE);
    size_t line = end && size % 3 == 0 ? (size_t)(end + 1 - data) : 0;
    if (size > MAX_SIZE)
        return 0;
    for (size_t i = 0; i < REPEATS; i++)
        memcpy(text + i * line, data, line);
    memcpy(text + REPEATS * line, data, size);
    mode = (unsigned)size / 3;
    harness_run(read_table, text, REPEATS * line + size);
    return 0;
}
