#include "feature/scaler.h"

#include "base/memory.h"
#include "simd/gemm.h"
#include "store/emit.h"

#include <math.h>
#include <stdlib.h>

#define SQUASH 3
#define TIGHT_SQUASH 1.5
#define LONG_TAIL 4 /* standard deviations, which normal values seldom pass */
#define RAMP_HEIGHT 0.5f
#define MIN_BIN_WIDTH 1e-4f

/* It takes edges[bins + 1] over. */
static struct ramps make_ramps(float *edges, size_t bins, float centred)
{
    size_t room = round_up(bins + 1, GEMM_PAD);
    struct ramps ramps = {.edges = allocate(2 * room, sizeof *edges),
                          .count = bins,
                          .pivot = centred > 0 ? 0 : -INFINITY,
                          .height = centred > 0 ? centred : 1};
    ramps.slopes = ramps.edges + room;
    memcpy(ramps.edges, edges, (bins + 1) * sizeof *edges);
    for (size_t i = 0; i < bins; i++)
        ramps.slopes[i] = 1 / (edges[i + 1] - edges[i]);
    free(edges);
    return ramps;
}

static float squashed(const struct scaler *scaler, double x)
{
    if (scaler->squash == 0)
        return (float)((x - scaler->centre) / scaler->scale);
    double u = (x - scaler->centre) / scaler->scale / scaler->squash;
    return (float)(scaler->squash * (fabs(u) < 1e18 ? u / sqrt(1 + u * u) : copysign(1, u)));
}

static void fit_bins(struct scaler *scaler, const struct column_stats *stats, size_t bins,
                     float min_width)
{
    float *edges = allocate(bins + 1, sizeof *edges);
    const double *x = stats->sample;
    size_t count = 0, distinct = 1, last = stats->sampled - 1;
    for (size_t i = 1; i <= last; i++)
        distinct += x[i] != x[i - 1];
    /* A value's rank is the mean of its ranks among the rows and among the distinct values. */
    for (size_t i = 0, rank = 0, passed = 0; i <= last && distinct > 2; i++) {
        rank += i > 0 && x[i] != x[i - 1];
        double share = ((double)i / (double)last + (double)rank / (double)(distinct - 1)) / 2;
        if (share * (double)bins < (double)passed && i < last)
            continue;
        passed = (size_t)(share * (double)bins) + 1;
        float edge = squashed(scaler, x[i]);
        if (count <= bins && (!count || edge > edges[count - 1] + min_width))
            edges[count++] = edge;
    }
    scaler->ramps = make_ramps(edges, count > 2 ? count - 1 : 0, RAMP_HEIGHT);
}

struct scaler scaler_fit(const struct column_stats *stats, enum scale_method method, size_t bins,
                         bool tight)
{
    struct scaler scaler = {.scale = stats->count > 0 ? 1 : SCALER_ENDLESS, .fill = stats->median};
    if (stats->count == 0 || method == SCALE_NONE)
        return scaler;
    bool robust = method == SCALE_ROBUST && stats->sampled;
    double spread = robust ? stats_robust_spread(stats) : stats_deviation(stats);
    scaler.centre = robust || !isfinite(stats_mean(stats)) ? stats->median : stats_mean(stats);
    scaler.scale = spread > 1e-300 && isfinite(spread) ? spread : 1;
    if (stats->low == stats->high)
        scaler.scale = SCALER_ENDLESS;
    bool has_tail =
        MAX(stats->high - scaler.centre, scaler.centre - stats->low) > LONG_TAIL * scaler.scale;
    if (method == SCALE_ROBUST || (tight && has_tail))
        scaler.squash = tight ? TIGHT_SQUASH : SQUASH;
    if (robust && bins > 1)
        fit_bins(&scaler, stats, bins, MIN_BIN_WIDTH);
    return scaler;
}

struct scaler scaler_fit_unsquashed(const struct column_stats *stats, size_t bins)
{
    struct scaler scaler = scaler_fit(stats, SCALE_ROBUST, 0, false);
    double spread = scaler.scale;
    if (!stats->sampled)
        return scaler;
    scaler.squash = 0;
    scaler.scale =
        MAX(spread, MAX(stats->high - scaler.centre, scaler.centre - stats->low) / (2 * SQUASH));
    if (bins > 1)
        fit_bins(&scaler, stats, bins, MAX(MIN_BIN_WIDTH * (float)(spread / scaler.scale), 1e-30f));
    return scaler;
}

void scaler_add_jump(struct scaler *scaler, struct jump jump)
{
    struct ramps old = scaler->ramps;
    float low = squashed(scaler, jump.before), high = squashed(scaler, jump.after);
    if (!old.count || !(high - low > 1e-30f))
        return;
    float *edges = allocate(old.count + 3, sizeof *edges);
    size_t count = 0;
    for (size_t i = 0; i <= old.count && old.edges[i] < low - MIN_BIN_WIDTH; i++)
        edges[count++] = old.edges[i];
    edges[count++] = low;
    edges[count++] = high;
    for (size_t i = 0; i <= old.count; i++)
        if (old.edges[i] > high + MIN_BIN_WIDTH)
            edges[count++] = old.edges[i];
    scaler->ramps = make_ramps(edges, count - 1, RAMP_HEIGHT);
    free(old.edges);
}

static struct ramps read_ramps(struct lexer *lexer, float centred)
{
    float *edges = NULL;
    size_t count = 0;
    for (; count < 2 || lexer_has_word(lexer); count++) {
        edges = grow(edges, count, sizeof *edges);
        edges[count] = lexer_float(lexer);
        if (count && edges[count] <= edges[count - 1])
            lexer_die(lexer, "the edges of the bins do not rise");
    }
    return make_ramps(edges, count - 1, centred);
}

struct scaler scaler_read(struct lexer *lexer, bool input)
{
    struct scaler scaler = {0};
    scaler.centre = lexer_take(lexer, "centre") ? lexer_number(lexer) : 0;
    scaler.scale = lexer_take(lexer, "scale") ? lexer_number(lexer) : 1;
    scaler.fill = input && lexer_take(lexer, "fill") ? lexer_number(lexer) : scaler.centre;
    scaler.squash = input && lexer_take(lexer, "squash") ? lexer_float(lexer) : 0;
    float centred = input && lexer_take(lexer, "centred") ? lexer_float(lexer) : 0;
    if (scaler.scale <= 0 || scaler.squash < 0 || centred < 0)
        lexer_die(lexer, "a scale, a squash or a ramp's height is not above 0");
    if (input && lexer_take(lexer, "bins"))
        scaler.ramps = read_ramps(lexer, centred);
    lexer_next_line(lexer);
    return scaler;
}

void scaler_write(const struct scaler *scaler, bool input, struct buffer *out)
{
    const struct ramps *ramps = &scaler->ramps;
    emit_setting(out, "centre", scaler->centre);
    emit_setting(out, "scale", scaler->scale);
    if (input)
        emit_setting(out, "fill", scaler->fill);
    if (scaler->squash > 0)
        emit_setting(out, "squash", scaler->squash);
    if (ramps->count && ramps->pivot == 0) {
        emit_word(out, "centred");
        emit_float(out, ramps->height);
    }
    if (ramps->count)
        emit_word(out, "bins");
    for (size_t i = 0; i <= ramps->count && ramps->count; i++)
        emit_float(out, ramps->edges[i]);
    emit_end_line(out);
}

void scaler_free(struct scaler *scaler)
{
    free(scaler->ramps.edges);
}
