#include "eval/accumulate.h"

#include "eval/align.h"
#include "eval/join.h"
#include "eval/legend.h"
#include "eval/rows.h"

static void read_files(struct inputs *inputs, struct operands files)
{
    inputs_open_main(inputs, files);
    if (inputs->config->id)
        join_rows(inputs);
    else if (!inputs->config->matrix || !legend_read(inputs->predictions, inputs->file))
        align_rows(inputs);
}

struct groups accumulate(struct predictions *predictions, struct predictions *other,
                         struct operands files)
{
    const struct eval_config *config = predictions->config;
    static char *standard_input[] = {"-"};
    struct inputs inputs;
    inputs_start(&inputs, predictions, other);
    if (!files.count)
        files = (struct operands){standard_input, 1};

    /* Typed matrices have no columns in common, and ids need only differ within a group. */
    bool apart = config->matrix || (config->id && config->by_file);
    for (size_t i = 0; i < (apart ? files.count : 1); i++) {
        inputs.file = config->by_file && apart ? i + 1 : 0;
        read_files(&inputs, apart ? (struct operands){files.at + i, 1} : files);
    }
    rows_report(&inputs);
    if (!predictions->groups)
        die("%s: no rows to evaluate", predictions->table.input.name);

    struct units *units = config->unit ? units_merge(&inputs.units, predictions, other) : NULL;
    struct groups groups = groups_list(predictions, files, &inputs.groups, inputs.group_title);
    groups.units = units;
    return groups;
}
