#include "eval/selection.h"

#include "base/memory.h"

static void append(struct selection *selection, const struct measure *measure, bool interval)
{
    selection->at = grow(selection->at, selection->count, sizeof *selection->at);
    selection->at[selection->count++] = (struct selected){measure, interval};
    selection->needs |= measure->needs;
}

const struct measure *selection_find(const struct measure *measures, const char *option,
                                     const char *name)
{
    struct buffer known = {0};
    for (const struct measure *measure = measures; measure->name; measure++)
        if (!strcmp(measure->name, name))
            return measure;
    for (; measures->name; measures++)
        buffer_add_item(&known, measures->name);
    die_usage("%s: there is no measure \"%s\"; there are: %s", option, name, buffer_text(&known));
}

void selection_show_named(struct selection *selection, const struct measure *measures,
                          const char *names, bool intervals)
{
    struct list list = options_list(names);
    for (size_t i = 0; i < list.count; i++)
        append(selection, selection_find(measures, "--get", list.at[i]), intervals);
    options_free_list(&list);
    selection->shown = selection->count;
}

void selection_show_offered(struct selection *selection, const struct measure *measures,
                            unsigned offered, bool intervals)
{
    for (; measures->name; measures++)
        if (!(measures->needs & ~offered))
            append(selection, measures, intervals);
    selection->shown = selection->count;
}

size_t selection_include(struct selection *selection, const struct measure *measure, bool interval)
{
    size_t place = 0;
    while (place < selection->count && selection->at[place].measure != measure)
        place++;
    if (place == selection->count)
        append(selection, measure, interval);
    selection->at[place].interval |= interval;
    return place;
}
