#include "model/conformal.h"

#include "base/memory.h"
#include "base/sort.h"
#include "store/emit.h"

#include <math.h>
#include <stdlib.h>

/* Between stored levels, as a share of the way to the nearer of 0 and 1. */
#define LEVEL_STEP 0.06
#define TAIL_SHARE 0.1 /* of the scores, that show how a tail goes on */

static void add_point(struct conformal *conformal, double level, double score)
{
    conformal->levels = grow(conformal->levels, conformal->count, sizeof level);
    conformal->scores = grow(conformal->scores, conformal->count, sizeof score);
    conformal->levels[conformal->count] = (float)level;
    conformal->scores[conformal->count++] = score;
}

/* The score at half the level of the outermost one, if the tail is exponential. The sorted scores
 * are walked from that end. */
static double extend_tail(const uint64_t *end, ptrdiff_t step, size_t rows)
{
    ptrdiff_t count = (ptrdiff_t)MIN(2 + (size_t)(TAIL_SHARE * (double)rows), rows - 1);
    double excess = 0;
    for (ptrdiff_t i = 0; i < count; i++)
        excess += (sort_value(end[i * step]) - sort_value(end[count * step])) / (double)count;
    return sort_value(*end) + M_LN2 * excess;
}

/* Of n rows with equal weights, the i-th has the level i / (n + 1), since a new row is as likely to
 * fall in any of the n + 1 gaps. With weights, the new row weighs as much as a typical one. */
struct conformal conformal_from(const double *scores, const double *weights, size_t rows,
                                double choices)
{
    struct conformal conformal = {0};
    uint64_t *keys = allocate(rows, sizeof *keys);
    double total = 0, squares = 0, below = 0;
    for (size_t i = 0; i < rows; i++) {
        total += weights[i];
        squares += weights[i] * weights[i];
    }
    double typical = squares / total, stretch = 1 + choices * typical / total;
    for (size_t i = 0; i < rows; i++)
        keys[i] = sort_key(stretch * scores[i]);
    uint32_t *order = sort_order(keys, rows);
    double min_level = typical / 4 / (total + typical);
    add_point(&conformal, min_level, extend_tail(keys, 1, rows));
    for (size_t i = 0; i < rows; below += weights[order[i++]]) {
        double level = (below + weights[order[i]] / 2 + typical / 2) / (total + typical);
        double step = level - conformal.levels[conformal.count - 1];
        if (i + 1 == rows || step >= LEVEL_STEP * MIN(level, 1 - level))
            add_point(&conformal, level, sort_value(keys[i]));
    }
    add_point(&conformal, 1 - min_level, extend_tail(keys + rows - 1, -1, rows));
    free(order);
    free(keys);
    return conformal;
}

void conformal_free(struct conformal *conformal)
{
    free(conformal->scores);
    free(conformal->levels);
}

double conformal_min_level(const struct conformal *conformal)
{
    return conformal->levels ? *conformal->levels : 0.5 / (double)(conformal->rows + 1);
}

/* The rank is ceil((rows + 1) share), less a little for a share such as 0.9 that is no double. */
static double symmetric_quantile(const struct conformal *conformal, double level)
{
    double share = fabs(2 * level - 1);
    size_t rank = (size_t)MAX(ceil((double)(conformal->rows + 1) * share - 1e-9), 1);
    double score =
        conformal->scores[(MIN(rank, conformal->rows) - 1) * conformal->count / conformal->rows];
    return level == 0.5 ? 0 : copysign(score, level - 0.5);
}

double conformal_quantile(const struct conformal *conformal, double level)
{
    const double *levels = conformal->levels, *scores = conformal->scores;
    size_t next = 0;
    if (!levels)
        return symmetric_quantile(conformal, level);
    while (next + 1 < conformal->count && levels[next] < level)
        next++;
    if (next == 0 || levels[next] <= level)
        return scores[next];
    double share = (level - levels[next - 1]) / (levels[next] - levels[next - 1]);
    return scores[next - 1] + share * (scores[next] - scores[next - 1]);
}

static void read_rising(struct lexer *lexer, double **values, size_t count, double min, double max)
{
    double value = lexer_number(lexer);
    if (value < (count ? (*values)[count - 1] : min) || value > max)
        lexer_die(lexer, "the scores and their levels must rise, within their bounds");
    *values = grow(*values, count, sizeof value);
    (*values)[count] = value;
}

struct conformal conformal_read(struct lexer *lexer)
{
    bool has_levels = lexer_take(lexer, "quantiles");
    struct conformal conformal = {.rows = has_levels ? SIZE_MAX : lexer_count(lexer, UINT32_MAX)};
    do {
        if (conformal.count == conformal.rows)
            lexer_die(lexer, "there are more scores than rows");
        if (has_levels)
            read_rising(lexer, &conformal.levels, conformal.count, 0, 1);
        read_rising(lexer, &conformal.scores, conformal.count++, has_levels ? -INFINITY : 0,
                    INFINITY);
    } while (lexer_has_word(lexer));
    lexer_next_line(lexer);
    return conformal;
}

void conformal_write(const struct conformal *conformal, struct buffer *out)
{
    if (conformal->levels)
        emit_word(out, "quantiles");
    else
        emit_count(out, conformal->rows);
    for (size_t i = 0; i < conformal->count; i++) {
        if (conformal->levels)
            emit_float(out, (float)conformal->levels[i]);
        emit_exact(out, conformal->scores[i]);
    }
    emit_end_line(out);
}
