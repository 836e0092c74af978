#include "net/column.h"

#include "base/memory.h"

void column_index(struct column *column)
{
    column->ids = labels_count(column->labels);
    column->place_of = allocate(column->ids, sizeof *column->place_of);
    for (size_t id = 0; id < column->ids; id++)
        column->place_of[id] = NOT_FOUND;
    for (size_t i = 0; i < column->places + column->rare; i++)
        column->place_of[column->members[i]] = MIN(i, column->places);
}
