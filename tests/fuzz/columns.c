/* The inference of types on any bytes. No value is infinite, and each category has a label. */
#include "harness.h"

#include "data/load.h"

#include <stdlib.h>

static unsigned mode;

static void load(void)
{
    static char *formats[] = {"%d%m%y", "%Y_%j %I%p"};
    struct load_config config = DEFAULT_LOAD_CONFIG;
    config.number = mode % 5 == 1 ? "1" : NULL;
    config.date = mode % 5 == 2 ? "1" : NULL;
    config.date_formats = (struct list){formats, mode % 3};
    config.task = mode % 7 == 1 ? TASK_REGRESS : UNSET;
    config.extent = mode & 1 ? LOAD_ALL : LOAD_INPUTS;
    struct dataset dataset = load_dataset((struct operands){0}, &config);
    for (size_t i = 0; i < dataset.schema.count; i++) {
        const struct column *column = &dataset.schema.columns[i];
        bool used = column->role == ROLE_INPUT || column->role == ROLE_TARGET;
        for (size_t row = 0; row < dataset.rows && used; row++) {
            double value = dataset_value(&dataset, row, column);
            if (isinf(value) ||
                (column->type == TYPE_CATEGORY && value >= (double)labels_count(column->labels)))
                abort();
        }
    }
}

/* The size picks the mode. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mode = (unsigned)size;
    harness_run(load, data, size);
    return 0;
}
