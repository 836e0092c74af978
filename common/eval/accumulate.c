/* Decides which aligned rows count, and adds those to the states of their groups. */
#include "eval/inputs.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { GROUPED_ROWS = 4096 };

static const double *value_at(const struct inputs *inputs, const double *row, struct place place)
{
    return row + inputs->sources[place.source].start + place.at;
}

static double weight_of(const struct inputs *inputs, const double *row)
{
    return inputs->weight.at == NOT_FOUND ? 1 : *value_at(inputs, row, inputs->weight);
}

static struct place prediction_of(const struct inputs *inputs, enum source_kind source)
{
    return (struct place){source, inputs->sources[source].prediction};
}

static void add_block(struct evaluation *evaluation, struct source *source, size_t part,
                      const struct block *block)
{
    bool by_value = evaluation->from_scores; /* a score meets the value of the true label */
    for (size_t at = 0; source->may_be_truth && at < block->rows * block->stride;
         at += block->stride)
        source->may_be_truth =
            block->prediction[at] ==
            (by_value ? labels_value(evaluation->classes.labels, (size_t)block->truth[at])
                      : block->truth[at]);
    evaluation->evaluator->add(evaluation, groups_state(evaluation, part), block);
}

/* Adds rows of one group or unit to its state, and to the rival's. */
static void add_part(struct inputs *inputs, size_t part, const double *rows, size_t count)
{
    struct evaluation *own = inputs->evaluation, *rival = own->rival;
    const double *ours = value_at(inputs, rows, prediction_of(inputs, SOURCE_MAIN));
    struct block block = {
        .rows = count,
        .stride = inputs->width,
        .truth = rows + inputs->sources[inputs->truth].start,
        .prediction = ours,
        .rival = rival ? value_at(inputs, rows, prediction_of(inputs, SOURCE_RIVAL)) : NULL,
        .weight = inputs->weight.at == NOT_FOUND ? NULL : value_at(inputs, rows, inputs->weight)};
    add_block(own, &inputs->sources[SOURCE_MAIN], part, &block);
    if (!rival)
        return;
    block.prediction = block.rival;
    block.rival = ours;
    add_block(rival, &inputs->sources[SOURCE_RIVAL], part, &block);
}

/* Takes at most GROUPED_ROWS rows. It links the rows of each part in a list, and copies each list
 * together, so that the evaluator gets blocks and not single rows. */
static void add_by_parts(struct inputs *inputs, const double *rows, size_t count)
{
    struct groups *groups = inputs->groups;
    uint32_t parts[GROUPED_ROWS], next[GROUPED_ROWS]; /* a row plus 1, or 0 at the end of a list */
    size_t width = inputs->width;
    for (size_t i = 0; i < count; i++)
        parts[i] = 0;
    for (size_t i = 0; i < groups->columns; i++)
        groups_divide(&groups->by[i], value_at(inputs, rows, inputs->by[i]), width, parts, count);
    if (inputs->config->unit)
        groups_divide(&groups->unit, value_at(inputs, rows, inputs->unit), width, parts, count);
    uint32_t *firsts =
        (inputs->config->unit ? &groups->unit : &groups->by[groups->columns - 1])->firsts;
    for (uint32_t row = (uint32_t)count; row > 0; row--) {
        next[row - 1] = firsts[parts[row - 1]];
        firsts[parts[row - 1]] = row;
    }
    double *copy = (void *)buffer_room(&inputs->sorted, count * width * sizeof *copy);
    for (size_t i = 0; i < count; i++) {
        size_t copied = 0;
        for (size_t row = firsts[parts[i]]; row; row = next[row - 1], copied++)
            for (size_t at = 0; at < width; at++)
                copy[copied * width + at] = rows[(row - 1) * width + at];
        firsts[parts[i]] = 0;
        if (copied)
            add_part(inputs, parts[i], copy, copied);
    }
}

static void add_rows(struct inputs *inputs, const double *rows, size_t count)
{
    bool grouped = inputs->config->by || inputs->config->unit;
    if (count && !grouped)
        add_part(inputs, 0, rows, count);
    for (size_t row = 0; row < count && grouped; row += GROUPED_ROWS)
        add_by_parts(inputs, rows + row * inputs->width, MIN(GROUPED_ROWS, count - row));
}

/* What is wrong with a weight, or NULL. */
static const char *check_weight(const struct inputs *inputs, double weight)
{
    if (!(weight >= 0))
        return "the value is not a weight of 0 or more";
    if (inputs->evaluation->resampled && !inputs->config->unit && weight != floor(weight))
        return "the weight or count is a fraction, but --ci and --versus need whole rows";
    return NULL;
}

/* Whether the file of --versus has a truth of its own, and that is another. */
static bool truths_differ(const struct inputs *inputs, const double *row)
{
    if (!inputs->config->versus || inputs->config->truth_file)
        return false;
    double ours = *row, theirs = row[inputs->sources[SOURCE_RIVAL].start];
    return ours != theirs && !(isnan(ours) && isnan(theirs));
}

/* The first missing value in one model's prediction, if there is one. */
static struct place find_gap(const struct inputs *inputs, const double *row,
                             enum source_kind source, size_t width)
{
    struct place place = prediction_of(inputs, source);
    for (size_t end = place.at + width; place.at < end; place.at++)
        if (isnan(*value_at(inputs, row, place)))
            return place;
    return (struct place){source, NOT_FOUND};
}

static bool refuse(struct fault *fault, struct place place, const char *problem)
{
    *fault = (struct fault){problem, place};
    return false;
}

/* The rule for missing values and weights. A row that is an error also sets `fault`. */
static bool row_counts(struct inputs *inputs, const double *row, struct fault *fault)
{
    const struct evaluation *own = inputs->evaluation;
    double weight = weight_of(inputs, row);
    if (truths_differ(inputs, row))
        return refuse(fault, (struct place){SOURCE_RIVAL, 0},
                      "the truth differs from the other file's; --versus needs the same rows");
    if (own->evaluator->truth != TRUTH_NONE && isnan(row[inputs->sources[inputs->truth].start])) {
        inputs->no_truth++;
        return false;
    }
    if (check_weight(inputs, weight))
        return refuse(fault, inputs->weight, check_weight(inputs, weight));
    if (weight == 0)
        return false;

    struct place gap = find_gap(inputs, row, SOURCE_MAIN, own->width);
    if (gap.at == NOT_FOUND && own->rival)
        gap = find_gap(inputs, row, SOURCE_RIVAL, own->rival->width);
    if (gap.at != NOT_FOUND && inputs->config->missing_as_wrong) {
        inputs->counted_wrong++;
        gap.at = NOT_FOUND;
    }
    if (gap.at == NOT_FOUND && inputs->config->unit && isnan(*value_at(inputs, row, inputs->unit)))
        gap = inputs->unit;
    if (gap.at != NOT_FOUND && !inputs->config->skip_missing)
        return refuse(fault, gap, "the value is missing; --skip-missing leaves such rows out");
    inputs->no_prediction += gap.at != NOT_FOUND;
    return gap.at == NOT_FOUND;
}

/* One comparison tells whether either of two values is NaN. */
size_t accumulate_count_known(const double *x, size_t count)
{
    size_t known = 0;
    while (known + 4 <= count && !isunordered(x[known], x[known + 1]) &&
           !isunordered(x[known + 2], x[known + 3]))
        known += 4;
    while (known < count && !isnan(x[known]))
        known++;
    return known;
}

/* How many of the first rows surely count, so that the rule need not look at them. */
static size_t count_plain(const struct inputs *inputs, const double *rows, size_t count)
{
    size_t width = inputs->width;
    if (inputs->weight.at == NOT_FOUND && !inputs->config->versus)
        return accumulate_count_known(rows, count * width) / width;
    for (size_t i = 0; i < count; i++, rows += width)
        if (accumulate_count_known(rows, width) < width || truths_differ(inputs, rows) ||
            weight_of(inputs, rows) == 0 || check_weight(inputs, weight_of(inputs, rows)))
            return i;
    return count;
}

struct fault accumulate(struct inputs *inputs, const double *rows, size_t count)
{
    struct fault fault = {0};
    size_t width = inputs->width;
    for (size_t first = 0, end; first < count && !fault.problem; first = end + 1) {
        for (end = first; end < count; end++) {
            end += count_plain(inputs, rows + end * width, count - end);
            if (end == count || !row_counts(inputs, rows + end * width, &fault))
                break;
        }
        add_rows(inputs, rows + first * width, end - first);
        fault.row = end;
    }
    return fault;
}

void accumulate_report(const struct inputs *inputs)
{
    char *file = groups_prefix(&(struct groups){.file = inputs->groups->file}, 0);
    if (inputs->no_truth)
        warning("%sskipped %" PRIu64 " row%s with no truth", file, inputs->no_truth,
                plural((double)inputs->no_truth));
    if (inputs->no_prediction)
        warning("%sskipped %" PRIu64 " row%s with a missing value", file, inputs->no_prediction,
                plural((double)inputs->no_prediction));
    if (inputs->counted_wrong)
        note("%scounted %" PRIu64 " row%s with no prediction as wrong", file, inputs->counted_wrong,
             plural((double)inputs->counted_wrong));
    for (const struct source *source = inputs->sources; source < inputs->sources + SOURCES;
         source++)
        if (source->may_be_truth && inputs->evaluation->groups)
            warning(
                "%s: the column taken as the prediction equals the truth in every row; if it is "
                "a copy of the truth, choose another with --prediction",
                table_file_name(source->table));
    free(file);
}
