#include "net/code.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

/* The search for a code tries so many parities for a bit, and does about so much work in all. */
enum { MAX_TRIED = 255, MAX_STARTS = 40, EFFORT = 20000000 };

size_t code_least_bits(size_t classes)
{
    size_t bits = 1;
    while ((size_t)1 << bits < classes)
        bits++;
    return bits;
}

/* Each bit of a word is the parity of a mask on the class's number. So two words differ in as many
 * bits as are set in the word of their numbers' exclusive or. A number's closeness falls fourfold
 * against the others' with each such bit, and a good code has a low sum of them. */
struct search {
    size_t numbers, *masks;
    double *closeness;
    struct random random;
};

static void weigh_bit(struct search *search, size_t mask, double factor)
{
    for (size_t number = 1; number < search->numbers; number++)
        search->closeness[number] *= __builtin_parityll(number & mask) ? factor : 1 / factor;
}

static size_t random_mask(struct search *search)
{
    return 1 + random_below(&search->random, search->numbers - 1);
}

static size_t best_mask(struct search *search, size_t best)
{
    double most = 0;
    for (size_t try = 1; try < MIN(search->numbers, MAX_TRIED + 1); try++) {
        size_t mask = search->numbers <= MAX_TRIED + 1 ? try : random_mask(search);
        double gain = 0;
        for (size_t number = 1; number < search->numbers; number++)
            gain += __builtin_parityll(number & mask) ? search->closeness[number] : 0;
        best = gain > most ? mask : best;
        most = MAX(gain, most);
    }
    return best;
}

/* Draws the further masks, and then betters each in turn. Returns the sum of the closeness. */
static double search_once(struct search *search, size_t least, size_t bits)
{
    size_t *masks = search->masks;
    double sum = 0;
    for (size_t number = 1; number < search->numbers; number++)
        search->closeness[number] = 1;
    for (size_t bit = 0; bit < bits; bit++) {
        masks[bit] = bit < least ? search->numbers >> (bit + 1) : random_mask(search);
        weigh_bit(search, masks[bit], 0.5);
    }
    for (size_t bit = least; bit < bits; bit++) {
        weigh_bit(search, masks[bit], 2);
        masks[bit] = best_mask(search, masks[bit]);
        weigh_bit(search, masks[bit], 0.5);
    }
    for (size_t number = 1; number < search->numbers; number++)
        sum += search->closeness[number];
    return sum;
}

bool *code_words(size_t classes, size_t bits)
{
    size_t least = code_least_bits(classes), numbers = (size_t)1 << least;
    size_t starts = MIN(EFFORT / (bits * numbers * MIN(numbers, MAX_TRIED) + 1) + 1, MAX_STARTS);
    struct search search = {numbers, allocate(bits, sizeof(size_t)),
                            allocate(numbers, sizeof(double)), random_start(0, 0)};
    bool *words = allocate(classes * bits, sizeof *words);
    double lowest = INFINITY;
    for (size_t start = 0; start < starts; start++) {
        double sum = search_once(&search, least, bits);
        for (size_t class = 0; class < classes && (sum < lowest || !start); class++)
            for (size_t bit = 0; bit < bits; bit++)
                words[class * bits + bit] = __builtin_parityll(class & search.masks[bit]);
        lowest = MIN(sum, lowest);
    }
    free(search.masks);
    free(search.closeness);
    return words;
}

struct decision code_new_decision(const struct model *model)
{
    return (struct decision){allocate(network_output(&model->network)->width, sizeof(double)),
                             allocate(model_classes(model), sizeof(double))};
}

void code_free_decision(struct decision *decision)
{
    free(decision->outputs);
    free(decision->scores);
}

/* The functions all rise, so the largest net input is the strongest output, saturated or not. */
static size_t strongest(const float *nets, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = nets[i] > nets[best] ? i : best;
    return best;
}

/* A score is 1 less the mean squared distance from the word, in units of the gap between off and
 * on. Between words that are equally near, the net inputs decide. */
static void decide_by_word(const struct model *model, const float *nets, struct decision *decision)
{
    const struct layer *layer = network_output(&model->network);
    double off = code_off(layer->activation), least = INFINITY, best_margin = 0;
    for (size_t class = 0; class < model_classes(model); class++) {
        double distance = 0, margin = 0;
        for (size_t i = 0; i < layer->width; i++) {
            bool on = code_bit(model, class, i);
            double gap = (decision->outputs[i] - (on ? 1 : off)) / (1 - off);
            distance += gap * gap;
            margin += on ? nets[i] : -nets[i];
        }
        decision->scores[class] = 1 - distance / (double)layer->width;
        if (class == 0 || distance < least || (distance == least && margin > best_margin)) {
            decision->class = class;
            least = distance;
            best_margin = margin;
        }
    }
}

void code_decide(const struct model *model, const float *nets, struct decision *decision)
{
    const struct layer *layer = network_output(&model->network);
    const struct column *target = model_target(model);
    for (size_t i = 0; i < layer->width; i++)
        decision->outputs[i] = nets[i];
    activation_apply(layer->activation, layer->steepness, false, decision->outputs, layer->width);
    if (!target->labels) {
        decision->quantity = target->centre + target->scale * decision->outputs[0];
    } else if (model->words) {
        decide_by_word(model, nets, decision);
    } else {
        decision->class = strongest(nets, layer->width);
        for (size_t i = 0; i < layer->width; i++)
            decision->scores[i] =
                layer->activation->shape == SHAPE_DISCRETE ? nets[i] : decision->outputs[i];
    }
    for (size_t class = 0; class < 2 && model->logistic; class++) {
        double odds =
            (layer->activation->function == ACT_TANH ? 2.0 : 1.0) * layer->steepness * *nets;
        decision->scores[class] = 1 / (1 + exp(model->words[class] ? -odds : odds));
    }
}

size_t code_class(const struct model *model, const float *nets, struct decision *decision)
{
    if (!model->words)
        return strongest(nets, model_classes(model));
    code_decide(model, nets, decision);
    return decision->class;
}

double code_least_score(const struct model *model)
{
    const struct activation *output = network_output(&model->network)->activation;
    if (model->words)
        return isinf(output->high) ? -INFINITY : 0;
    return output->shape == SHAPE_DISCRETE ? -INFINITY : output->low;
}
