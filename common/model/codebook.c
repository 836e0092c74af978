#include "model/codebook.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

/* The search for a code tries so many parities for a bit, and does about so much work in all. */
enum { MAX_TRIED = 255, MAX_STARTS = 40, EFFORT = 20000000 };

size_t codebook_min_bits(size_t classes)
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
    double best_gain = 0;
    for (size_t attempt = 1; attempt < MIN(search->numbers, MAX_TRIED + 1); attempt++) {
        size_t mask = search->numbers <= MAX_TRIED + 1 ? attempt : random_mask(search);
        double gain = 0;
        for (size_t number = 1; number < search->numbers; number++)
            gain += __builtin_parityll(number & mask) ? search->closeness[number] : 0;
        best = gain > best_gain ? mask : best;
        best_gain = MAX(gain, best_gain);
    }
    return best;
}

/* Draws the further masks, and then betters each in turn. Returns the sum of the closeness. */
static double search_once(struct search *search, size_t min_bits, size_t bits)
{
    size_t *masks = search->masks;
    double sum = 0;
    for (size_t number = 1; number < search->numbers; number++)
        search->closeness[number] = 1;
    for (size_t bit = 0; bit < bits; bit++) {
        masks[bit] = bit < min_bits ? search->numbers >> (bit + 1) : random_mask(search);
        weigh_bit(search, masks[bit], 0.5);
    }
    for (size_t bit = min_bits; bit < bits; bit++) {
        weigh_bit(search, masks[bit], 2);
        masks[bit] = best_mask(search, masks[bit]);
        weigh_bit(search, masks[bit], 0.5);
    }
    for (size_t number = 1; number < search->numbers; number++)
        sum += search->closeness[number];
    return sum;
}

bool *codebook_new(size_t classes, size_t bits)
{
    size_t min_bits = codebook_min_bits(classes), numbers = (size_t)1 << min_bits;
    size_t starts = MIN(EFFORT / (bits * numbers * MIN(numbers, MAX_TRIED) + 1) + 1, MAX_STARTS);
    struct search search = {.numbers = numbers,
                            .masks = allocate(bits, sizeof(size_t)),
                            .closeness = allocate(numbers, sizeof(double)),
                            .random = random_start(0, 0)};
    bool *codebook = allocate(classes * bits, sizeof *codebook);
    double lowest = INFINITY;
    for (size_t start = 0; start < starts; start++) {
        double sum = search_once(&search, min_bits, bits);
        for (size_t class = 0; class < classes && (sum < lowest || !start); class++)
            for (size_t bit = 0; bit < bits; bit++)
                codebook[class * bits + bit] = __builtin_parityll(class & search.masks[bit]);
        lowest = MIN(sum, lowest);
    }
    free(search.masks);
    free(search.closeness);
    return codebook;
}
