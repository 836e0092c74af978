#include "text/positive.h"

#include "base/memory.h"
#include "base/message.h"

#include <strings.h>

static const char *const pairs[][2] = {
    {"0", "1"},
    {"-1", "1"},
    {"no", "yes"},
    {"n", "y"},
    {"false", "true"},
    {"neg", "pos"},
    {"negative", "positive"},
};

size_t positive_find(const struct labels *labels, const size_t *ids, size_t count,
                     const char *named)
{
    if (named) {
        size_t id = labels_find(labels, named, false);
        for (size_t i = 0; i < count; i++)
            if (ids[i] == id)
                return i;
        die_usage("--positive: \"%s\" is not one of the classes: %s", named,
                  labels_list(labels, ids, count));
    }
    for (size_t i = 0; i < COUNT(pairs) && count == 2; i++)
        for (size_t positive = 0; positive < 2; positive++)
            if (!strcasecmp(labels_text(labels, ids[positive]), pairs[i][1]) &&
                !strcasecmp(labels_text(labels, ids[1 - positive]), pairs[i][0]))
                return positive;
    return NOT_FOUND;
}

const char *positive_partner(const char *label)
{
    for (size_t i = 0; i < COUNT(pairs); i++)
        for (size_t side = 0; side < 2; side++)
            if (!strcasecmp(label, pairs[i][side]))
                return pairs[i][1 - side];
    return NULL;
}

void positive_demand(const struct labels *labels, const size_t *ids, size_t count, const char *what)
{
    die_usage("%s needs a positive class; give --positive with one of: %s", what,
              labels_list(labels, ids, count));
}
