#include "train/build.h"

#include "base/memory.h"
#include "base/random.h"
#include "data/census.h"
#include "data/load.h"
#include "net/code.h"
#include "train/quantities.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Categories are rare if they are under one row in RARE_SHARE, or beyond the commonest few. */
enum { RARE_SHARE = 2000, MAX_PLACES = 256, FEW_ROWS = 100 };

struct frequency {
    size_t *counts;        /* of each label */
    size_t *ids, distinct; /* those that occur, in label order */
    size_t rows;           /* that have one */
};

/* Of an input, or with NOT_FOUND of the target. */
static struct frequency count_labels(const struct examples *examples, struct subset rows,
                                     const struct labels *labels, size_t input)
{
    struct frequency frequency = {allocate(labels_count(labels), sizeof(size_t))};
    bool *occurs = allocate(labels_count(labels), sizeof *occurs);
    for (size_t i = 0; i < rows.count; i++) {
        double id = input == NOT_FOUND
                        ? examples->targets[rows.rows[i]]
                        : grid_value(grid_row(&examples->inputs, rows.rows[i]), input);
        if (!isnan(id)) {
            frequency.counts[(size_t)id]++;
            frequency.rows++;
            occurs[(size_t)id] = true;
        }
    }
    frequency.ids = labels_sorted(labels, occurs, &frequency.distinct);
    free(occurs);
    return frequency;
}

static size_t count_common(const struct frequency *frequency, size_t least)
{
    size_t common = 0;
    for (size_t i = 0; i < frequency->distinct; i++)
        common += frequency->counts[frequency->ids[i]] >= least;
    return common;
}

static void list_categories(struct column *column, const struct frequency *frequency)
{
    size_t least = frequency->rows < FEW_ROWS ? 1 : MAX(frequency->rows / RARE_SHARE, 2);
    while (count_common(frequency, least) > MAX_PLACES &&
           2 * count_common(frequency, least + least / 8 + 1) > MAX_PLACES)
        least += least / 8 + 1;
    column->members = allocate(frequency->distinct, sizeof *column->members);
    for (size_t i = 0; i < frequency->distinct; i++)
        if (frequency->counts[frequency->ids[i]] >= least)
            column->members[column->places++] = frequency->ids[i];
    for (size_t i = 0; i < frequency->distinct; i++)
        if (frequency->counts[frequency->ids[i]] < least)
            column->members[column->places + column->rare++] = frequency->ids[i];
    column_index(column);
}

static void learn_categories(struct model *model, const struct examples *examples, size_t at,
                             struct frequency frequency, size_t rows, bool quietly)
{
    struct column *column = &model->columns[at];
    if (!examples->columns[at].declared &&
        census_hardly_repeats(frequency.distinct, frequency.rows)) {
        if (!atomic_exchange(&examples->columns[at].dropped, true))
            note("%s is left out: its text hardly repeats, like names or ids; --categorical keeps "
                 "it",
                 examples_describe(examples, at));
        *column = (struct column){column->name, ROLE_UNUSED};
    } else {
        if (!quietly)
            labels_warn_alike(column->labels, frequency.ids, frequency.distinct);
        column->flagged = frequency.rows < rows;
        list_categories(column, &frequency);
    }
    free(frequency.counts);
    free(frequency.ids);
}

static void learn_classes(struct column *column, const struct examples *examples,
                          struct subset rows, bool quietly)
{
    struct frequency frequency = count_labels(examples, rows, column->labels, NOT_FOUND);
    const char *name = examples_describe(examples, examples->target);
    if (frequency.distinct > MAX_CLASSES)
        die("the target, %s, has %zu classes, above the limit of 10,000; see --target and --task",
            name, frequency.distinct);
    if (!examples->columns[examples->target].declared &&
        census_hardly_repeats(frequency.distinct, frequency.rows))
        die("the target, %s, hardly repeats, like names or ids; choose another with --target, or "
            "insist with --categorical",
            name);
    if (frequency.distinct < 2)
        die("the target, %s, has only the class %.80s in the training rows", name,
            labels_text(column->labels, frequency.ids[0]));
    if (!quietly)
        labels_warn_alike(column->labels, frequency.ids, frequency.distinct);
    column->members = frequency.ids;
    column->places = frequency.distinct;
    column_index(column);
    free(frequency.counts);
}

static void add_layer(struct network *network, size_t inputs, size_t width,
                      const struct activation *activation, const struct recipe *recipe, bool last)
{
    bool sigmoid = activation->shape == SHAPE_SIGMOID;
    struct layer *layer =
        network_add(network, inputs, width, activation, sigmoid ? (float)recipe->steepness : 1);
    struct random random = random_start((uint64_t)recipe->seed, network->depth);
    double reach = sqrt((sigmoid && !last ? 12 : 1) / (double)inputs);
    for (size_t n = 0; n < width && activation->shape != SHAPE_DISCRETE; n++)
        for (size_t i = 0; i < inputs + !last; i++)
            *packed_at(&layer->weights, i, n) = (float)(reach * (2 * random_uniform(&random) - 1));
}

/* Returns the number of output neurons. */
static size_t choose_code(struct model *model, const struct recipe *recipe)
{
    size_t classes = model_classes(model), least = code_least_bits(classes);
    if (recipe->code != CODE_GLOBAL)
        return MAX(classes, 1);
    size_t bits = recipe->bits == UNSET ? least : (size_t)recipe->bits;
    if (bits < least)
        die_usage("--bits %zu is too few: %zu classes need %zu bits", bits, classes, least);
    model->words = code_words(classes, bits);
    return bits;
}

struct model build_model(const struct examples *examples, struct subset rows,
                         const struct recipe *recipe, bool quietly)
{
    struct model model = {allocate(examples->width, sizeof *model.columns), examples->width,
                          examples->target, load_settings.input.missing};
    for (size_t i = 0, input = 0; i < examples->width; i++) {
        const struct source_column *source = &examples->columns[i];
        model.columns[i] = (struct column){source->name, source->role, .labels = source->labels};
        if (source->role == ROLE_TARGET && source->labels)
            learn_classes(&model.columns[i], examples, rows, quietly);
        else if (source->role == ROLE_INPUT && source->labels)
            learn_categories(&model, examples, i,
                             count_labels(examples, rows, source->labels, input), rows.count,
                             quietly);
        input += source->role == ROLE_INPUT;
    }
    quantities_learn(&model, examples, rows, recipe);

    size_t inputs = model_inputs(&model), outputs = choose_code(&model, recipe);
    if (!inputs)
        die("there is no input column to learn from; is the separator right (--separator)?");
    for (size_t i = 0; i < recipe->depth; inputs = recipe->hidden[i++])
        add_layer(&model.network, inputs, recipe->hidden[i], recipe->act, recipe, false);
    add_layer(&model.network, inputs, outputs, recipe->output, recipe, true);
    return model;
}
