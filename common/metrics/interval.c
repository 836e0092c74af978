#include "metrics/interval.h"

#include "base/sort.h"

#include <math.h>
#include <stdbool.h>

static double beyond(double z)
{
    return erfc(z / sqrt(2));
}

/* The z that leaves 1 - level in the two tails. */
static double critical_value(double level)
{
    double low = 0, high = 10;
    for (int i = 0; i < 64; i++) {
        double middle = (low + high) / 2;
        *(beyond(middle) > 1 - level ? &low : &high) = middle;
    }
    return low;
}

struct interval interval_wilson(double share, double trials, double level)
{
    if (!(trials > 0))
        return (struct interval){NAN, NAN, NAN};
    double z = critical_value(level), pull = z * z / trials;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = z * sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull);
    return (struct interval){share == 0 ? 0 : centre - reach, share == 1 ? 1 : centre + reach, NAN};
}

struct interval interval_normal(double estimate, double variance, double level)
{
    double error = sqrt(variance), reach = critical_value(level) * error;
    double p = estimate == 0 && variance == 0 ? 1 : beyond(fabs(estimate) / error);
    return (struct interval){estimate - reach, estimate + reach, p};
}

struct interval interval_percentile(double *values, size_t count, double level)
{
    if (!count)
        return (struct interval){NAN, NAN, NAN};
    double at_most = 1, at_least = 1; /* the sample itself counts, so p is never 0 */
    sort_doubles(values, count);
    for (size_t i = 0; i < count; i++) {
        at_most += values[i] <= 0;
        at_least += values[i] >= 0;
    }
    return (struct interval){sort_quantile(values, count, (1 - level) / 2),
                             sort_quantile(values, count, (1 + level) / 2),
                             fmin(1, 2 * fmin(at_most, at_least) / (double)(count + 1))};
}

void sample_stats_add(struct sample_stats *stats, double value)
{
    double before = stats->count ? sample_stats_mean(stats) : value;
    stats->count++;
    stats->sum += value;
    stats->squares += (value - before) * (value - before) * (1 - 1 / (double)stats->count);
}

double sample_stats_mean(const struct sample_stats *stats)
{
    return stats->sum / (double)stats->count;
}

double sample_stats_sd(const struct sample_stats *stats)
{
    return stats->count > 1 ? sqrt(stats->squares / (double)(stats->count - 1)) : NAN;
}

/* The chance that |T| is over sqrt(freedom) / tan(angle). For whole degrees of freedom, integration
 * by parts gives a series in the sine that sums to 1. Its first terms are the chance of the
 * opposite, so a small chance is the sum of the others. */
static double student_beyond(double angle, size_t freedom)
{
    size_t power = freedom % 2;
    double sine = sin(angle), term = cos(angle) * (power ? sine / M_PI_2 : 1);
    double within = power ? 1 - angle / M_PI_2 : 0, tail = 0;
    for (; power < freedom || (within > 0.999 && term > 1e-17 * tail); power += 2) {
        *(power < freedom ? &within : &tail) += term;
        term *= sine * sine * (double)(power + 1) / (double)(power + 2);
    }
    return within > 0.999 ? tail : 1 - within;
}

struct interval interval_student(const struct sample_stats *stats, double level)
{
    if (stats->count < 2 || !isfinite(stats->squares))
        return (struct interval){NAN, NAN, NAN};
    size_t freedom = stats->count - 1;
    double mean = sample_stats_mean(stats), low = 0, high = M_PI_2;
    double scale = sqrt(stats->squares / (double)stats->count); /* the error times sqrt(freedom) */
    for (int i = 0; i < 64; i++) {
        double middle = (low + high) / 2;
        *(student_beyond(middle, freedom) < 1 - level ? &low : &high) = middle;
    }
    return (struct interval){mean - scale / tan(low), mean + scale / tan(low),
                             mean == 0 ? 1 : student_beyond(atan2(scale, fabs(mean)), freedom)};
}

/* Binomial chances are built down from the middle, and scaled by their own sum. */
double interval_mcnemar(double only_one, double only_other)
{
    double n = only_one + only_other, fewer = fmin(only_one, only_other);
    double k = floor(n / 2), chance = 1, tail = 0, total = 2 * k == n ? -1 : 0;
    while (chance > 1e-300 && chance > 1e-18 * tail) {
        total += 2 * chance;
        tail += k <= fewer ? chance : 0;
        chance *= k / (n - k + 1);
        k--;
    }
    return fmin(1, 2 * tail / total);
}
