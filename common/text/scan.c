#include "text/scan.h"

#include "base/memory.h"
#include "base/pool.h"
#include "text/marks.h"
#include "text/number.h"

#include <stdlib.h>

enum { MOST_PIECE_BYTES = 1 << 20 };

/* A row of bare fields between single separators, whose ends are the next `width` marks. Returns
 * whether it is one. */
static ALWAYS_INLINE bool is_plain(const char *text, uint32_t start, const uint32_t *marks,
                                   size_t width, char separator)
{
    char also = separator == WHITE_SPACE ? '\t' : separator;
    if ((unsigned char)text[start] <= '#' || !is_line_end(text[marks[width - 1]]))
        return false;
    bool plain = marks[width - 1] != (width > 1 ? marks[width - 2] + 1 : start);
    for (size_t i = 0; i + 1 < width; start = marks[i++] + 1)
        plain &= ((text[marks[i]] == separator) | (text[marks[i]] == also)) & (marks[i] != start);
    return plain;
}

/* `marks[-1]` must be the position before the row. */
static ALWAYS_INLINE bool convert_plain(const struct scan_plan *plan, const char *text,
                                        const uint32_t *marks, double *row)
{
    const struct value_reader *reader = plan->readers, *end = reader + plan->count;
    for (; reader < end; reader++, row++) {
        uint32_t start = (marks - 1)[reader->field] + 1, length = marks[reader->field] - start;
        const struct dict_entry *known;
        if (reader->kind <= VALUE_MIXED && number_parse_quickly(text + start, length, row))
            continue;
        if ((known = dict_find_quickly(&reader->spellings, text + start, length)))
            *row = known->value;
        else if (!value_recall(reader, &plan->rules, (struct field){text + start, length}, row))
            return false;
    }
    return true;
}

/* Any other row that lies on one line. */
static bool convert_line(const struct scan_plan *plan, struct fields *fields, const char *line,
                         const char *end, double *row)
{
    const struct layout *layout = &plan->layout;
    size_t length = (size_t)(end - line);
    if (fields_comment(line) || line_unmarked(line) != line || memchr(line, '\0', length) ||
        fields_line_is_empty(line, layout->separator) ||
        layout_repeats_header(layout, line, length) ||
        !fields_split(fields, line, end + 1, layout->separator) || !layout_fit(layout, fields))
        return false;
    for (size_t i = 0; i < plan->count; i++)
        if (!value_recall(&plan->readers[i], &plan->rules, fields->at[plan->readers[i].field],
                          &row[i]))
            return false;
    return true;
}

/* There is room for a mark before `marks`. */
static void scan_lines(struct scan_piece *piece, const struct scan_plan plan, uint32_t *marks)
{
    const char *text = piece->text;
    size_t width = plan.layout.width + plan.layout.row_names, lines = 0;
    bool by_text = !plan.rules.missing->has_number;
    uint32_t *starts = piece->starts, *deferred = piece->deferred;
    const uint32_t *last = marks_find(text, piece->size, plan.layout.separator, marks);
    double *row = piece->values;

    for (uint32_t start = 0, size = (uint32_t)piece->size; start < size; lines++) {
        starts[lines] = start;
        marks[-1] = start - 1;
        if (by_text && width <= (size_t)(last - marks) &&
            is_plain(text, start, marks, width, plan.layout.separator) &&
            !layout_repeats_header(&plan.layout, text + start, marks[width - 1] - start) &&
            convert_plain(&plan, text, marks, row)) {
            marks += width - 1;
            row += plan.count;
        } else {
            while (!is_line_end(text[*marks]))
                marks++;
            if (convert_line(&plan, &piece->fields, text + start, text + *marks, row))
                row += plan.count;
            else
                *deferred++ = (uint32_t)lines;
        }
        if (text[*marks] == '\r' && text[*marks + 1] == '\n')
            marks++;
        start = *marks++ + 1;
    }
    starts[lines] = (uint32_t)piece->size;
    *deferred = (uint32_t)(piece->lines = lines);
}

static void scan_piece(void *context, size_t index)
{
    struct scan *scan = context;
    struct scan_piece *piece = &scan->pieces[index];
    uint32_t usual[2 * SCAN_PIECE_BYTES];
    size_t room = 1 + piece->size + MARKS_SLACK;
    uint32_t *large = room > COUNT(usual) ? resize(NULL, room, sizeof *large) : NULL;
    scan_lines(piece, *scan->plan, (large ? large : usual) + 1);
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

void scan_block(struct scan *scan, const struct scan_plan *plan, const char *text, const char *end,
                size_t bytes)
{
    const char *goal = text + MIN(bytes, (size_t)(end - text));
    scan->plan = plan;
    for (scan->count = 0; scan->count < SCAN_PIECES && text < goal; scan->count++) {
        const char *next = line_after(line_end(text + MIN(SCAN_PIECE_BYTES, goal - text) - 1));
        if (next - text > MOST_PIECE_BYTES)
            break;
        struct scan_piece *piece = &scan->pieces[scan->count];
        piece->text = text;
        piece->size = (size_t)(next - text);
        prepare(piece, plan);
        text = next;
    }
    pool_run(scan_piece, scan, scan->count);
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
