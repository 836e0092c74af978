#include "eval/pairing.h"

#include "base/memory.h"
#include "eval/ids.h"

#include <inttypes.h>
#include <strings.h>

/* In a file of one column, a missing value may have been saved as a blank line. */
static void check_lines(struct pairing *pairing, const struct table *own, const struct table *table)
{
    uint64_t lead = table_line(own) - table_line(table);
    if (pairing->rows++ && lead != pairing->lead && !pairing->slipped && own->files.count == 1) {
        warning("%s:%" PRIu64 " is paired with %s:%" PRIu64
                ", after lines that only one of them skips; write a missing value as NA, not as a "
                "blank line",
                own->input.name, table_line(own), table->input.name, table_line(table));
        pairing->slipped = true;
    }
    pairing->lead = lead;
}

/* Whether both have ids, in columns of one name or one number. */
static bool share_ids(const struct source *a, const struct source *b)
{
    return a->id != NOT_FOUND && b->id != NOT_FOUND &&
           (a->id == b->id ||
            !strcasecmp(table_name(a->table, a->id), table_name(b->table, b->id)));
}

/* A quick look that serves most rows: both have their id first, bare and the same. */
static bool start_alike(const struct source *a, const struct source *b)
{
    const struct layout *first = &a->table->plan.layout, *second = &b->table->plan.layout;
    char separator = first->dialect.separator;
    if (a->id || b->id || first->row_names || second->row_names ||
        separator != second->dialect.separator)
        return false;
    size_t length;
    const char *x = table_record(a->table, &length), *y = table_record(b->table, &length);
    if ((unsigned char)*x <= '"')
        return false;
    while (*x == *y && *x != separator && !is_line_end(*x))
        x++, y++;
    return *x == *y;
}

void pairing_check_ids(struct pairing *pairing, const struct source *own,
                       const struct source *source)
{
    if (pairing->ids_differ || start_alike(own, source))
        return;
    struct field ours = field_inside(table_field_or_none(own->table, own->id));
    struct field theirs = field_inside(table_field_or_none(source->table, source->id));
    double x, y;
    if (field_same(ours, theirs) || (ids_number(ours, &x) && ids_number(theirs, &y) && x == y))
        return;
    warning("%s:%" PRIu64 " has the id \"%.*s\", but is paired with \"%.*s\" at %s:%" PRIu64
            "; give --id to match the rows by the column \"%.80s\"",
            own->table->input.name, table_line(own->table), clipped(ours.length), ours.text,
            clipped(theirs.length), theirs.text, source->table->input.name,
            table_line(source->table), table_name(own->table, own->id));
    pairing->ids_differ = true;
}

void pairing_check(struct pairing *pairing, const struct source *own, const struct source *source)
{
    if (MIN(table_width(own->table), table_width(source->table)) == 1)
        check_lines(pairing, own->table, source->table);
    if (pairing->layouts != own->table->layouts + source->table->layouts) {
        pairing->layouts = own->table->layouts + source->table->layouts;
        pairing->has_ids = share_ids(own, source);
    }
    if (pairing->has_ids)
        pairing_check_ids(pairing, own, source);
}
