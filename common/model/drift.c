#include "model/drift.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MIN_EXCESS 0.1   /* the share of the rows by which a count must pass what is expected */
#define MIN_NOVELTY 0.01 /* the share of new categories that counts, where none was expected */
#define MIN_SURPRISE 12  /* chance gives such a count at most once in e^12 tables */

/* A model with no profile is taken to have had so many rows, within so many deviations. A robust
 * scale says nothing of the range: most of a column may be one value. */
enum { ASSUMED_ROWS = 200, STANDARD_REACH = 6 };

struct profile {
    double rows, missing, low, high, unseen;
};

struct column_drift {
    struct profile profile;
    uint64_t missing, outside, unseen;
    char *example; /* the first value that is outside or unseen, and where it stood */
    bool warned;
};

/* What a feature of format 1 shows of its training table. */
static struct profile infer_profile(const struct feature *feature)
{
    const struct scaler *scaler = &feature->scaler;
    bool flags = !feature->kind->scaled || scaler->squash > 0;
    struct profile profile = {.rows = ASSUMED_ROWS,
                              .missing = flags && !feature->flagged ? 0 : 0.8,
                              .low = NAN,
                              .high = NAN};
    if (scaler->ramps.count) {
        profile.low = scaler_invert(scaler, scaler->ramps.edges[0]) - scaler->scale;
        profile.high =
            scaler_invert(scaler, scaler->ramps.edges[scaler->ramps.count]) + scaler->scale;
    } else if (feature->kind->scaled && scaler->squash == 0 &&
               (scaler->centre != 0 || scaler->scale != 1)) {
        profile.low = scaler->centre - STANDARD_REACH * scaler->scale;
        profile.high = scaler->centre + STANDARD_REACH * scaler->scale;
    }
    return profile;
}

/* A table is like the training tables if it is like any of them. */
static void widen(struct profile *all, struct profile one)
{
    if (all->rows == 0)
        *all = one;
    all->rows = MAX(all->rows, one.rows);
    all->missing = MAX(all->missing, one.missing);
    all->unseen = MAX(all->unseen, one.unseen);
    all->low = fmin(all->low, one.low);
    all->high = fmax(all->high, one.high);
}

struct drift drift_new(const struct model *model)
{
    const struct schema *schema = &model->schema;
    struct drift drift = {.schema = schema,
                          .kernels = forward_kernels(),
                          .low = allocate(schema->slots, sizeof *drift.low),
                          .high = allocate(schema->slots, sizeof *drift.high),
                          .columns = allocate(schema->slots, sizeof *drift.columns)};
    for (size_t g = 0; g < model->group_count; g++) {
        const struct encoder *encoder = &model->groups[g].encoder;
        for (size_t i = 0; i < encoder->count; i++) {
            const struct feature *feature = &encoder->features[i];
            const struct column *column = &schema->columns[feature->column];
            struct profile *profile = &drift.columns[feature->slot].profile;
            struct column_summary known = summary_column(&model->summary, feature->slot);
            widen(profile,
                  known.rows > 0
                      ? (struct profile){known.rows, known.shares[SHARE_MISSING], known.low[0],
                                         known.high[0], known.shares[SHARE_UNSEEN]}
                      : infer_profile(feature));
            double unbounded = column->type == TYPE_TEXT ? INFINITY
                               : column->labels          ? 0
                                                         : -INFINITY;
            drift.low[feature->slot] = isnan(profile->low) ? unbounded : profile->low;
            drift.high[feature->slot] = isnan(profile->high) ? INFINITY : profile->high;
        }
    }
    return drift;
}

void drift_free(struct drift *drift)
{
    for (size_t slot = 0; slot < drift->schema->slots; slot++)
        free(drift->columns[slot].example);
    free(drift->columns);
    free(drift->low);
    free(drift->high);
}

static void keep_example(struct column_drift *seen, struct table *table, size_t at)
{
    char text[MESSAGE_SIZE / 2];
    struct field field = field_inside(table_field_or_none(table, at));
    int length = snprintf(text, sizeof text, "\"%.*s\" at %.500s:%" PRIu64, clipped(field.length),
                          field.text, table_file_name(table), table_line(table));
    seen->example = duplicate_text(text, MIN((size_t)length, sizeof text - 1));
}

/* Counts a value that does not lie between `low` and `high`. */
static void add_odd(struct drift *drift, const struct column *column, double value,
                    struct table *table, size_t at)
{
    struct column_drift *seen = &drift->columns[column->slot];
    if (isnan(value)) {
        seen->missing++;
        return;
    }
    if (column->bags && bags_get(column->bags, value).at != bags_get(column->bags, value).end)
        return;
    *(column->labels ? &seen->unseen : &seen->outside) += 1;
    if (seen->example)
        return;
    keep_example(seen, table, at);
    seen->warned = drift->at_once && column->type == TYPE_CATEGORY && seen->profile.unseen == 0;
    if (seen->warned)
        warning("%s: the category %s was not seen in training", column_title(column),
                seen->example);
}

void drift_add(struct drift *drift, const struct binder *binder, const double *values)
{
    drift->rows++;
    if (drift->kernels->all_within(values, drift->low, drift->high, drift->schema->slots))
        return;
    for (size_t i = 0; i < binder->input_count; i++) {
        const struct bound_column *bound = &binder->inputs[i];
        size_t slot = bound->column->slot;
        bool within = values[slot] >= drift->low[slot] && values[slot] <= drift->high[slot];
        if (!within && bound->at != NOT_FOUND)
            add_odd(drift, bound->column, values[slot], binder->table, bound->at);
    }
}

/* The chance of such a count is at most exp(-rows * KL(share, expected)), by Chernoff's bound. Two
 * more training rows might have shown what none did. */
static bool is_many(const struct drift *drift, const struct profile *profile, uint64_t count,
                    double expected)
{
    double share = (double)count / (double)drift->rows, chance = expected + 2 / (profile->rows + 2);
    if (share < expected + MIN_EXCESS || share <= chance)
        return false;
    double divergence = share * log(share / chance) +
                        (share < 1 ? (1 - share) * log((1 - share) / (1 - chance)) : 0);
    return (double)drift->rows * divergence > MIN_SURPRISE;
}

static void add_count(struct buffer *line, const struct drift *drift, uint64_t count,
                      const char *what)
{
    char text[MESSAGE_SIZE / 2];
    snprintf(text, sizeof text, "%" PRIu64 " of %" PRIu64 " value%s %s %s", count, drift->rows,
             plural((double)drift->rows), count == 1 ? "is" : "are", what);
    buffer_add_item(line, text);
}

static void report_column(const struct drift *drift, const struct column *column)
{
    const struct column_drift *seen = &drift->columns[column->slot];
    const struct profile *profile = &seen->profile;
    bool closed = column->type == TYPE_CATEGORY && profile->unseen == 0;
    bool outside = is_many(drift, profile, seen->outside, 0);
    bool novel = closed && (double)seen->unseen >= MIN_NOVELTY * (double)drift->rows;
    bool unseen =
        !seen->warned && (novel || is_many(drift, profile, seen->unseen, profile->unseen));
    struct buffer line = {0};
    char range[96] = "far from its dates";
    if (column->type == TYPE_NUMBER)
        snprintf(range, sizeof range, "out of its range, %g to %g", profile->low, profile->high);
    if (is_many(drift, profile, seen->missing, profile->missing))
        add_count(&line, drift, seen->missing, "missing");
    if (outside)
        add_count(&line, drift, seen->outside, range);
    if (unseen)
        add_count(&line, drift, seen->unseen, column->bags ? "without a known word" : "unseen");
    if (line.length)
        warning("%s is unlike the training table's: %s%s%s", column_title(column),
                buffer_text(&line), outside || unseen ? ", such as " : "",
                outside || unseen ? seen->example : "");
    else if (seen->unseen && !seen->warned && !column->bags)
        note("%s: %" PRIu64 " value%s that training did not see, such as %s", column_title(column),
             seen->unseen, plural((double)seen->unseen), seen->example);
    buffer_free(&line);
}

void drift_report(const struct drift *drift)
{
    for (size_t i = 0; i < drift->schema->count && drift->rows; i++)
        if (drift->schema->columns[i].role == ROLE_INPUT)
            report_column(drift, &drift->schema->columns[i]);
}

struct observer {
    struct drift drift;
    struct load_config caller; /* for its own callback */
};

static void observe_row(const struct binder *binder, const double *values, void *context)
{
    struct observer *observer = context;
    drift_add(&observer->drift, binder, values);
    if (observer->caller.on_row)
        observer->caller.on_row(binder, values, observer->caller.context);
}

struct dataset drift_load_dataset(const struct model *model, struct operands files,
                                  struct load_config config, enum load_purpose purpose)
{
    struct observer observer = {drift_new(model), config};
    config.schema = &model->schema;
    config.classes = model->classes.ids;
    config.class_count = model->classes.count;
    config.purpose = purpose;
    config.on_layout = NULL;
    config.on_row = observe_row;
    config.context = &observer;
    struct dataset dataset = load_dataset(files, &config);
    drift_report(&observer.drift);
    drift_free(&observer.drift);
    return dataset;
}
