/* A table in memory, whose rows are already spelled as they will be printed. */
#ifndef SERIES_TEXT_TABLE_H
#define SERIES_TEXT_TABLE_H

#include "data/schema.h"
#include "simd/bytes.h"
#include "table/table.h"
#include "text/writer.h"

struct series_config {
    struct table_config table;
    struct writer_config output;
    const char *target, *time, *series; /* columns as the user named them, or NULL */
    struct list date_formats;
    int date_order; /* as in load_config */
};

enum { START_BITS = 40, TARGET_BITS = 24 };

struct text_row {
    uint64_t start : START_BITS;
    uint64_t target : TARGET_BITS; /* from the start to the target, which is a plain number or NA */
};

struct text_table {
    const struct series_config *config;
    const char *file;
    struct column *columns;
    size_t width, target;
    size_t time;                  /* the column of --time, or NOT_FOUND */
    size_t *series, series_count; /* the columns of --series */
    struct writer text;           /* each field ends in a tab; 16 more bytes can be read */
    struct text_row *rows;        /* with one more, which starts where the text ends */
    size_t count;
    size_t target_size; /* of the longest target, with its tab */
};

struct text_table text_table_read(struct operands files, const struct series_config *config);

extern const struct field text_table_missing;

/* The field that starts here. */
static inline struct field text_table_field_at(const char *text)
{
    uint32_t length = 0;
    uint64_t tabs;
    while (!(tabs = bytes_mask((bytes)(bytes_load(text + length) == '\t'))))
        length += sizeof(bytes);
    return (struct field){text, length + (uint32_t)__builtin_ctzll(tabs), *text == '"'};
}

/* Adds such fields to `out`. */
static inline void text_table_copy_fields(const struct field *fields, size_t count,
                                          struct writer *out)
{
    size_t size = count + sizeof(bytes);
    for (size_t i = 0; i < count; i++)
        size += fields[i].length;
    char *to = buffer_room(&out->text, size);
    for (const struct field *field = fields; field < fields + count; to += field++->length + 1)
        for (size_t i = 0; i <= field->length; i += sizeof(bytes))
            memcpy(to + i, field->text + i, sizeof(bytes));
    out->text.length = (size_t)(to - out->text.data);
}

static inline struct field text_table_field(const struct text_table *table, size_t row,
                                            size_t column)
{
    const char *text = table->text.text.data + table->rows[row].start;
    while (column--)
        text += text_table_field_at(text).length + 1;
    return text_table_field_at(text);
}

static inline const char *text_table_target(const struct text_table *table, size_t row)
{
    return table->text.text.data + table->rows[row].start + table->rows[row].target;
}

/* A new array with an id for each of the first rows. Rows that are equal in these columns have one
 * id, which is the number of their text in `keys`. */
uint32_t *text_table_ids(const struct text_table *table, size_t rows, const size_t *columns,
                         size_t count, struct dict *keys);

#endif
