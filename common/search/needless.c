#include "search/needless.h"

#include "base/memory.h"
#include "base/sort.h"
#include "plan/held_out.h"
#include "search/usage.h"

#include <stdlib.h>

#define STANDING_OUT 4 /* times the use of the median column, which is taken for noise */

/* In standard errors. It is high, because a network has also learned the mean effect of the noise,
 * and so misses even that a little. */
#define MIN_EVIDENCE 5

enum { MIN_COLUMNS = 24, MIN_KEPT = 8 };

/* If N columns stand out, the best 2 N are kept, because the next ones may matter a little. */
static bool *find_little_used(const struct schema *schema, const double *uses)
{
    double *sorted = allocate(schema->count, sizeof *sorted);
    size_t count = 0, outstanding = 0;
    for (size_t i = 0; i < schema->count; i++)
        if (schema->columns[i].role == ROLE_INPUT)
            sorted[count++] = uses[i];
    sort_doubles(sorted, count);
    for (size_t i = 0; i < count; i++)
        outstanding += sorted[i] > STANDING_OUT * sorted[count / 2];
    bool *little_used = NULL;
    if (count >= MIN_COLUMNS && outstanding && 8 * outstanding <= count) {
        double least = sorted[count - MAX(2 * outstanding, MIN_KEPT)];
        little_used = allocate(schema->count, sizeof *little_used);
        for (size_t i = 0; i < schema->count; i++)
            little_used[i] = schema->columns[i].role == ROLE_INPUT && uses[i] < least;
    }
    free(sorted);
    return little_used;
}

/* The first committee's results, while the weights of these columns are 0. */
static struct held_out predict_without(const struct plan *plan, const bool *columns)
{
    struct committee *first = plan->model.committees;
    float **saved = allocate(first->count, sizeof *saved);
    for (size_t i = 0; i < first->count; i++)
        network_save(&first->members[i].network, &saved[i]);
    for (size_t f = 0; f < first->encoder.count; f++)
        if (columns[first->encoder.features[f].column])
            usage_clear(first, &first->encoder.features[f]);
    struct held_out results = held_out_predict(plan, 0);
    for (size_t i = 0; i < first->count; i++)
        network_restore(&first->members[i].network, saved[i]);
    free(saved);
    return results;
}

/* Many columns that each say a little look like noise by their weights, but the held-out rows miss
 * them. */
bool *needless_find(const struct plan *plan, const double *uses)
{
    bool *little_used = find_little_used(&plan->model.schema, uses);
    if (!little_used)
        return NULL;
    struct held_out with = held_out_predict(plan, 0), without = predict_without(plan, little_used);
    if (held_out_gain(&with, &without, NOT_FOUND) > MIN_EVIDENCE) {
        free(little_used);
        little_used = NULL;
    }
    held_out_free(&with);
    held_out_free(&without);
    return little_used;
}
