#include "table/scan.h"

#include "base/memory.h"
#include "base/pool.h"
#include "simd/delimiters.h"

#include <stdlib.h>

enum { MAX_PIECE_BYTES = 1 << 20, MAX_RUN_ROWS = 2048 };

/* How far the scan of a piece has come. */
struct cursor {
    const struct scan_plan *plan;
    struct scan_piece *piece;
    size_t width; /* the fields in a row */
    struct delimiter_rules rules;
    const uint32_t *next, *end; /* of the delimiters; next[-1] is the position before the line */
    bool may_be_plain, all_plain;
    uint32_t *deferred;
    double *row;
};

/* The delimiters that a line end makes: 2 for CRLF. */
static size_t line_end_size(const char *end)
{
    return (size_t)(line_after(end) - end);
}

static bool is_record(const struct layout *layout, const char *line)
{
    return lines_kind(line, layout->dialect) == LINE_RECORD && line_unmarked(line) == line &&
           !layout_line_is_special(layout, line);
}

/* A row is plain if its delimiters are the separators between its fields and then its line end.
 * White space may part them more than once, so there none may be empty. */
static bool is_plain(const struct cursor *cursor, const uint32_t *ends, size_t period)
{
    const char *text = cursor->piece->text, *separators = cursor->rules.separators;
    size_t width = cursor->width;
    if (period > (size_t)(cursor->end - ends) || !is_line_end(text[ends[width - 1]]) ||
        line_end_size(text + ends[width - 1]) != period + 1 - width)
        return false;
    bool plain = true;
    for (size_t i = 0; i + 1 < width; i++)
        plain &= (text[ends[i]] == separators[0]) | (text[ends[i]] == separators[1]);
    for (size_t i = 0; i < width && separators[0] == WHITE_SPACE; i++)
        plain &= ends[i] != (ends - 1)[i] + 1;
    return plain;
}

/* The same of every line, from the counts: if each row has the first one's line end in its place,
 * all the other delimiters must be separators. */
static bool is_all_plain(const struct cursor *cursor, struct delimiter_counts found, size_t period)
{
    const char *text = cursor->piece->text;
    size_t width = cursor->width, rows = found.count / period;
    if (found.count != rows * period || found.separators != rows * (width - 1) ||
        (found.empty_fields && cursor->rules.separators[0] == WHITE_SPACE))
        return false;
    unsigned wrong = 0;
    for (size_t i = width - 1; i < found.count && period == width; i += period)
        wrong |= (unsigned char)text[cursor->next[i]] ^ '\n';
    for (size_t i = width - 1; i < found.count && period > width; i += period)
        wrong |= memcmp(text + cursor->next[i], "\r\n", 2) != 0;
    return !wrong;
}

/* The delimiters in a plain row that ends as the present line does. */
static size_t period_at(const struct cursor *cursor)
{
    const uint32_t *end =
        cursor->next + MIN(cursor->width, (size_t)(cursor->end - cursor->next)) - 1;
    return cursor->width - 1 + line_end_size(cursor->piece->text + *end);
}

static struct plain_rows find_plain_rows(const struct cursor *cursor)
{
    struct plain_rows rows = {
        .text = cursor->piece->text, .ends = cursor->next, .period = period_at(cursor)};
    if (cursor->all_plain)
        rows.count = MIN((size_t)(cursor->end - cursor->next) / rows.period, MAX_RUN_ROWS);
    else if (cursor->may_be_plain)
        while (rows.count < MAX_RUN_ROWS &&
               is_plain(cursor, rows.ends + rows.count * rows.period, rows.period))
            rows.count++;
    return rows;
}

/* Takes any row that lies on one line, or else defers the line. */
static void take_line(struct cursor *cursor)
{
    const struct layout *layout = &cursor->plan->layout;
    struct scan_piece *piece = cursor->piece;
    struct fields *fields = &piece->fields;
    uint32_t start = piece->starts[piece->lines++] = cursor->next[-1] + 1;
    while (!is_line_end(piece->text[*cursor->next]))
        cursor->next++;
    const char *line = piece->text + start, *end = piece->text + *cursor->next;
    cursor->next += line_end_size(end);
    size_t length = (size_t)(end - line);
    if (is_record(layout, line) && !memchr(line, '\0', length) &&
        !layout_repeats_header(layout, line, length) &&
        fields_split(fields, line, end + 1, layout->dialect) && layout_fit(layout, fields) &&
        fields->shift <= layout->reported_shift &&
        convert_fields(cursor->plan, fields->at, cursor->row))
        cursor->row += cursor->plan->count;
    else
        *cursor->deferred++ = (uint32_t)piece->lines - 1;
}

/* Notes where the lines start, and flags those that are no rows. Their first bytes clear most. */
static void mark_rows(const struct cursor *cursor, struct plain_rows rows, bool *doubtful)
{
    const struct layout *layout = &cursor->plan->layout;
    uint32_t *starts = cursor->piece->starts + cursor->piece->lines;
    size_t last = cursor->width - 1;
    uint64_t header_start = !layout->header, header_mask = 0;
    if (layout->header) {
        memset(&header_mask, 0xff, MIN(layout->header_size, sizeof header_mask));
        memcpy(&header_start, layout->header, MIN(layout->header_size, sizeof header_start));
    }
    char separator = layout->dialect.separator;
    memset(doubtful, false, rows.count);
    for (size_t row = 0; row < rows.count; row++, rows.ends += rows.period) {
        uint32_t start = starts[row] = rows.ends[-1] + 1;
        const char *line = rows.text + start;
        uint64_t head = bits_load(line);
        char first = (char)head;
        if ((signed char)first <= '#' || first == separator) {
            first = line[first == '"'];
            if ((unsigned char)first <= '#' || first == separator || first == '\xef')
                doubtful[row] = !is_record(layout, line);
        }
        if ((head & header_mask) == header_start)
            doubtful[row] |= layout_repeats_header(layout, line, rows.ends[last] - start);
    }
}

static void take_plain_rows(struct cursor *cursor, struct plain_rows rows)
{
    const struct scan_plan *plan = cursor->plan;
    bool failed[MAX_RUN_ROWS];
    double *values = cursor->row;
    mark_rows(cursor, rows, failed);
    convert_rows(plan, rows, values, failed);
    for (size_t row = 0; row < rows.count; row++) {
        const bool *found = memchr(failed + row, true, rows.count - row);
        size_t good = (found ? (size_t)(found - failed) : rows.count) - row;
        if (cursor->row != values + row * plan->count)
            memmove(cursor->row, values + row * plan->count, good * plan->count * sizeof *values);
        cursor->row += good * plan->count;
        if ((row += good) < rows.count)
            *cursor->deferred++ = (uint32_t)(cursor->piece->lines + row);
    }
    cursor->piece->lines += rows.count;
    cursor->next += rows.count * rows.period;
}

/* There is room for a position before `delimiters`. */
static void scan_lines(const struct scan_plan *plan, struct scan_piece *piece, uint32_t *delimiters)
{
    const struct layout *layout = &plan->layout;
    const struct delimiter_kernels *kernels = delimiter_kernels();
    bool may_be_plain = layout->format == FORMAT_TABLE && !layout->ruled;

    /* The blanks between LIBSVM's pairs are many, and part no fields. */
    char separator = (char)(layout->format == FORMAT_LIBSVM ? '\n' : layout->dialect.separator);
    struct cursor cursor = {
        .plan = plan,
        .piece = piece,
        .width = layout->width + layout->row_names,
        .rules = {.separators = {separator, (char)(separator == WHITE_SPACE ? '\t' : separator)},
                  .quoted_fields = may_be_plain && !layout->dialect.no_quotes},
        .next = delimiters,
        .may_be_plain = may_be_plain,
        .deferred = piece->deferred,
        .row = piece->values};
    struct delimiter_counts found =
        kernels->find(piece->text, piece->size, cursor.rules, delimiters);
    if (found.stray_quotes) {
        cursor.rules.quoted_fields = false;
        found = kernels->find(piece->text, piece->size, cursor.rules, delimiters);
    }
    delimiters[-1] = UINT32_MAX;
    cursor.end = delimiters + found.count;
    cursor.all_plain = may_be_plain && is_all_plain(&cursor, found, period_at(&cursor));
    for (piece->lines = 0; cursor.next < cursor.end;) {
        struct plain_rows rows = find_plain_rows(&cursor);
        if (rows.count)
            take_plain_rows(&cursor, rows);
        else
            take_line(&cursor);
    }
    piece->starts[piece->lines] = (uint32_t)piece->size;
    *cursor.deferred = (uint32_t)piece->lines;
}

static void scan_piece(void *context, size_t index)
{
    struct scan *scan = context;
    struct scan_piece *piece = &scan->pieces[index];
    uint32_t on_stack[2 * SCAN_PIECE_BYTES];
    size_t room = 1 + piece->size + DELIMITERS_SLACK;
    uint32_t *large = room > COUNT(on_stack) ? resize(NULL, room, sizeof *large) : NULL;
    scan_lines(scan->plan, piece, (large ? large : on_stack) + 1);
    free(large);
}

static void prepare(struct scan_piece *piece, const struct scan_plan *plan)
{
    size_t values = (piece->size / plan->layout.width + 1) * plan->count + 1;
    if (piece->capacity <= piece->size) {
        piece->capacity = 2 * piece->size;
        piece->starts = resize(piece->starts, piece->capacity, sizeof *piece->starts);
        piece->deferred = resize(piece->deferred, piece->capacity, sizeof *piece->deferred);
    }
    if (piece->value_capacity < values)
        piece->values = resize(piece->values, piece->value_capacity = 2 * values, sizeof(double));
}

void scan_start(struct scan *scan, struct scan_plan *plan, const char *text, const char *end,
                size_t max_bytes)
{
    const char *goal = text + MIN(max_bytes, (size_t)(end - text));
    scan->plan = plan;
    scan->size = 0;
    convert_prepare(plan);
    for (scan->count = 0; scan->count < SCAN_PIECES && text < goal; scan->count++) {
        const char *next = line_after(line_end(text + MIN(SCAN_PIECE_BYTES, goal - text) - 1));
        if (next - text > MAX_PIECE_BYTES)
            break;
        struct scan_piece *piece = &scan->pieces[scan->count];
        piece->text = text;
        piece->size = (size_t)(next - text);
        prepare(piece, plan);
        scan->size += piece->size;
        text = next;
    }
    pool_start(scan_piece, scan, scan->count);
}

void scan_move(struct scan *scan, const char *text)
{
    for (size_t i = 0; i < scan->count; text += scan->pieces[i++].size)
        scan->pieces[i].text = text;
}

void scan_free(struct scan *scan)
{
    for (size_t i = 0; i < SCAN_PIECES; i++) {
        free(scan->pieces[i].starts);
        free(scan->pieces[i].deferred);
        free(scan->pieces[i].values);
        free(scan->pieces[i].fields.at);
    }
}
