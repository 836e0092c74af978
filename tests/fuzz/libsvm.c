/* The LIBSVM reader on any bytes. Indices rise within their limit, and values are finite and
 * not 0. */
#include "harness.h"

#include "table/libsvm.h"
#include "table/table.h"

#include <math.h>
#include <stdlib.h>

static unsigned mode;
static struct labels labels;

static void bind(struct table *table, void *context)
{
    (void)context;
    table_use(table, 0, VALUE_TARGET, &labels);
}

static void read_table(void)
{
    struct table table = {.bind = bind,
                          .hints = {.other_formats = true, .libsvm = mode & 4},
                          .tolerant = mode & 1,
                          .line_buffered = mode & 2};
    struct bags bags = {0};
    labels = (struct labels){0};
    table_open(&table);
    while (table_next(&table) && table_layout(&table)->format == FORMAT_LIBSVM) {
        struct bag bag = bags_get(&bags, libsvm_read(&table, &bags));
        for (const struct bag_entry *pair = bag.at; pair < bag.end; pair++)
            if (pair->id > LIBSVM_MAX_INDEX || (pair > bag.at && pair->id <= pair[-1].id) ||
                !isfinite(pair->value) || pair->value == 0 || table_problem(&table))
                abort();
    }
    table_close(&table);
}

/* The size picks the mode. Sound lines may go first, to reach the fast path. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { REPEATS = 210, MAX_SIZE = 1 << 16 };
    static const char line[] = {'1', ' ', '1', ':', '1', '\n'};
    static char text[REPEATS * sizeof line + MAX_SIZE];
    size_t start = 0;
    if (size > MAX_SIZE)
        return 0;
    mode = (unsigned)size;
    for (; mode & 8 && start < REPEATS * sizeof line; start += sizeof line)
        memcpy(text + start, line, sizeof line);
    memcpy(text + start, data, size);
    harness_run(read_table, text, start + size);
    return 0;
}
