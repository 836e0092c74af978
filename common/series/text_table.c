#include "series/text_table.h"

#include "base/memory.h"
#include "base/sort.h"
#include "data/declare.h"
#include "data/fillers.h"
#include "data/load.h"
#include "table/columns.h"
#include "text/number.h"

#include <ctype.h>
#include <stdlib.h>

const struct field text_table_missing = {(const char[sizeof(bytes)]){"NA\t"}, 2};

struct copier {
    struct text_table *copy;
    struct table *table;
    struct source {
        size_t column; /* in the present layout */
        bool is_quick; /* a field that needs no quotes is printed as it stands in the input */
    } *sources;        /* of each column */
    bool is_quick;     /* all are, and they stand in their order */
};

static void describe_columns(struct text_table *copy, const struct table *table)
{
    const struct series_config *config = copy->config;
    struct load_config load = {
        .table = config->table, .target = config->target, .date_order = config->date_order};
    if (table_layout(table)->format == FORMAT_LIBSVM)
        die("%s is a LIBSVM file, but lags need a table", table_file_name(table));
    struct schema schema = declare_schema(table, &load);
    copy->columns = schema.columns;
    copy->width = schema.width;
    if (schema.target_count > 1)
        die_usage("--target must name one column");
    copy->target = schema.targets[0];
    free(schema.targets);
    copy->time = config->time ? columns_one(table, "--time", config->time) : NOT_FOUND;
    copy->series = columns_many(table, "--series", config->series, &copy->series_count);
    bool is_taken = copy->target == copy->time;
    for (size_t i = 0; i < copy->series_count; i++)
        is_taken |= copy->target == copy->series[i];
    if (is_taken)
        die_usage("%s is the target, but --time or --series names it; give --target",
                  table_column_title(table, copy->target));
}

static void bind(struct table *table, void *context)
{
    struct copier *copier = context;
    struct text_table *copy = copier->copy;
    if (table_layout_number(table) == 1)
        describe_columns(copy, table);
    const struct layout *layout = table_layout(table);
    bool is_quick = layout->format == FORMAT_TABLE && copy->config->output.format == OUTPUT_TSV;
    copier->sources = resize(copier->sources, copy->width, sizeof *copier->sources);
    copier->is_quick = !layout->row_names && !table->config.missing;
    for (size_t i = 0; i < copy->width; i++) {
        size_t column = columns_follow(table, i), field = column + layout->row_names;
        bool has_comma = field < layout->profile.width && layout->profile.at[field].mark == ',';
        copier->sources[i] = (struct source){column, is_quick && !has_comma};
        copier->is_quick &= column == i && copier->sources[i].is_quick;
    }
    table_use(table, copier->sources[copy->target].column, VALUE_NUMBER, NULL);
}

static ALWAYS_INLINE bool starts_plainly(const char *text)
{
    return isalnum((unsigned char)*text) || (*text == '-' && isdigit((unsigned char)text[1]));
}

/* As table_copy_field, but several times quicker for the usual field. */
static ALWAYS_INLINE void copy_field(const struct copier *copier, struct source source,
                                     const struct field *field)
{
    struct writer *out = &copier->copy->text;
    char *to = buffer_room(&out->text, field->length + sizeof(bytes));
    bool is_plain = source.is_quick && field->length && starts_plainly(field->text);
    for (size_t i = 0; i < field->length && is_plain; i += sizeof(bytes)) {
        bytes some = bytes_load(field->text + i);
        is_plain =
            !(bytes_mask((bytes)(some <= '"')) << (64 - MIN(field->length - i, sizeof some)));
        memcpy(to + i, &some, sizeof some);
    }
    to[field->length] = '\t';
    if (is_plain)
        out->text.length += field->length + 1;
    else
        table_copy_field(copier->table, source.column, out);
}

/* A target such as $1,200 becomes a plain number, so that its lags are spelled like the means. */
static void copy_target(const struct copier *copier, struct source source,
                        const struct field *field, double value)
{
    struct text_table *copy = copier->copy;
    size_t start = copy->text.text.length;
    double plain;
    if (isnan(value))
        writer_word(&copy->text, "NA");
    else if (source.is_quick && number_parse_quickly(field->text, field->length, &plain) &&
             plain == value)
        copy_field(copier, source, field);
    else
        writer_exact(&copy->text, value);
    copy->target_size = MAX(copy->target_size, copy->text.text.length - start);
}

/* Returns where the target starts in the row. */
static size_t copy_fields(const struct copier *copier, struct table *table, double value)
{
    struct text_table *copy = copier->copy;
    const struct value_rules *rules = table->config.missing ? table_rules(table) : NULL;
    const struct field *fields = table_fields(table);
    size_t start = copy->text.text.length, target = 0;
    for (size_t column = 0; column < copy->width; column++) {
        struct source source = copier->sources[column];
        const struct field *field = &fields[source.column];
        if (column == copy->target) {
            target = copy->text.text.length - start;
            copy_target(copier, source, field, value);
        } else if (rules && missing_matches(rules->missing, *field, rules->comma)) {
            writer_word(&copy->text, "NA");
        } else {
            copy_field(copier, source, field);
        }
    }
    return target;
}

/* The same for a row whose fields all stay as they are: it only gets tabs. Returns NOT_FOUND for
 * any other row. */
static size_t copy_plain_line(const struct copier *copier, const struct table *table, double value)
{
    struct text_table *copy = copier->copy;
    unsigned char separator = (unsigned char)table_layout(table)->dialect.separator;
    size_t length, column = 0, start = 0, target = 0, size = 0;
    const char *line = table_record(table, &length);
    length -= 1 + (length > 1 && line[length - 2] == '\r');
    char *to = buffer_room(&copy->text.text, length + 1 + sizeof(bytes));
    bool is_plain = true;
    for (size_t i = 0; i <= length; i += sizeof(bytes)) {
        bytes some = bytes_load(line + i), ends = (bytes)(some == separator);
        uint64_t last = length - i < sizeof some ? UINT64_C(1) << (length - i) : 0;
        is_plain &= !(bytes_mask((bytes)(some <= '"') & ~ends) & (last - 1));
        some = (some & ~ends) | (ends & '\t');
        memcpy(to + i, &some, sizeof some);
        for (uint64_t left = (bytes_mask(ends) & (last - 1)) | last; left; left &= left - 1) {
            size_t end = i + (size_t)__builtin_ctzll(left);
            is_plain &= starts_plainly(line + start) && end > start;
            if (column++ == copy->target)
                size = end - (target = start);
            start = end + 1;
        }
    }
    double plain;
    if (!is_plain || column != copy->width || !number_parse_quickly(line + target, size, &plain) ||
        plain != value)
        return NOT_FOUND;
    to[length] = '\t';
    copy->text.text.length += length + 1;
    copy->target_size = MAX(copy->target_size, size + 1);
    return target;
}

static void copy_row(const struct copier *copier, struct table *table, double value)
{
    struct text_table *copy = copier->copy;
    size_t start = copy->text.text.length;
    size_t target = copier->is_quick ? copy_plain_line(copier, table, value) : NOT_FOUND;
    if (target == NOT_FOUND)
        target = copy_fields(copier, table, value);
    if (copy->count == SORT_MAX_ITEMS - 1 || copy->text.text.length >> START_BITS ||
        target >> TARGET_BITS)
        table_die(table, NOT_FOUND, "the row is too long, or the table is too large");
    copy->rows = grow(copy->rows, copy->count, sizeof *copy->rows);
    copy->rows[copy->count++] = (struct text_row){start, target};
}

struct text_table text_table_read(struct operands files, const struct series_config *config)
{
    struct text_table copy = {.config = config, .text.config = &config->output};
    struct copier copier = {&copy};
    struct table table = {.files = files,
                          .config = config->table,
                          .bind = bind,
                          .context = &copier,
                          .hints = {.other_formats = true, .one_column = true, .dated_rows = true}};
    columns_ask(&table, config->target);
    columns_ask(&table, config->time);
    columns_ask(&table, config->series);
    copier.table = &table;
    table_open(&table);
    struct nines survey = NO_NINES;
    for (const double *row; (row = table_next(&table));) {
        nines_add(&survey, *row);
        copy_row(&copier, &table, *row);
    }
    if (!config->table.missing)
        fillers_decide(&survey, &copy.columns[copy.target], false);
    table_close(&table);
    copy.file = table_file_name(&table);
    copy.rows = grow(copy.rows, copy.count, sizeof *copy.rows);
    copy.rows[copy.count] = (struct text_row){copy.text.text.length};
    memset(buffer_room(&copy.text.text, sizeof(bytes)), 0, sizeof(bytes));
    free(copier.sources);
    return copy;
}

/* The row's fields in these columns, with a tab between two of them. */
static struct field join_fields(const struct text_table *table, size_t row, const size_t *columns,
                                size_t count, struct buffer *joined)
{
    joined->length = 0;
    for (size_t i = 0; i < count; i++) {
        struct field field = text_table_field(table, row, columns[i]);
        buffer_add(joined, field.text, field.length + (i + 1 < count));
    }
    buffer_room(joined, DICT_HEAD);
    return (struct field){joined->data, (uint32_t)joined->length};
}

uint32_t *text_table_ids(const struct text_table *table, size_t rows, const size_t *columns,
                         size_t count, struct dict *keys)
{
    uint32_t *ids = allocate_large(rows, sizeof *ids);
    struct buffer joined = {0};
    for (size_t row = 0; row < rows; row++) {
        struct field key = count == 1 ? field_inside(text_table_field(table, row, *columns))
                                      : join_fields(table, row, columns, count, &joined);
        const struct dict_entry *found = dict_find_quickly(keys, key.text, key.length);
        ids[row] = (uint32_t)(found ? (size_t)(found - keys->entries)
                                    : dict_add(keys, key.text, key.length, NAN));
    }
    buffer_free(&joined);
    return ids;
}
