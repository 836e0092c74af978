#include "table/table.h"

#include "base/guard.h"
#include "base/memory.h"
#include "base/pool.h"
#include "table/bind.h"
#include "table/reader.h"
#include "table/record.h"

#include <stdlib.h>
#include <unistd.h>

struct option_group table_options(struct table_config *config)
{
    const struct option options[] = {
        {"separator", 'd', "CHAR", "the field separator; ' ' is white space (default: detected)",
         .text = &config->separator},
        {"header", 'H', NULL, "the first row names the columns", .flag = &config->header},
        {"no-header", 0, NULL, "the first row is data", .flag = &config->no_header},
        {"no-comments", 0, NULL, "a line that starts with # is a row",
         .flag = &config->no_comments},
        {"no-quotes", 0, NULL, "a double quote is text like any other", .flag = &config->no_quotes},
        {"missing", 0, "LIST", "the words for a missing value (default " DEFAULT_MISSING ")",
         .text = &config->missing, .list = true},
        {0},
    };
    return options_group("Input", options);
}

static char chosen_separator(const char *text)
{
    if (!text)
        return 0;
    if (!strcmp(text, "\\t"))
        return '\t';
    if (strlen(text) != 1 || strchr("\"\r\n", *text))
        die_usage("--separator takes one byte that is not a quote or a line end, or \\t");
    return *text;
}

bool table_is_typed(const struct table *table)
{
    return (!table->files.count || (table->files.count == 1 && !strcmp(table->files.at[0], "-"))) &&
           isatty(STDIN_FILENO);
}

void table_open(struct table *table)
{
    static char *standard_input[] = {"-"};
    options_exclude(table->config.header, "--header", table->config.no_header, "--no-header");
    if (!table->files.count)
        table->files = (struct operands){standard_input, 1};
    for (size_t i = 0; i < table->files.count; i++) {
        const char *path = table->files.at[i];
        if (strcmp(path, "-") != 0 && access(path, R_OK) != 0) /* before any row is answered */
            die_errno(path);
        guard_input(path);
    }
    table->hints.present = table->config.header;
    table->hints.absent = table->config.no_header;
    table->hints.keep_empty_rows |= table->hints.row_for_row && table->line_buffered;
    names_add(&table->hints.usual, "id");
    if (!table->hints.missing.words.at)
        table->hints.missing = missing_from(table->config.missing);
    table->reader = allocate_aligned(1, sizeof *table->reader);
    table->reader->scan = &table->reader->scans[0];
    table->reader->ahead = &table->reader->scans[1];
    table->reader->separator = chosen_separator(table->config.separator);
}

/* After the last file, the input stays closed. */
static void open_next_file(struct table *table)
{
    struct table_reader *reader = table->reader;
    if (reader->file && table->files.count > 1 && !reader->same_file)
        warning("%s: no data rows", table->file_name);
    bind_end_layout(table);
    input_close(&reader->input);
    if (reader->file < table->files.count)
        input_open(&reader->input, table->files.at[reader->file++], table->line_buffered);
    table->file_name = reader->input.name;
    reader->same_file = false;
    reader->comments.pending = reader->empty_rows.pending = 0;
}

struct input *table_input(struct table *table)
{
    if (!table->reader->file)
        open_next_file(table);
    return &table->reader->input;
}

void table_pair(struct table *a, struct table *b)
{
    table_input(a);
    table_input(b);
    bind_pair(a, b);
}

static void enter_piece(struct table *table, struct scan_piece *piece)
{
    struct table_reader *reader = table->reader;
    reader->piece = piece < reader->scan->pieces + reader->scan->count ? piece : NULL;
    table->line = table->stop = 0;
    if (!reader->piece)
        return;
    reader->piece_line = reader->input.lines;
    reader->deferred = piece->deferred;
    table->ready = piece->values;
}

/* The start of the last record from `text` up to `end`; `end` if there is none. */
static const char *last_record(const char *text, const char *end, struct dialect dialect)
{
    for (const char *line = end; line > text;) {
        line -= 1 + (line - text > 1 && line[-2] == '\r' && line[-1] == '\n');
        while (line > text && !is_line_end(line[-1]))
            line--;
        if (lines_kind(line, dialect) == LINE_RECORD)
            return line;
    }
    return end;
}

/* Takes in hand the block that was scanned ahead, if there is one, and starts on the next. */
static void scan_next_block(struct table *table)
{
    struct table_reader *reader = table->reader;
    struct input *input = &reader->input;
    struct scan *scan = reader->ahead;
    input_start_need(input, scan->size + reader->block_bytes);
    pool_finish();
    reader->ahead = reader->scan;
    reader->scan = scan;
    input_need(input, scan->size + reader->block_bytes);
    scan_move(scan, input->at);

    /* The last records are left for record_read, since they may be totals and footnotes. */
    const char *text = input->at + scan->size, *end = input->end;
    for (size_t i = 0; i <= MAX_FOOTNOTES; i++)
        end = last_record(text, end, reader->plan.layout.dialect);
    scan_start(reader->ahead, &reader->plan, text, end, reader->block_bytes);
    if ((size_t)(input->end - input->at) < scan->size + 3 * reader->block_bytes)
        input_read_ahead(input, reader->block_bytes + SCAN_PIECE_BYTES);
    reader->block_bytes = MIN(2 * reader->block_bytes, MAX_BLOCK_BYTES);
    reader->serial_lines = !scan->count && !reader->ahead->count;
    enter_piece(table, scan->pieces);
}

/* Gives the labels of a deferred row to the ready rows after it that repeat them. */
static void pass_on_labels(struct table *table)
{
    const struct table_reader *reader = table->reader;
    double *rows = reader->piece->values + (table->ready - reader->piece->values);
    size_t end = (*reader->deferred - table->line) * table->places;
    for (size_t place = 0; place < table->places && end; place++)
        if (reader->plan.readers[place].kind == VALUE_LABEL)
            for (size_t at = place; at < end && rows[at] == CONVERT_REPEATED; at += table->places)
                rows[at] = reader->values[place];
}

/* Reads the deferred line in the piece. If it is more than that one line, or changes how a column
 * is read, the scan is void. */
static enum record_kind read_deferred(struct table *table)
{
    struct table_reader *reader = table->reader;
    const struct scan_piece *piece = reader->piece;
    const char *next = piece->text + piece->starts[table->line + 1], *end = reader->input.end;
    uint64_t lines = reader->input.lines;

    table->stop = ++table->line;
    reader->deferred++;
    pool_finish();
    reader->scan_is_stale = false;
    enum record_kind kind = record_read(table);
    if (reader->input.lines != lines + 1 || reader->input.at != next || reader->input.end != end ||
        reader->scan_is_stale) {
        enter_piece(table, reader->scan->pieces + reader->scan->count);
        reader->ahead->count = reader->ahead->size = 0;
        reader->serial_lines = FIRST_LINES;
        reader->block_bytes = SCAN_PIECE_BYTES;
    } else {
        pass_on_labels(table);
    }
    return kind;
}

/* Takes one step: a record is read, or rows are made ready, or a file is opened. */
static enum record_kind step(struct table *table)
{
    struct table_reader *reader = table->reader;
    if (reader->piece && table->line < *reader->deferred) {
        table->stop = *reader->deferred;
    } else if (reader->piece) {
        reader->input.at = reader->piece->text + reader->piece->starts[table->line];
        reader->input.lines = reader->piece_line + table->line;
        if (table->line < reader->piece->lines)
            return read_deferred(table);
        enter_piece(table, reader->piece + 1);
    } else if (!reader->bound || !input_need(&reader->input, 1)) {
        if (!bind_start_layout(table))
            open_next_file(table);
        while (table->problem && record_read(table) != RECORD_ROW)
            continue;
        return table->problem ? RECORD_ROW : RECORD_SKIPPED;
    } else if (table->line_buffered || reader->serial_lines) {
        reader->serial_lines -= reader->serial_lines > 0;
        return record_read(table);
    } else {
        scan_next_block(table);
    }
    return RECORD_SKIPPED;
}

const double *table_advance(struct table *table)
{
    struct table_reader *reader = table->reader;
    table->problem = NULL;
    for (const struct input *input = table_input(table); input->memory;) {
        enum record_kind kind = step(table);
        if (kind == RECORD_ROW || table->line < table->stop) {
            reader->any_rows = true;
            skipped_confirm(&reader->comments);
            skipped_confirm(&reader->empty_rows);
        }
        if (kind == RECORD_ROW)
            return reader->values;
        reader->at_header |= kind == RECORD_HEADER &&
                             (*line_unmarked(reader->input.at) != '#' || table->config.no_comments);
        reader->bound &= kind != RECORD_HEADER;
        if (table->line < table->stop)
            return table_next(table);
    }
    record_report_skipped(table);
    if (!reader->any_rows)
        die("%s: no data rows", table->file_name);
    return NULL;
}

void table_close(struct table *table)
{
    struct table_reader *reader = table->reader;
    pool_finish();
    bind_end_layout(table);
    input_close(&reader->input);
    scan_free(reader->scan);
    scan_free(reader->ahead);
    free(reader->fields.at);
    free(reader->values);
    names_free(&reader->first_names);
    free(reader);
    names_free(&table->hints.asked);
    names_free(&table->hints.usual);
    missing_free(&table->hints.missing);
}
