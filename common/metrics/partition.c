#include "metrics/tally.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum axis { CLASSES, CLUSTERS };

static double size_of(const struct tally *tally, enum axis axis, size_t part)
{
    return axis == CLASSES ? tally->classes[part].actual : tally->classes[part].predicted;
}

static size_t count_parts(const struct tally *tally, enum axis axis)
{
    size_t parts = 0;
    for (size_t i = 0; i < tally->rules.classes; i++)
        parts += size_of(tally, axis, i) > 0;
    return parts;
}

static bool is_identical(const struct tally *tally)
{
    return count_parts(tally, CLASSES) == tally->cells->count &&
           count_parts(tally, CLUSTERS) == tally->cells->count;
}

double partition_classes(struct tally *tally)
{
    return (double)count_parts(tally, CLASSES);
}

double partition_clusters(struct tally *tally)
{
    return (double)count_parts(tally, CLUSTERS);
}

double partition_purity(struct tally *tally)
{
    double *largest = allocate(tally->rules.classes, sizeof *largest), sum = 0;
    for (size_t i = 0; i < tally->cells->count; i++) {
        size_t cluster = tally->cells->at[i].prediction;
        largest[cluster] = fmax(largest[cluster], tally->weights[i]);
    }
    for (size_t i = 0; i < tally->rules.classes; i++)
        sum += largest[i];
    free(largest);
    return sum / tally->n;
}

static double entropy(const struct tally *tally, enum axis axis)
{
    double sum = 0;
    for (size_t i = 0; i < tally->rules.classes; i++)
        if (size_of(tally, axis, i) > 0)
            sum += size_of(tally, axis, i) * log(tally->n / size_of(tally, axis, i));
    return sum / tally->n;
}

static double mean_entropy(const struct tally *tally)
{
    return (entropy(tally, CLASSES) + entropy(tally, CLUSTERS)) / 2;
}

double partition_mi(struct tally *tally)
{
    double sum = 0;
    for (size_t i = 0; i < tally->cells->count; i++) {
        struct cell cell = tally->cells->at[i];
        double sizes =
            size_of(tally, CLASSES, cell.truth) * size_of(tally, CLUSTERS, cell.prediction);
        sum += tally->weights[i] * log(tally->weights[i] * tally->n / sizes);
    }
    return fmax(sum / tally->n, 0);
}

double partition_nmi(struct tally *tally)
{
    return is_identical(tally) ? 1 : partition_mi(tally) / mean_entropy(tally);
}

double partition_homogeneity(struct tally *tally)
{
    return count_parts(tally, CLASSES) == 1 ? 1 : partition_mi(tally) / entropy(tally, CLASSES);
}

double partition_completeness(struct tally *tally)
{
    return count_parts(tally, CLUSTERS) == 1 ? 1 : partition_mi(tally) / entropy(tally, CLUSTERS);
}

bool partition_is_whole(const struct tally *tally)
{
    for (size_t i = 0; i < tally->cells->count; i++)
        if (tally->weights[i] != floor(tally->weights[i]))
            return false;
    return true;
}

/* Ordered pairs of rows, by what the two have in common. */
struct pairs {
    double both, class_only, cluster_only, neither;
};

static struct pairs count_pairs(const struct tally *tally)
{
    struct pairs pairs = {.both = partition_is_whole(tally) ? 0 : NAN};
    for (size_t i = 0; i < tally->cells->count; i++) {
        double cell = tally->weights[i];
        double class = size_of(tally, CLASSES, tally->cells->at[i].truth);
        double cluster = size_of(tally, CLUSTERS, tally->cells->at[i].prediction);
        pairs.both += cell * (cell - 1);
        pairs.class_only += cell * (class - cell);
        pairs.cluster_only += cell * (cluster - cell);
        pairs.neither += cell * (tally->n - class - cluster + cell);
    }
    return pairs;
}

double partition_rand(struct tally *tally)
{
    struct pairs pairs = count_pairs(tally);
    double agreed = pairs.both + pairs.neither;
    return is_identical(tally) ? 1 : agreed / (agreed + pairs.class_only + pairs.cluster_only);
}

double partition_adjusted_rand(struct tally *tally)
{
    struct pairs p = count_pairs(tally);
    if (is_identical(tally))
        return 1;
    return 2 * (p.both * p.neither - p.class_only * p.cluster_only) /
           ((p.both + p.class_only) * (p.class_only + p.neither) +
            (p.both + p.cluster_only) * (p.cluster_only + p.neither));
}

double partition_fowlkes_mallows(struct tally *tally)
{
    struct pairs p = count_pairs(tally);
    return p.both == 0 ? 0 : p.both / sqrt((p.both + p.class_only) * (p.both + p.cluster_only));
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
static struct run *count_sizes(const struct tally *tally, enum axis axis)
{
    size_t parts = tally->rules.classes;
    double *sizes = allocate(parts, sizeof *sizes);
    struct run *runs = allocate(parts + 1, sizeof *runs), *run = runs;
    for (size_t i = 0; i < parts; i++)
        sizes[i] = size_of(tally, axis, i);
    sort_doubles(sizes, parts);
    for (size_t i = 0; i < parts; i++) {
        run += run->parts > 0 && run->size != sizes[i];
        *run = (struct run){sizes[i], run->parts + (sizes[i] > 0)};
    }
    free(sizes);
    return runs;
}

double partition_ami(struct tally *tally)
{
    if (is_identical(tally))
        return 1;
    if (!partition_is_whole(tally))
        return NAN;
    struct run *classes = count_sizes(tally, CLASSES), *clusters = count_sizes(tally, CLUSTERS);
    double expected = 0;
    for (const struct run *a = classes; a->parts > 0; a++)
        for (const struct run *b = clusters; b->parts > 0; b++)
            expected += a->parts * b->parts * expected_term(a->size, b->size, tally->n) / tally->n;
    free(classes);
    free(clusters);
    return (partition_mi(tally) - expected) / (mean_entropy(tally) - expected);
}
