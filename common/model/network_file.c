#include "model/network_file.h"

#include "base/memory.h"
#include "base/pool.h"
#include "model/head_classes.h"
#include "model/head_regression.h"
#include "store/emit.h"

#include <math.h>
#include <stdlib.h>

enum { PART_WEIGHTS = 1 << 14 };

/* Returns the bits in a word. */
static size_t read_code(struct head *head, struct lexer *lexer)
{
    struct dict seen = {0};
    struct buffer all = {0};
    size_t bits = 0;
    while (seen.count < MAX(head->classes.count, 1)) {
        const char *word = lexer_text(lexer);
        bits = bits ? bits : strlen(word);
        if (!head->classes.count || !bits || strspn(word, "01") != bits || word[bits] ||
            dict_find(&seen, word, bits) != NOT_FOUND)
            lexer_die(lexer, "a code is a different word of 0 and 1 for each class, of one length");
        dict_add(&seen, word, bits, 0);
        buffer_add(&all, word, bits);
    }
    head->ops = &global_code_head;
    head->codebook = allocate(all.length, sizeof *head->codebook);
    for (size_t i = 0; i < all.length; i++)
        head->codebook[i] = all.data[i] == '1';
    buffer_free(&all);
    dict_free(&seen);
    lexer_next_line(lexer);
    return bits;
}

/* `layer` has its inputs. */
static struct layer read_shape(const struct network *network, struct lexer *lexer,
                               struct layer layer)
{
    double width = lexer_number(lexer);
    layer.activation = activation_find(lexer_text(lexer));
    layer.steepness = lexer_take(lexer, "steepness") ? lexer_float(lexer) : 1;
    if (width < 1 || width != floor(width) || !layer.activation || layer.steepness <= 0 ||
        layer.activation->function == ACT_LOG_SOFTMAX)
        lexer_die(lexer, "a layer needs a size, a known function and a steepness above 0");
    layer.width = layer.embeddings[LOOKUPS].width = (size_t)MIN(width, MAX_WEIGHTS);
    layer.embeddings[SPARSE].width =
        lexer_take(lexer, "sparse") ? lexer_count(lexer, layer.width) : layer.width;
    layer.unit = lexer_take(lexer, "unit") ? lexer_float(lexer) : 0;
    if (!layer.embeddings[SPARSE].width)
        lexer_die(lexer, "the sparse inputs feed no neuron");
    if (layer_weights(&layer) >= MAX_WEIGHTS - network->weights)
        lexer_die(lexer, "it passes the limit of 2^28 weights");
    if (network->depth && network_output(network)->activation->shape == SHAPE_ROW)
        lexer_die(lexer, "only the last layer can be softmax");
    return layer;
}

/* A file has a line for each neuron, which ends in its threshold, or minus its bias; and then one
 * for each lookup and each sparse input. Returns the weight at which the line of this one ends. */
static size_t end_of_line(const struct layer *layer, size_t at)
{
    size_t dense = layer_dense_weights(layer),
           sparse = dense + embedding_weights(&layer->embeddings[LOOKUPS]);
    if (at < dense)
        return round_up(at + 1, layer->fan_in + 1);
    if (at < sparse)
        return dense + round_up(at + 1 - dense, layer->width);
    return sparse + round_up(at + 1 - sparse, layer->embeddings[SPARSE].width);
}

/* Memory grows with the weights that are there, not with the size that is claimed. */
static void read_layer(struct network *network, struct lexer *lexer, struct layer inputs)
{
    struct layer shape = read_shape(network, lexer, inputs);
    float *weights = NULL;
    for (size_t count = 0; count < layer_weights(&shape);) {
        lexer_next_line(lexer);
        for (size_t end = end_of_line(&shape, count); count < end; count++) {
            weights = grow(weights, count, sizeof *weights);
            float value = lexer_float(lexer) * (shape.unit != 0 ? shape.unit : 1);
            bool is_threshold = count + 1 == end && end <= layer_dense_weights(&shape);
            weights[count] = is_threshold ? 0 - value : value;
        }
    }
    struct layer *layer = network_add(network, shape);
    layer_read(layer, layer->weights.values, weights);
    free(weights);
    lexer_next_line(lexer);
}

static void check_output(const struct head *head, size_t heads, const struct network *network,
                         const struct lexer *lexer)
{
    if (!network->depth)
        lexer_die(lexer, "a layer was expected");
    const struct layer *output = network_output(network);
    enum activation_shape shape = output->activation->shape;
    if (output->width != heads * head->width)
        lexer_die(lexer, "the last layer has %zu neurons, but the target needs %zu", output->width,
                  heads * head->width);
    if ((head->tags && (output->activation->function != ACT_SIGMOID || head->codebook)) ||
        (shape == SHAPE_ROW && head->ops != &local_code_head) ||
        (head->logistic && (shape != SHAPE_SIGMOID || !head->codebook || head->width != 1)))
        lexer_die(lexer, "the last layer's function does not suit the target or its code");
}

/* `form` has what all heads share: their code, and their last layer. */
static void complete_head(struct head *head, const struct head *form, const struct lexer *lexer)
{
    struct head own = *head;
    if (own.classes.count != form->classes.count)
        lexer_die(lexer, "the targets above this line differ in their number of classes");
    own.ops = form->ops;
    own.width = form->width;
    own.codebook = form->codebook ? duplicate(form->codebook, own.classes.count, own.width) : NULL;
    own.logistic = form->logistic;
    own.activation = form->activation;
    own.steepness = form->steepness;
    if (head->ops && (!head_outputs_agree(head, &own) || head->logistic != own.logistic ||
                      head->steepness != own.steepness))
        lexer_die(lexer, "networks that share their columns must have the same outputs");
    free(head->codebook);
    *head = own;
}

struct network network_file_read(struct committee *committee, struct lexer *lexer)
{
    struct network network = {0};
    struct head own = *committee->heads;
    own.codebook = NULL;
    own.ops = own.tags ? &tags_head : own.classes.count ? &local_code_head : &regression_head;
    own.width = lexer_take(lexer, "code") ? read_code(&own, lexer) : MAX(own.classes.count, 1);
    own.logistic = lexer_take(lexer, "logistic");
    if (own.logistic)
        lexer_next_line(lexer);
    struct layer inputs = committee->encoder.inputs;
    while (lexer_take(lexer, "layer")) {
        read_layer(&network, lexer, inputs);
        inputs = (struct layer){.fan_in = network_output(&network)->width};
    }
    check_output(&own, committee->head_count, &network, lexer);
    own.activation = network_output(&network)->activation;
    own.steepness = network_output(&network)->steepness;
    for (size_t t = 0; t < committee->head_count; t++)
        complete_head(&committee->heads[t], &own, lexer);
    free(own.codebook);
    return network;
}

static void write_code(const struct head *head, struct buffer *out)
{
    emit_word(out, "code");
    for (size_t i = 0; i < head->classes.count * head->width; i++) {
        buffer_add_byte(out, head->codebook[i] ? '1' : '0');
        if ((i + 1) % head->width == 0)
            buffer_add_byte(out, ' ');
    }
    emit_end_line(out);
}

/* A layer's weights, which the threads print in parts. */
struct printing {
    const struct layer *layer;
    float *weights;
    struct buffer *parts;
};

static void print_part(void *context, size_t part)
{
    const struct printing *printing = context;
    const struct layer *layer = printing->layer;
    size_t dense = layer_dense_weights(layer),
           end = MIN((part + 1) * PART_WEIGHTS, layer_weights(layer));
    struct buffer out = {0};
    for (size_t i = part * PART_WEIGHTS; i < end; i++) {
        bool last = i + 1 == end_of_line(layer, i);
        float weight = layer->unit != 0 ? printing->weights[i] / layer->unit : printing->weights[i];
        emit_float(&out, last && i < dense ? 0 - weight : weight + 0.0f);
        if (last)
            emit_end_line(&out);
    }
    printing->parts[part] = out;
}

static void write_layer(const struct layer *layer, struct buffer *out)
{
    size_t parts = divide_up(layer_weights(layer), PART_WEIGHTS);
    struct printing printing = {layer, allocate(layer_weights(layer), sizeof(float)),
                                allocate(parts, sizeof(struct buffer))};
    emit_setting(out, "layer", (double)layer->width);
    emit_word(out, layer->activation->name);
    if (layer->steepness != 1) {
        emit_word(out, "steepness");
        emit_float(out, layer->steepness);
    }
    if (layer->embeddings[SPARSE].inputs && layer->embeddings[SPARSE].width < layer->width)
        emit_setting(out, "sparse", (double)layer->embeddings[SPARSE].width);
    if (layer->unit != 0)
        emit_setting(out, "unit", layer->unit);
    emit_end_line(out);
    layer_write(layer, layer->weights.values, printing.weights);
    pool_run(print_part, &printing, parts);
    for (size_t i = 0; i < parts; i++) {
        buffer_add(out, printing.parts[i].data, printing.parts[i].length);
        buffer_free(&printing.parts[i]);
    }
    free(printing.parts);
    free(printing.weights);
}

void network_file_write(const struct network *network, const struct head *head, struct buffer *out)
{
    if (head->codebook)
        write_code(head, out);
    if (head->logistic)
        buffer_add_text(out, "logistic\n");
    for (size_t i = 0; i < network->depth; i++)
        write_layer(&network->layers[i], out);
}
