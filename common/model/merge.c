#include "model/merge.h"

#include "base/memory.h"
#include "cli/options.h"
#include "table/fields.h"

#include <inttypes.h>
#include <stdlib.h>

static _Noreturn void refuse(const struct lexer *lexer, const char *difference)
{
    die("%s:%" PRIu64 ": models cannot answer together if they differ in %s", lexer->input.name,
        lexer->input.lines, difference);
}

static size_t add_position(struct merge *merge, char *name, const struct lexer *lexer)
{
    size_t position = merge->schema->width++;
    if (position == MAX_COLUMNS)
        lexer_die(lexer, "it passes the limit of 1,000,000 columns");
    if (name && dict_find(&merge->positions, name, strlen(name)) == NOT_FOUND)
        dict_add(&merge->positions, name, strlen(name), (double)position);
    merge->names = grow(merge->names, position, sizeof *merge->names);
    merge->last_list = grow(merge->last_list, position, sizeof *merge->last_list);
    merge->names[position] = name;
    merge->last_list[position] = NOT_FOUND;
    return position;
}

static bool by_name(const struct merge *merge)
{
    return merge->named && merge->names[0];
}

static size_t find_position(struct merge *merge, char *name, const struct lexer *lexer)
{
    size_t at = merge->listed, width = merge->schema->width;
    if (!merge->lists)
        return add_position(merge, name, lexer);
    if (!by_name(merge) && at >= width)
        refuse(lexer, "their number of columns, which have no names");
    if (by_name(merge) && (at >= width || strcmp(merge->names[at], name) != 0)) {
        size_t found = dict_find(&merge->positions, name, strlen(name));
        if (found == NOT_FOUND)
            return add_position(merge, name, lexer);
        at = (size_t)merge->positions.entries[found].value;
    }
    if (merge->last_list[at] == merge->lists)
        refuse(lexer, "the order of columns that share a name");
    free(name);
    return at;
}

/* A later list must have the targets of the first, in the same order. */
static void check_target(const struct merge *merge, const struct column *column,
                         const struct lexer *lexer)
{
    const struct schema *schema = merge->schema;
    if (merge->targets == schema->target_count ||
        column->position != schema_target(schema, merge->targets)->position)
        refuse(lexer, "their target");
    if (column->type != schema_target(schema, merge->targets)->type)
        refuse(lexer, "their task: one classifies the target and one regresses it");
}

size_t merge_column(struct merge *merge, struct column column, const struct lexer *lexer)
{
    struct schema *schema = merge->schema;
    if (merge->listed && merge->named != (column.name != NULL))
        lexer_die(lexer, "only some of the columns have names");
    merge->named = column.name;
    column.position = find_position(merge, column.name, lexer);
    column.name = merge->names[column.position];
    merge->last_list[column.position] = merge->lists;
    merge->listed++;

    if (column.role == ROLE_TARGET && merge->lists)
        check_target(merge, &column, lexer);
    merge->targets += column.role == ROLE_TARGET;

    const size_t key[] = {column.position, column.role, column.type};
    size_t index = dict_find(&merge->columns, (const char *)key, sizeof key);
    if (index != NOT_FOUND)
        return index;
    if (column.role == ROLE_INPUT)
        column.slot = schema->slots++;
    schema->columns = grow(schema->columns, schema->count, sizeof column);
    schema->columns[schema->count++] = column;
    if (column.role == ROLE_TARGET)
        schema_add_target(schema, schema->count - 1);
    return dict_add(&merge->columns, (const char *)key, sizeof key, 0);
}

void merge_end_list(struct merge *merge, const struct lexer *lexer)
{
    if (!by_name(merge) && merge->listed != merge->schema->width)
        refuse(lexer, "their number of columns, which have no names");
    if (!merge->targets)
        lexer_die(lexer, "above this line there must be inputs and a target");
    if (merge->targets != merge->schema->target_count)
        refuse(lexer, "their target");
    merge->lists++;
    merge->listed = merge->targets = 0;
}

void merge_missing(struct merge *merge, const char *list)
{
    const char *before = merge->schema->missing;
    struct buffer all = {0};
    if (before && !strcmp(before, list))
        return;
    if (before) {
        if (!strchr(before, '\n'))
            warning("the models differ in their words for a missing value, and all of them count");
        buffer_add_text(&all, before);
        buffer_add_byte(&all, '\n');
    }
    buffer_add_text(&all, list);
    merge->schema->missing = buffer_text(&all);
    free((char *)before);
}

void merge_free(struct merge *merge)
{
    dict_free(&merge->positions);
    dict_free(&merge->columns);
    free(merge->names);
    free(merge->last_list);
}
