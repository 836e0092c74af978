#include "table/scan.h"

#include "base/memory.h"
#include "base/pool.h"
#include "table/delimiters.h"
#include "text/number.h"

#include <stdlib.h>

enum { MAX_PIECE_BYTES = 1 << 20 };

/* A row of bare fields between single separators, whose ends are the next `width` delimiters.
 * Returns whether it is one. */
static ALWAYS_INLINE bool is_plain(const char *text, uint32_t start, const uint32_t *delimiters,
                                   size_t width, char separator)
{
    char also = (char)(separator == WHITE_SPACE ? '\t' : separator);
    if (!is_line_end(text[delimiters[width - 1]]))
        return false;
    bool plain = delimiters[width - 1] != (width > 1 ? delimiters[width - 2] + 1 : start);
    for (size_t i = 0; i + 1 < width; start = delimiters[i++] + 1)
        plain &= ((text[delimiters[i]] == separator) | (text[delimiters[i]] == also)) &
                 (delimiters[i] != start);
    return plain;
}

/* The same of every line, from the counts: if each row's last delimiter is an LF, all the others
 * must be separators. */
static bool is_all_plain(const char *text, const uint32_t *delimiters,
                         struct delimiter_counts found, size_t width)
{
    bool plain = !found.adjacent && found.count % width == 0 &&
                 found.separators == found.count - found.count / width;
    for (size_t i = width - 1; i < found.count && plain; i += width)
        plain = text[delimiters[i]] == '\n';
    return plain;
}

static ALWAYS_INLINE bool convert_text(const struct scan_plan *plan, size_t index,
                                       struct field field, double *value)
{
    const struct value_reader *reader = &plan->readers[index];
    const struct dict_entry *known =
        dict_find_quickly(&reader->spellings, field.text, field.length);
    if (!known)
        return value_lookup(reader, &plan->rules, field, value);
    *value = known->value;
    return true;
}

/* `delimiters[-1]` must be the position before the row. */
static ALWAYS_INLINE bool convert_plain(const struct scan_plan *plan, const struct scan_step *steps,
                                        const char *text, const uint32_t *delimiters, double *row)
{
    for (size_t i = 0; i < plan->count; i++) {
        const uint32_t *delimiter = delimiters + steps[i].field;
        uint32_t start = delimiter[-1] + 1, length = *delimiter - start;
        if (steps[i].decimal_mark == '.' && number_parse_quickly(text + start, length, &row[i]))
            continue;
        if (steps[i].decimal_mark == ',' && number_parse_short(text + start, length, ',', &row[i]))
            continue;
        if (!convert_text(plan, i, (struct field){text + start, length}, &row[i]))
            return false;
    }
    return true;
}

/* Any other row that lies on one line. Inlined, it would take registers from the plain rows. */
__attribute__((noinline)) static bool convert_line(const struct scan *scan, struct fields *fields,
                                                   const char *line, const char *end, double *row)
{
    const struct scan_plan *plan = scan->plan;
    const struct layout *layout = &plan->layout;
    size_t length = (size_t)(end - line);
    if (lines_kind(line, layout->dialect) != LINE_RECORD || line_unmarked(line) != line ||
        memchr(line, '\0', length) || layout_repeats_header(layout, line, length) ||
        layout_line_is_special(layout, line) ||
        !fields_split(fields, line, end + 1, layout->dialect) || !layout_fit(layout, fields))
        return false;
    for (size_t i = 0; i < plan->count; i++) {
        struct field field = fields->at[scan->steps[i].field], inside = field_inside(field);
        unsigned char mark = (unsigned char)scan->steps[i].decimal_mark;
        if (!(mark && number_parse_short(inside.text, inside.length, mark, &row[i])) &&
            !convert_text(plan, i, field, &row[i]))
            return false;
    }
    return true;
}

/* There is room for a delimiter before `delimiters`. */
static void scan_lines(const struct scan *scan, struct scan_piece *piece, uint32_t *delimiters)
{
    const struct scan_plan *plan = scan->plan;
    const struct layout *layout = &plan->layout;
    const char *text = piece->text;
    size_t width = layout->width + layout->row_names, lines = 0;
    uint32_t *starts = piece->starts, *deferred = piece->deferred;
    /* The blanks between LIBSVM's pairs are many, and part no fields. */
    char separator = (char)(layout->format == FORMAT_LIBSVM ? '\n' : layout->dialect.separator);
    struct delimiter_counts found = delimiters_find(text, piece->size, separator, delimiters);
    const uint32_t *last = delimiters + found.count;
    bool by_text =
        !plan->rules.missing->has_number && layout->format == FORMAT_TABLE && !layout->ruled;
    bool all_plain = by_text && is_all_plain(text, delimiters, found, width);
    double *row = piece->values;

    delimiters[-1] = UINT32_MAX;
    for (uint32_t start = 0, size = (uint32_t)piece->size; start < size;
         start = *delimiters++ + 1) {
        starts[lines++] = start;
        if ((all_plain || (by_text && width <= (size_t)(last - delimiters) &&
                           is_plain(text, start, delimiters, width, separator))) &&
            (unsigned char)text[start] > '#' &&
            !layout_repeats_header(layout, text + start, delimiters[width - 1] - start) &&
            convert_plain(plan, scan->steps, text, delimiters, row)) {
            delimiters += width - 1;
            row += plan->count;
        } else {
            while (!is_line_end(text[*delimiters]))
                delimiters++;
            if (convert_line(scan, &piece->fields, text + start, text + *delimiters, row))
                row += plan->count;
            else
                *deferred++ = (uint32_t)lines - 1;
        }
        if (!all_plain && text[*delimiters] == '\r' && text[*delimiters + 1] == '\n')
            delimiters++;
    }
    starts[lines] = (uint32_t)piece->size;
    *deferred = (uint32_t)(piece->lines = lines);
}

static void scan_piece(void *context, size_t index)
{
    struct scan *scan = context;
    struct scan_piece *piece = &scan->pieces[index];
    uint32_t on_stack[2 * SCAN_PIECE_BYTES];
    size_t room = 1 + piece->size + DELIMITERS_SLACK;
    uint32_t *large = room > COUNT(on_stack) ? resize(NULL, room, sizeof *large) : NULL;
    scan_lines(scan, piece, (large ? large : on_stack) + 1);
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

void scan_start(struct scan *scan, const struct scan_plan *plan, const char *text, const char *end,
                size_t max_bytes)
{
    const char *goal = text + MIN(max_bytes, (size_t)(end - text));
    scan->plan = plan;
    scan->size = 0;
    scan->steps = resize(scan->steps, plan->count, sizeof *scan->steps);
    for (size_t i = 0; i < plan->count; i++)
        scan->steps[i] = (struct scan_step){(uint32_t)plan->readers[i].field,
                                            value_plain_mark(&plan->readers[i], &plan->rules)};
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
    free(scan->steps);
    for (size_t i = 0; i < SCAN_PIECES; i++) {
        free(scan->pieces[i].starts);
        free(scan->pieces[i].deferred);
        free(scan->pieces[i].values);
        free(scan->pieces[i].fields.at);
    }
}
