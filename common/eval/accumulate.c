#include "eval/accumulate.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BLOCK_ROWS = 4096 };

static const double *value_at(const struct inputs *inputs, const double *row, struct place place)
{
    return row + inputs->sources[place.source].start + place.at;
}

static double weight_of(const struct inputs *inputs, const double *row)
{
    return inputs->weight.at == NOT_FOUND ? 1 : *value_at(inputs, row, inputs->weight);
}

static struct place prediction_of(const struct inputs *inputs, enum source_id source)
{
    return (struct place){source, inputs->sources[source].prediction};
}

static void add_block(struct evaluation *evaluation, struct source *source, size_t group,
                      const struct block *block)
{
    bool by_value = evaluation->from_scores; /* a score meets the value of the true label */
    for (size_t at = 0; source->may_be_truth && at < block->rows * block->stride;
         at += block->stride)
        source->may_be_truth =
            block->prediction[at] ==
            (by_value ? labels_value(evaluation->classes.labels, (size_t)block->truth[at])
                      : block->truth[at]);
    evaluation->evaluator->add(evaluation, groups_state(evaluation, group), block);
}

/* Adds at most BLOCK_ROWS rows of one group to its state, and to the rival's. */
static void add_to_group(struct inputs *inputs, uint32_t group, const double *rows, size_t count)
{
    struct evaluation *own = inputs->evaluation, *rival = own->rival;
    const double *ours = value_at(inputs, rows, prediction_of(inputs, SOURCE_MAIN));
    uint32_t items[BLOCK_ROWS];
    struct block block = {
        .rows = count,
        .stride = inputs->width,
        .truth = rows + inputs->sources[inputs->truth_source].start,
        .prediction = ours,
        .rival = rival ? value_at(inputs, rows, prediction_of(inputs, SOURCE_RIVAL)) : NULL,
        .weight = inputs->weight.at == NOT_FOUND ? NULL : value_at(inputs, rows, inputs->weight),
        .items = inputs->config->unit && own->resampled ? items : NULL};
    add_block(own, &inputs->sources[SOURCE_MAIN], group, &block);
    const double *units = block.items ? value_at(inputs, rows, inputs->unit) : NULL;
    for (size_t i = 0; i < count && units; i++)
        cells_add(&inputs->groups->shares,
                  (struct cell){group, (uint32_t)units[i * block.stride], items[i]},
                  block_weight(&block, i));
    if (!rival)
        return;
    block.prediction = block.rival;
    block.rival = ours;
    add_block(rival, &inputs->sources[SOURCE_RIVAL], group, &block);
}

/* Takes at most BLOCK_ROWS rows. It links the rows of each group in a list, and copies each list
 * together, so that the evaluator gets blocks and not single rows. */
static void add_by_groups(struct inputs *inputs, const double *rows, size_t count)
{
    struct groups *groups = inputs->groups;
    uint32_t of_row[BLOCK_ROWS], next[BLOCK_ROWS]; /* a row plus 1, or 0 at the end of a list */
    size_t width = inputs->width;
    memset(of_row, 0, count * sizeof *of_row);
    for (size_t i = 0; i < groups->columns; i++)
        groups_divide(&groups->by[i], value_at(inputs, rows, inputs->by[i]), width, of_row, count);
    uint32_t *firsts = groups->by[groups->columns - 1].firsts;
    for (uint32_t row = (uint32_t)count; row > 0; row--) {
        next[row - 1] = firsts[of_row[row - 1]];
        firsts[of_row[row - 1]] = row;
    }
    double *copy = (void *)buffer_room(&inputs->grouped, count * width * sizeof *copy);
    for (size_t i = 0, left = count; left; i++) {
        size_t copied = 0;
        for (size_t row = firsts[of_row[i]]; row; row = next[row - 1], copied++)
            for (size_t at = 0; at < width; at++)
                copy[copied * width + at] = rows[(row - 1) * width + at];
        firsts[of_row[i]] = 0;
        left -= copied;
        if (copied)
            add_to_group(inputs, of_row[i], copy, copied);
    }
}

static void add_blocks(struct inputs *inputs, const double *rows, size_t first, size_t end)
{
    for (; first < end; first += BLOCK_ROWS) {
        if (inputs->groups->columns)
            add_by_groups(inputs, rows + first * inputs->width, MIN(BLOCK_ROWS, end - first));
        else
            add_to_group(inputs, 0, rows + first * inputs->width, MIN(BLOCK_ROWS, end - first));
    }
}

/* Whether any of four values, which lie `stride` apart and are no NaN, is extreme. */
static bool has_extreme(const struct nines *nines, const double *x, size_t stride)
{
    double low = MIN(MIN(x[0], x[stride]), MIN(x[2 * stride], x[3 * stride]));
    double high = MAX(MAX(x[0], x[stride]), MAX(x[2 * stride], x[3 * stride]));
    return low < nines->low || high > nines->high;
}

/* The first of these rows whose truth may be a filler, or `end`. */
static size_t find_filler(struct inputs *inputs, const double *rows, size_t row, size_t end)
{
    if (inputs->evaluation->evaluator->truth != TRUTH_NUMBER || inputs->config->input.missing)
        return end;
    struct nines *nines = &inputs->nines;
    size_t width = inputs->width;
    for (const double *truth = rows + row * width + inputs->sources[inputs->truth_source].start;
         row < end; row++, truth += width) {
        for (; row + 4 < end && !has_extreme(nines, truth, width); row += 4)
            truth += 4 * width;
        if (!nines_is_extreme(nines, *truth))
            continue;
        nines_add_extreme(nines, *truth);
        if (nines_is_extreme(nines, *truth) &&
            (nines->low >= nines->high || nines_is_far(nines, *truth)))
            break;
    }
    return row;
}

static void add_rows(struct inputs *inputs, const double *rows, size_t first, size_t end)
{
    for (size_t stop; first < end; first = stop + 1) {
        stop = find_filler(inputs, rows, first, end);
        add_blocks(inputs, rows, first, stop);
        if (stop < end)
            buffer_add(&inputs->waiting, (const char *)(rows + stop * inputs->width),
                       inputs->width * sizeof *rows);
    }
}

/* A truth is no filler if the model predicts something near it. */
void accumulate_settle(struct inputs *inputs)
{
    if (!inputs->waiting.length)
        return;
    const double *rows = (void *)inputs->waiting.data;
    struct nines nines = inputs->nines;
    size_t width = inputs->width, count = inputs->waiting.length / sizeof *rows / width;
    size_t skipped[MAX_FILLERS] = {0};
    for (size_t row = 0; row < count; row++) {
        double prediction =
            *value_at(inputs, rows + row * width, prediction_of(inputs, SOURCE_MAIN));
        nines.low = fmin(nines.low, prediction);
        nines.high = fmax(nines.high, prediction);
    }
    for (size_t row = 0; row < count; row++) {
        size_t run = 0;
        while (nines.runs[run] != rows[row * width + inputs->sources[inputs->truth_source].start])
            run++;
        if (nines_is_filler(&nines, run))
            skipped[run]++;
        else
            add_blocks(inputs, rows, row, row + 1);
    }
    for (size_t run = 0; run < nines.count; run++)
        if (skipped[run])
            warning(
                "skipped %zu row%s with the truth %.15g, which is far from all other values and "
                "so is taken as missing; to keep it, give --missing NA",
                skipped[run], plural((double)skipped[run]), nines.runs[run]);
    buffer_free(&inputs->waiting);
}

/* What is wrong with a weight, or NULL. */
static const char *check_weight(const struct inputs *inputs, double weight)
{
    if (!(weight >= 0))
        return "the value is not a weight of 0 or more";
    if (inputs->evaluation->resampled && !inputs->config->unit && weight != floor(weight))
        return "the weight or count is a fraction, but --ci and --versus need whole rows, or "
               "--unit";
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
static struct place find_gap(const struct inputs *inputs, const double *row, enum source_id source,
                             size_t width)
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
    if (own->evaluator->truth != TRUTH_NONE &&
        isnan(row[inputs->sources[inputs->truth_source].start])) {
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
    inputs->incomplete += gap.at != NOT_FOUND;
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

/* Of rows that have no missing value, the first that the rule must look at; or `end`. */
static size_t skip_plain(const struct inputs *inputs, const double *rows, size_t row, size_t end)
{
    if (inputs->weight.at == NOT_FOUND && !inputs->config->versus)
        return end;
    for (const double *values = rows + row * inputs->width; row < end;
         row++, values += inputs->width)
        if (truths_differ(inputs, values) || weight_of(inputs, values) == 0 ||
            check_weight(inputs, weight_of(inputs, values)))
            break;
    return row;
}

struct fault accumulate(struct inputs *inputs, const double *rows, size_t count)
{
    struct fault fault = {0};
    size_t width = inputs->width, first = 0; /* of the rows that count and are not yet added */
    for (size_t row = 0, gap = 0; row < count; row++) {
        if (gap <= row) /* `gap` is the next row that has a missing value */
            gap = row + accumulate_count_known(rows + row * width, (count - row) * width) / width;
        row = skip_plain(inputs, rows, row, gap);
        if (row == count || row_counts(inputs, rows + row * width, &fault))
            continue;
        fault.row = row;
        if (fault.problem)
            return fault;
        add_rows(inputs, rows, first, row);
        first = row + 1;
    }
    add_rows(inputs, rows, first, count);
    return fault;
}

void accumulate_report(const struct inputs *inputs)
{
    char *file = groups_prefix(&(struct groups){.file = inputs->groups->file}, 0);
    if (inputs->no_truth)
        warning("%sskipped %" PRIu64 " row%s with no truth", file, inputs->no_truth,
                plural((double)inputs->no_truth));
    if (inputs->incomplete)
        warning("%sskipped %" PRIu64 " row%s with a missing value", file, inputs->incomplete,
                plural((double)inputs->incomplete));
    if (inputs->counted_wrong)
        note("%scounted %" PRIu64 " row%s with no prediction as wrong", file, inputs->counted_wrong,
             plural((double)inputs->counted_wrong));
    for (const struct source *source = inputs->sources; source < inputs->sources + SOURCES;
         source++)
        if (source->may_be_truth && inputs->evaluation->group_count)
            warning(
                "%s: the column taken as the prediction equals the truth in every row; if it is "
                "a copy of the truth, choose another with --prediction",
                table_file_name(source->table));
    free(file);
}
