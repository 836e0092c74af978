#include "predict/drift.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MIN_SURPRISE 12  /* chance alone gives a warning about once in e^12 tables */
#define MAX_DATE 1e12    /* in seconds; only a damaged model has a later one */
#define MIN_NOVELTY 0.01 /* the share of new categories that counts, where none was expected */
#define TREND_ROOM 0.1   /* times the distance between the deciles, in a table with dates */

/* Every table differs a little from the last, so a share must also rise by this much. */
static const double min_rises[SHARE_COUNT] = {
    [SHARE_MISSING] = 0.1, [SHARE_UNSEEN] = 0.1, [SHARE_ZERO] = 0.3, [SHARE_NONZERO] = 0.3};

/* The same for each tail: about what normal values give, when they move by 0.8 deviations. */
static const double min_tail_rises[SUMMARY_TAILS] = {0.05, 0.06, 0.22, 0.3, 0.3};

/* Quantiles are compared on a sample of the rows. Its gaps grow with the table, up to a limit. */
enum { ROWS_PER_GAP = 128, MAX_GAP = 512 };

struct column_drift {
    struct column_summary training;
    double counts[SHARE_COUNT];

    /* Of the sampled values other than 0, each weighted by the rows that it stands for. */
    double below[SUMMARY_TAILS], above[SUMMARY_TAILS], squared_weights;
    double room; /* by which a value must pass a quantile to count there */

    char *example; /* the first unseen value, and where it stood */
    bool warned;   /* of that value */
};

/* An unseen category is below 0, and every text needs a look at its words. A column with no labels
 * left is one that no network takes. */
static struct fences usual_values(const struct model *model, const struct column *column)
{
    if (column->labels && labels_count(column->labels))
        return (struct fences){column->bags ? INFINITY : 0, INFINITY};
    struct fences usual = summary_fences(&model->summary, column);
    usual.low = fmax(usual.low, summary_negative_limit(&model->summary, column));
    return usual;
}

/* A slow trend, such as a yearly mean, takes all later rows a little past the training values. */
static double room_for_trend(const struct schema *schema, const struct column_summary *training)
{
    for (size_t i = 0; i < schema->count; i++)
        if (schema->columns[i].role == ROLE_INPUT && schema->columns[i].type == TYPE_DATE)
            return fmax(TREND_ROOM * (training->high[DECILE] - training->low[DECILE]), 0);
    return 0;
}

struct drift drift_new(const struct model *model)
{
    const struct schema *schema = &model->schema;
    struct drift drift = {.schema = schema,
                          .summary = &model->summary,
                          .kernels = forward_kernels(),
                          .low = allocate(schema->slots, sizeof *drift.low),
                          .high = allocate(schema->slots, sizeof *drift.high),
                          .columns = allocate(schema->slots, sizeof *drift.columns)};
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        if (column->role != ROLE_INPUT)
            continue;
        struct fences usual = usual_values(model, column);
        struct column_drift *seen = &drift.columns[column->slot];
        seen->training = summary_column(&model->summary, column->slot);
        seen->room = seen->training.range_only ? 0 : room_for_trend(schema, &seen->training);
        drift.low[column->slot] = usual.low;
        drift.high[column->slot] = usual.high;
        drift.categories += column->type == TYPE_CATEGORY;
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

/* Whether a share of unseen categories counts in a column where each category had several rows.
 * The more such columns there are, the sooner one of them meets a rare category by chance. */
static bool is_novel(const struct drift *drift, const struct column *column, double share)
{
    const struct column_summary *training = &drift->columns[column->slot].training;
    double chance = 2 * (double)drift->categories / training->rows;
    return column->type == TYPE_CATEGORY && training->shares[SHARE_UNSEEN] == 0 &&
           share >= MAX(MIN_NOVELTY, chance);
}

static void add_unseen(struct drift *drift, const struct bound_column *bound, struct table *table)
{
    struct column_drift *seen = &drift->columns[bound->column->slot];
    seen->counts[SHARE_UNSEEN]++;
    if (seen->example)
        return;
    char text[MESSAGE_SIZE / 2];
    struct field field = field_inside(table_field_or_none(table, bound->at));
    snprintf(text, sizeof text, "\"%.*s\" at %.500s:%" PRIu64, clipped(field.length), field.text,
             table_file_name(table), table_line(table));
    seen->example = duplicate_text(text, strlen(text));
    seen->warned = drift->at_once && is_novel(drift, bound->column, 1);
    drift->warnings += seen->warned;
    if (seen->warned)
        warning("%s: the category %s was not seen in training", column_title(bound->column), text);
}

static const char *spell(const struct column *column, double value, char text[DATE_TEXT_SIZE])
{
    if (column->type == TYPE_DATE && fabs(value) < MAX_DATE)
        return date_format(value, text);
    snprintf(text, DATE_TEXT_SIZE, "%.8g", value);
    return text;
}

static void add_wild(struct drift *drift, const struct bound_column *bound, struct table *table)
{
    const struct column_summary *training = &drift->columns[bound->column->slot].training;
    if (++drift->wild_values > DRIFT_MAX_REPEATS)
        return;
    char low[DATE_TEXT_SIZE], high[DATE_TEXT_SIZE];
    struct field field = field_inside(table_field_or_none(table, bound->at));
    drift->warnings++;
    warning("%s:%" PRIu64 ": %s: %.*s is far outside the training range, %s to %s",
            table_file_name(table), table_line(table), table_column_title(table, bound->at),
            clipped(field.length), field.text, spell(bound->column, training->low[0], low),
            spell(bound->column, training->high[0], high));
}

/* Takes the closer look at a value, and returns whether it is wild. */
static bool add_unusual(struct drift *drift, const struct bound_column *bound, double value,
                        struct table *table)
{
    const struct column *column = bound->column;
    if (isnan(value))
        drift->columns[column->slot].counts[SHARE_MISSING]++;
    else if (!column->labels)
        add_wild(drift, bound, table);
    else if (!column->bags || bags_get(column->bags, value).at == bags_get(column->bags, value).end)
        add_unseen(drift, bound, table);
    struct fences fences = summary_fences(drift->summary, column);
    return !column->labels && (value < fences.low || value > fences.high);
}

/* The gaps are random, so that no period in the rows can bias the sample. */
static void add_sample(struct drift *drift, const double *values)
{
    double weight = (double)(drift->rows - drift->last_sampled);
    for (size_t slot = 0; slot < drift->schema->slots; slot++) {
        struct column_drift *seen = &drift->columns[slot];
        const struct column_summary *training = &seen->training;
        double value = values[slot];
        if (isnan(value) || isnan(training->low[0]))
            continue;
        seen->counts[value == 0 ? SHARE_ZERO : SHARE_NONZERO] += weight;
        if (value == 0)
            continue;
        seen->squared_weights += weight * weight;
        for (size_t i = SUMMARY_TAILS; i-- > 0 && value < training->low[i] - seen->room;)
            seen->below[i] += weight;
        for (size_t i = SUMMARY_TAILS; i-- > 0 && value > training->high[i] + seen->room;)
            seen->above[i] += weight;
    }
    uint64_t max_gap = MIN(drift->rows / ROWS_PER_GAP + 1, MAX_GAP);
    drift->last_sampled = drift->rows;
    drift->next_sampled = drift->rows + 1 + random_below(&drift->random, max_gap);
}

bool drift_add(struct drift *drift, const struct binder *binder, const double *values)
{
    bool wild = false;
    if (++drift->rows >= drift->next_sampled)
        add_sample(drift, values);
    if (drift->kernels->all_within(values, drift->low, drift->high, drift->schema->slots))
        return false;
    for (size_t i = 0; i < binder->input_count; i++) {
        const struct bound_column *bound = &binder->inputs[i];
        size_t slot = bound->column->slot;
        bool usual = values[slot] >= drift->low[slot] && values[slot] <= drift->high[slot];
        if (!usual)
            wild |= add_unusual(drift, bound, values[slot], binder->table);
    }
    return wild;
}

/* A share of so many values. */
struct proportion {
    double share, count;
};

/* count * the Kullback-Leibler divergence of the share from a chance */
static double surprise(struct proportion seen, double chance)
{
    double yes = seen.share > 0 ? seen.share * log(seen.share / chance) : 0;
    double no = seen.share < 1 ? (1 - seen.share) * log((1 - seen.share) / (1 - chance)) : 0;
    return seen.count * (yes + no);
}

/* The G-test of two proportions, with Bonferroni's correction for the number of columns. */
static bool has_risen(const struct drift *drift, struct proportion before, struct proportion now,
                      double min_rise)
{
    double pooled =
        (before.share * before.count + now.share * now.count) / (before.count + now.count);
    return now.share >= before.share + min_rise &&
           surprise(before, pooled) + surprise(now, pooled) >
               MIN_SURPRISE + log((double)drift->schema->slots);
}

static void add_finding(struct buffer *findings, const char *what, double now, double before)
{
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s%.0f%% of its %s (in training: %.0f%%)",
             findings->length ? "; " : "", 100 * now, what, 100 * before);
    buffer_add_text(findings, text);
}

static void compare_shares(const struct drift *drift, const struct column *column,
                           struct buffer *findings)
{
    static const char *const phrases[SHARE_COUNT] = {"values are missing", "values are unseen",
                                                     "values are 0", "values are not 0"};
    const struct column_drift *seen = &drift->columns[column->slot];
    double rows = (double)drift->rows;
    for (size_t i = 0; i < (seen->training.range_only ? SHARE_ZERO : SHARE_COUNT); i++) {
        struct proportion before = {seen->training.shares[i], seen->training.rows};
        struct proportion now = {seen->counts[i] / rows, rows};
        bool unseen = i == SHARE_UNSEEN;
        bool risen = has_risen(drift, before, now, min_rises[i]) ||
                     (unseen && is_novel(drift, column, now.share));
        if (!risen || (unseen && seen->warned))
            continue;
        char what[MESSAGE_SIZE / 2];
        snprintf(what, sizeof what, "%s%s%s",
                 unseen && column->bags ? "texts have no known word" : phrases[i],
                 unseen ? ", such as " : "", unseen ? seen->example : "");
        add_finding(findings, what, now.share, before.share);
    }
}

/* It names the outermost quantile that too many values have passed. */
static void compare_tail(const struct drift *drift, const struct column *column, bool upper,
                         struct buffer *findings)
{
    const struct column_drift *seen = &drift->columns[column->slot];
    const struct column_summary *training = &seen->training;
    double total = seen->counts[SHARE_NONZERO];
    bool zeros = seen->counts[SHARE_ZERO] > total / 100;
    for (size_t i = 0; i < SUMMARY_TAILS && total > 0; i++) {
        struct proportion before = {summary_tails[i], MAX(training->sampled, 1)};
        struct proportion now = {(upper ? seen->above : seen->below)[i] / total,
                                 total * total / seen->squared_weights};
        if (!has_risen(drift, before, now, min_tail_rises[i]))
            continue;
        char what[128], bound[DATE_TEXT_SIZE];
        snprintf(what, sizeof what, "values%s are %s %s", zeros ? " other than 0" : "",
                 upper ? "above" : "below",
                 spell(column,
                       upper ? training->high[i] + seen->room : training->low[i] - seen->room,
                       bound));
        add_finding(findings, what, now.share, before.share);
        return;
    }
}

/* New dates are what a model is asked about. Only a range with a margin can judge them. */
static void report_column(struct drift *drift, const struct column *column, size_t *unlike,
                          size_t *notes)
{
    const struct column_drift *seen = &drift->columns[column->slot];
    struct buffer findings = {0};
    if (seen->training.rows > 0)
        compare_shares(drift, column, &findings);
    if (column->type != TYPE_DATE || seen->training.range_only) {
        compare_tail(drift, column, false, &findings);
        compare_tail(drift, column, true, &findings);
    }
    if (findings.length && ++*unlike <= DRIFT_MAX_REPEATS)
        warning("%s is unlike the training table's: %s", column_title(column),
                buffer_text(&findings));
    else if (!findings.length && seen->example && !seen->warned && !column->bags &&
             seen->training.shares[SHARE_UNSEEN] < 1 && ++*notes <= DRIFT_MAX_REPEATS)
        note("%s: %.0f value%s that training did not see, such as %s", column_title(column),
             seen->counts[SHARE_UNSEEN], plural(seen->counts[SHARE_UNSEEN]), seen->example);
    buffer_free(&findings);
}

void drift_report(struct drift *drift)
{
    size_t unlike = 0, notes = 0;
    if (drift->wild_values > DRIFT_MAX_REPEATS)
        warning("%" PRIu64 " values in all are far outside their training range",
                drift->wild_values);
    for (size_t i = 0; i < drift->schema->count && drift->rows; i++)
        if (drift->schema->columns[i].role == ROLE_INPUT)
            report_column(drift, &drift->schema->columns[i], &unlike, &notes);
    if (unlike > DRIFT_MAX_REPEATS)
        warning("%zu columns in all are unlike the training table's", unlike);
    if (notes > DRIFT_MAX_REPEATS)
        note("%zu columns in all have a few values that training did not see", notes);
    drift->warnings += unlike;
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

/* A new array that says of each label whether it is one of the classes; NULL if there are none. */
static bool *flag_classes(const struct vocabulary *classes)
{
    if (!classes->count)
        return NULL;
    bool *known = allocate(labels_count(classes->labels), sizeof *known);
    for (size_t i = 0; i < classes->count; i++)
        known[classes->ids[i]] = true;
    return known;
}

struct dataset drift_load_dataset(const struct model *model, struct operands files,
                                  struct load_config config, enum load_purpose purpose)
{
    struct observer observer = {drift_new(model), config};
    config.schema = &model->schema;
    config.known_classes = allocate(model->schema.target_count, sizeof *config.known_classes);
    for (size_t t = 0; t < model->schema.target_count; t++)
        config.known_classes[t] = flag_classes(&model->outputs[t].classes);
    config.purpose = purpose;
    config.on_row = observe_row;
    config.context = &observer;
    struct dataset dataset = load_dataset(files, &config);
    drift_report(&observer.drift);
    drift_free(&observer.drift);
    for (size_t t = 0; t < model->schema.target_count; t++)
        free(config.known_classes[t]);
    free(config.known_classes);
    return dataset;
}
