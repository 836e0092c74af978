#include "eval/groups.h"

#include "base/memory.h"
#include "eval/settings.h"

#include <stdlib.h>

static bool add_group(struct groups *groups, const struct side *side, size_t state,
                      const char *name)
{
    if (state >= side->groups || !side->states[state])
        return false;
    groups->states[groups->count] = state;
    groups->names[groups->count++] = name;
    return true;
}

struct groups groups_list(const struct side *side, const struct labels *by, const char *title)
{
    struct operands files = side->table.files;
    struct groups groups = {NULL, 0, allocate(side->groups, sizeof(size_t)),
                            allocate(side->groups, sizeof(char *))};
    size_t count, *ids = labels_sorted(by, NULL, &count);
    labels_warn_alike(by, ids, count);
    for (size_t i = 0; i < count; i++)
        add_group(&groups, side, ids[i] + 1, labels_text(by, ids[i]));
    free(ids);
    for (size_t i = 0; i < files.count && eval_settings.by_file; i++)
        if (!add_group(&groups, side, i + 1, files.at[i]))
            die("%s: no rows to evaluate", files.at[i]);
    add_group(&groups, side, 0, NULL);
    if (eval_settings.by)
        groups.title = title ? title : "group";
    if (eval_settings.by_file)
        groups.title = "file";
    return groups;
}
