#include "eval/groups.h"

#include "base/memory.h"
#include "eval/config.h"

#include <stdlib.h>

static bool add_group(struct groups *groups, const struct predictions *predictions, size_t state,
                      const char *name)
{
    if (state >= predictions->groups || !predictions->states[state])
        return false;
    groups->states[groups->count] = state;
    groups->names[groups->count++] = name;
    return true;
}

struct groups groups_list(const struct predictions *predictions, struct operands files,
                          const struct labels *by, const char *title)
{

    struct groups groups = {.states = allocate(predictions->groups, sizeof(size_t)),
                            .names = allocate(predictions->groups, sizeof(char *))};
    size_t count, *ids = labels_sorted(by, NULL, &count);
    labels_warn_alike(by, ids, count);
    for (size_t i = 0; i < count; i++)
        add_group(&groups, predictions, ids[i] + 1, labels_text(by, ids[i]));
    free(ids);
    for (size_t i = 0; i < files.count && predictions->config->by_file; i++)
        if (!add_group(&groups, predictions, i + 1, files.at[i]))
            die("%s: no rows to evaluate", files.at[i]);
    add_group(&groups, predictions, 0, NULL);
    if (predictions->config->by)
        groups.title = title ? title : "group";
    if (predictions->config->by_file)
        groups.title = "file";
    return groups;
}
