#include "metrics/partition.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum axis { CLASSES, CLUSTERS };

static double size_of(const struct confusion *confusion, enum axis axis, size_t part)
{
    return axis == CLASSES ? confusion->margins[part].actual : confusion->margins[part].predicted;
}

static size_t count_parts(const struct confusion *confusion, enum axis axis)
{
    size_t parts = 0;
    for (size_t i = 0; i < confusion->rules.classes; i++)
        parts += size_of(confusion, axis, i) > 0;
    return parts;
}

static double purity(const struct confusion *confusion)
{
    double *largest = allocate(confusion->rules.classes, sizeof *largest), sum = 0;
    for (size_t i = 0; i < confusion->cells->count; i++) {
        size_t cluster = confusion->cells->at[i].prediction;
        largest[cluster] = fmax(largest[cluster], confusion->weights[i]);
    }
    for (size_t i = 0; i < confusion->rules.classes; i++)
        sum += largest[i];
    free(largest);
    return sum / confusion->n;
}

static double entropy(const struct confusion *confusion, enum axis axis)
{
    double sum = 0;
    for (size_t i = 0; i < confusion->rules.classes; i++)
        if (size_of(confusion, axis, i) > 0)
            sum += size_of(confusion, axis, i) * log(confusion->n / size_of(confusion, axis, i));
    return sum / confusion->n;
}

static double mutual_information(const struct confusion *confusion)
{
    double sum = 0;
    for (size_t i = 0; i < confusion->cells->count; i++) {
        struct cell cell = confusion->cells->at[i];
        double sizes =
            size_of(confusion, CLASSES, cell.truth) * size_of(confusion, CLUSTERS, cell.prediction);
        sum += confusion->weights[i] * log(confusion->weights[i] * confusion->n / sizes);
    }
    return fmax(sum / confusion->n, 0);
}

/* Counts the ordered pairs of rows, by what the two have in common. */
static void measure_pairs(struct partition *partition, const struct confusion *confusion)
{
    double both = 0, class_only = 0, cluster_only = 0, neither = 0;
    partition->whole = true;
    for (size_t i = 0; i < confusion->cells->count; i++) {
        double cell = confusion->weights[i];
        double class = size_of(confusion, CLASSES, confusion->cells->at[i].truth);
        double cluster = size_of(confusion, CLUSTERS, confusion->cells->at[i].prediction);
        partition->whole &= cell == floor(cell);
        both += partition->whole ? cell * (cell - 1) : NAN;
        class_only += cell * (class - cell);
        cluster_only += cell * (cluster - cell);
        neither += cell * (confusion->n - class - cluster + cell);
    }
    partition->rand = (both + neither) / (both + neither + class_only + cluster_only);
    partition->adjusted_rand = 2 * (both * neither - class_only * cluster_only) /
                               ((both + class_only) * (class_only + neither) +
                                (both + cluster_only) * (cluster_only + neither));
    partition->fowlkes_mallows =
        both == 0 ? 0 : both / sqrt((both + class_only) * (both + cluster_only));
}

/* The mean of k log(k n / a b), where k is the overlap of a and b rows drawn from n. Its
 * hypergeometric chances are built outward from the mode, as far as they matter. */
static double expected_term(double a, double b, double n)
{
    double mean = a * b / n, mode = floor((a + 1) * (b + 1) / (n + 2)), sum = 0, total = 0;
    for (int step = 1; step >= -1; step -= 2) {
        double k = mode, chance = 1;
        while (chance > 1e-19) {
            if (k != mode || step > 0) {
                /* Subtracting k - mean, whose mean is 0, keeps the terms from cancelling. */
                sum += chance * (k > 0 ? k * log1p((k - mean) / mean) - (k - mean) : mean);
                total += chance;
            }
            chance *= step > 0 ? (a - k) * (b - k) / ((k + 1) * (n - a - b + k + 1))
                               : k * (n - a - b + k) / ((a - k + 1) * (b - k + 1));
            k += step;
        }
    }
    return sum / total;
}

struct run {
    double size, parts;
};

/* Parts of one size count once, so there are at most sqrt(2n) runs. A run of no parts ends them. */
static struct run *count_sizes(const struct confusion *confusion, enum axis axis)
{
    size_t parts = confusion->rules.classes;
    double *sizes = allocate(parts, sizeof *sizes);
    struct run *runs = allocate(parts + 1, sizeof *runs), *run = runs;
    for (size_t i = 0; i < parts; i++)
        sizes[i] = size_of(confusion, axis, i);
    sort_doubles(sizes, parts);
    for (size_t i = 0; i < parts; i++) {
        run += run->parts > 0 && run->size != sizes[i];
        *run = (struct run){sizes[i], run->parts + (sizes[i] > 0)};
    }
    free(sizes);
    return runs;
}

/* The mean of the mutual information over all shuffles of the rows. */
static double expected_information(const struct confusion *confusion)
{
    struct run *classes = count_sizes(confusion, CLASSES),
               *clusters = count_sizes(confusion, CLUSTERS);
    double expected = 0;
    for (const struct run *a = classes; a->parts > 0; a++)
        for (const struct run *b = clusters; b->parts > 0; b++)
            expected +=
                a->parts * b->parts * expected_term(a->size, b->size, confusion->n) / confusion->n;
    free(classes);
    free(clusters);
    return expected;
}

struct partition *partition_from(const struct confusion *confusion, bool with_ami)
{
    size_t classes = count_parts(confusion, CLASSES), clusters = count_parts(confusion, CLUSTERS);
    double of_classes = entropy(confusion, CLASSES), of_clusters = entropy(confusion, CLUSTERS);
    double mi = mutual_information(confusion), mean_entropy = (of_classes + of_clusters) / 2;
    struct partition partition = {.n = confusion->n,
                                  .classes = (double)classes,
                                  .clusters = (double)clusters,
                                  .purity = purity(confusion),
                                  .mi = mi,
                                  .nmi = mi / mean_entropy,
                                  .homogeneity = classes == 1 ? 1 : mi / of_classes,
                                  .completeness = clusters == 1 ? 1 : mi / of_clusters};
    measure_pairs(&partition, confusion);
    double expected = with_ami && partition.whole ? expected_information(confusion) : NAN;
    partition.ami = (mi - expected) / (mean_entropy - expected);
    if (classes == confusion->cells->count &&
        clusters == classes) /* the partitions are identical */
        partition.nmi = partition.ami = partition.rand = partition.adjusted_rand = 1;
    return duplicate(&partition, 1, sizeof partition);
}
