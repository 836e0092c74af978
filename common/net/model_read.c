#include "base/memory.h"
#include "net/model.h"
#include "net/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void read_version(struct words *words)
{
    if (!words_try_line(words))
        die("%s: no model: the input is empty", words->input.name);
    if (!words_take(words, "nn-model"))
        die("%s: not a model, which starts with \"nn-model\"", words->input.name);
    double version = words_number(words);
    if (version != MODEL_FORMAT)
        die("%s: the model has format %g, but this release reads only format %d; it may need a "
            "newer one",
            words->input.name, version, MODEL_FORMAT);
    words_next_line(words);
}

static char *copy_word(struct words *words)
{
    const char *text = words_text(words);
    return duplicate_text(text, strlen(text));
}

/* Returns how many it added. */
static size_t read_members(struct words *words, struct column *column)
{
    size_t before = labels_count(column->labels), count = before;
    for (; words_left(words); count++) {
        if (labels_add(column->labels, words_text(words), false) != count)
            words_die(words, "a label is listed twice");
        column->members = grow(column->members, count, sizeof *column->members);
        column->members[count] = count;
    }
    words_next_line(words);
    return count - before;
}

static void read_edges(struct words *words, struct column *column)
{
    size_t count = 0;
    for (; count < 2 || words_left(words); count++) {
        column->edges = grow(column->edges, count, sizeof *column->edges);
        column->edges[count] = words_float(words);
        if (count && column->edges[count] <= column->edges[count - 1])
            words_die(words, "the edges of the bins do not rise");
    }
    column->bins = count - 1;
}

static void read_quantity(struct words *words, struct column *column)
{
    bool input = column->role == ROLE_INPUT;
    column->centre = words_take(words, "centre") ? words_number(words) : 0;
    column->scale = words_take(words, "scale") ? words_number(words) : 1;
    column->fill = input && words_take(words, "fill") ? words_number(words) : column->centre;
    column->squash = input && words_take(words, "squash") ? words_float(words) : 0;
    if (column->scale <= 0 || column->squash < 0)
        words_die(words, "a scale or a squash is not above 0");
    if (input && words_take(words, "bins"))
        read_edges(words, column);
    words_next_line(words);
}

static void read_column(struct words *words, struct column *column)
{
    bool input = column->role == ROLE_INPUT;
    column->name = words_take(words, "?") ? NULL : copy_word(words);
    column->flagged = input && words_take(words, "flagged");
    if (column->role == ROLE_UNUSED) {
        words_next_line(words);
    } else if (words_take(words, "number")) {
        read_quantity(words, column);
    } else if (words_take(words, input ? "categories" : "classes")) {
        column->labels = allocate(1, sizeof *column->labels);
        column->places = read_members(words, column);
        column->rare = input && words_take(words, "rare") ? read_members(words, column) : 0;
        if (!input && (column->places < 2 || column->places > MAX_CLASSES))
            words_die(words, "a model has from 2 classes to the limit of 10,000");
        column_index(column);
    } else {
        words_die(words, "a column has no type");
    }
}

static void read_columns(struct words *words, struct model *model)
{
    size_t targets = 0;
    for (;;) {
        enum role role = ROLE_UNUSED;
        if (words_take(words, "input"))
            role = ROLE_INPUT;
        else if (words_take(words, "target"))
            role = ROLE_TARGET;
        else if (!words_take(words, "unused"))
            break;
        if (model->width == MAX_COLUMNS)
            words_die(words, "it passes the limit of 1,000,000 columns");
        if (role == ROLE_TARGET && targets++ == 0)
            model->target = model->width;
        model->columns = grow(model->columns, model->width, sizeof *model->columns);
        model->columns[model->width] = (struct column){.role = role};
        read_column(words, &model->columns[model->width++]);
        if (!model->columns[model->width - 1].name != !model->columns[0].name)
            words_die(words, "only some of the columns have names");
    }
    if (targets != 1 || !model_inputs(model))
        words_die(words, "above this line there must be inputs and one target");
}

/* Returns the bits in a word. */
static size_t read_code(struct words *words, struct model *model)
{
    struct dict seen = {0};
    struct buffer all = {0};
    size_t bits = 0;
    while (seen.count < MAX(model_classes(model), 1)) {
        const char *word = words_text(words);
        bits = bits ? bits : strlen(word);
        if (!model_classes(model) || !bits || strspn(word, "01") != bits || word[bits] ||
            dict_find(&seen, word, bits) != NOT_FOUND)
            words_die(words, "a code is a different word of 0 and 1 for each class, of one length");
        dict_add(&seen, word, bits, 0);
        buffer_add(&all, word, bits);
    }
    model->words = allocate(all.length, sizeof *model->words);
    for (size_t i = 0; i < all.length; i++)
        model->words[i] = all.data[i] == '1';
    buffer_free(&all);
    dict_free(&seen);
    words_next_line(words);
    return bits;
}

/* Memory grows with the weights that are there, not with the size that is claimed. */
static void read_layer(struct words *words, struct network *network, size_t inputs)
{
    double width = words_number(words);
    const struct activation *activation = activation_find(words_text(words));
    float steepness = words_take(words, "steepness") ? words_float(words) : 1, *weights = NULL;
    if (width < 1 || width != floor(width) || !activation || steepness <= 0 ||
        activation->function == ACT_LOG_SOFTMAX)
        words_die(words, "a layer needs a size, a known function and a steepness above 0");
    if (width * (double)(inputs + 1) > (double)(MAX_WEIGHTS - network->weights))
        words_die(words, "it passes the limit of 2^28 weights");
    if (network->depth && network_output(network)->activation->shape == SHAPE_ROW)
        words_die(words, "only the last layer can be softmax");

    size_t count = 0;
    for (size_t n = 0; n < (size_t)width; n++) {
        words_next_line(words);
        for (size_t i = 0; i <= inputs; i++, count++) {
            weights = grow(weights, count, sizeof *weights);
            weights[count] = i < inputs ? words_float(words) : 0 - words_float(words);
        }
    }
    struct layer *layer = network_add(network, inputs, (size_t)width, activation, steepness);
    for (size_t n = 0, at = 0; at < count; n++)
        for (size_t i = 0; i <= inputs; i++)
            *packed_at(&layer->weights, i, n) = weights[at++];
    free(weights);
    words_next_line(words);
}

static void check_output(const struct words *words, const struct model *model, size_t neurons)
{
    if (!model->network.depth)
        words_die(words, "a layer was expected");
    const struct layer *output = network_output(&model->network);
    enum activation_shape shape = output->activation->shape;
    if (output->width != neurons)
        words_die(words, "the last layer has %zu neurons, but the target needs %zu", output->width,
                  neurons);
    if ((shape == SHAPE_ROW && (model->words || !model_classes(model))) ||
        (model->logistic && (shape != SHAPE_SIGMOID || !model->words || neurons != 1)))
        words_die(words, "the last layer's function does not suit the target or its code");
}

struct model model_read(const char *path)
{
    struct words file, *words = &file;
    struct model model = {.owns_text = true};
    words_open(words, path);
    read_version(words);
    if (words_take(words, "missing")) {
        model.missing = copy_word(words);
        words_next_line(words);
    }
    read_columns(words, &model);
    size_t neurons =
        words_take(words, "code") ? read_code(words, &model) : MAX(model_classes(&model), 1);
    model.logistic = words_take(words, "logistic");
    if (model.logistic)
        words_next_line(words);
    for (size_t inputs = model_inputs(&model); words_take(words, "layer");) {
        read_layer(words, &model.network, inputs);
        inputs = network_output(&model.network)->width;
    }
    check_output(words, &model, neurons);
    if (words_take(words, "checksum")) {
        if (words_number(words) != words->sum)
            words_die(words, "the checksum differs; if you edited the model, delete this line");
        words_next_line(words);
    }
    if (!words_take(words, "end") || words_try_line(words))
        words_die(words, "the line \"end\" must come here, and be the last");
    words_close(words);
    return model;
}
