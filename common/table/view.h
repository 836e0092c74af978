/* A table, and what a command can ask of it while it is read: its columns, the present row, and
 * messages about that row. Commands get this header through table.h. */
#ifndef TABLE_VIEW_H
#define TABLE_VIEW_H

#include "base/message.h"
#include "table/layout.h"
#include "text/value.h"
#include "text/writer.h"

/* The options of every command that reads a table. */
struct table_config {
    const char *separator, *missing;
    bool header, no_header, no_comments, no_quotes;
};

struct table {
    /* Set by the command. `bind` is called before the first row of each file and after each new
     * header; it calls table_use for every value that it wants. */
    struct operands files; /* none is stdin */
    struct table_config config;
    void (*bind)(struct table *table, void *context);
    void *context;
    struct table_hints hints;
    bool line_buffered;
    bool tolerant; /* a malformed row is handed out, with its table_problem and no values */

    /* Private. Rows from `line` up to `stop` lie ready in
     * the present piece of the scan, with `places` values each. */
    size_t line, stop, places;
    const double *ready;
    const char *problem, *file_name;
    size_t first_width;
    struct table_reader *reader;
};

/* Asks for a column's value, which then stands at the returned place in each row. Labels go into
 * `labels`, which is NULL for a column of numbers. */
size_t table_use(struct table *table, size_t column, enum value_kind kind, struct labels *labels);

/* The number of values in a row: one for each call of table_use. */
static inline size_t table_places(const struct table *table)
{
    return table->places;
}

/* In a tolerant table, what is wrong with the present row; NULL if nothing is. */
static inline const char *table_problem(const struct table *table)
{
    return table->problem;
}

/* The column that stands at a place in a row, and what converts its fields. */
size_t table_column_at(const struct table *table, size_t place);
struct value_reader *table_value_reader(const struct table *table, size_t place);

/* What holds for the values of every column: the missing words, and the decimal comma. */
const struct value_rules *table_rules(const struct table *table);

/* The present file's name for messages, and its number from 1. */
const char *table_file_name(const struct table *table);
size_t table_file_number(const struct table *table);

/* How the present rows are written. Each file, and each new header in one, starts a layout. */
const struct layout *table_layout(const struct table *table);

/* The present layout's number, from 1; 0 before the first. */
size_t table_layout_number(const struct table *table);

/* For `bind`: whether the layout is the first of its file. */
bool table_starts_file(const struct table *table);

/* The number of columns, and a column's name, which is NULL without a header. */
size_t table_width(const struct table *table);
const char *table_name(const struct table *table, size_t column);

/* The same of the first layout. Without a header there are no names. */
size_t table_first_width(const struct table *table);
const struct names *table_first_names(const struct table *table);

/* What an ARFF file says of a column; in other files, nothing. */
struct declaration table_declaration(const struct table *table, size_t column);

/* For `bind`: a field of one of the first rows, which the layout was detected from. False if the
 * sample does not have that many rows. */
bool table_sample_field(const struct table *table, size_t row, size_t column, struct field *field);

/* For a message: `column 3 "age"`, or `column 3`. It lasts until the next call. */
const char *table_column_title(const struct table *table, size_t column);

/* The present row's fields by column; a row name is at [-1]. */
const struct field *table_fields(struct table *table);

/* One of them, at less cost; it is empty if the row is too malformed to tell. */
struct field table_field_or_none(struct table *table, size_t column);

/* Writes one of them with the same meaning. The row's name is the column NOT_FOUND. */
void table_copy_field(struct table *table, size_t column, struct writer *out);

/* The weight that an ARFF file gives the present row, or 1. */
double table_row_weight(struct table *table);

/* The present row as written, with its line end. */
const char *table_record(const struct table *table, size_t *length);

uint64_t table_line(const struct table *table);

/* Dies with the present file and line, and the column unless that is NOT_FOUND. */
PRINTF_LIKE(3)
_Noreturn void table_die(const struct table *table, size_t column, const char *format, ...);

/* The same, but a tolerant table only gets a table_problem. From `bind`, this gives up the layout:
 * its first line is a malformed row, and the next one detects the layout anew. */
PRINTF_LIKE(3) void table_reject_row(struct table *table, size_t column, const char *format, ...);

/* Dies with "FILE:LINE: COLUMN: "FIELD" " and the complaint. */
_Noreturn void table_refuse(struct table *table, size_t column, const char *complaint);

#endif
