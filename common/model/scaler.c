#include "model/scaler.h"

#include "base/memory.h"
#include "model/emit.h"
#include "simd/gemm.h"

#include <math.h>
#include <stdlib.h>

#define ROBUST_SQUASH 3
#define MIN_BIN_WIDTH 1e-4f

/* It takes edges[bins + 1] over. */
static void set_bins(struct scaler *scaler, float *edges, size_t bins)
{
    size_t room = round_up(bins + 1, GEMM_PAD);
    scaler->bins = bins;
    scaler->edges = allocate(2 * room, sizeof *edges);
    scaler->slopes = scaler->edges + room;
    memcpy(scaler->edges, edges, (bins + 1) * sizeof *edges);
    for (size_t i = 0; i < bins; i++)
        scaler->slopes[i] = 1 / (edges[i + 1] - edges[i]);
    free(edges);
}

static float squashed(const struct scaler *scaler, double x)
{
    double u = (x - scaler->centre) / scaler->scale / scaler->squash;
    return (float)(scaler->squash * (fabs(u) < 1e18 ? u / sqrt(1 + u * u) : copysign(1, u)));
}

static void fit_bins(struct scaler *scaler, const struct column_stats *stats, size_t bins)
{
    float *edges = allocate(bins + 1, sizeof *edges);
    size_t count = 0;
    for (size_t i = 0; i <= bins; i++) {
        float edge = squashed(scaler, stats->sample[i * (stats->sampled - 1) / bins]);
        if (!count || edge > edges[count - 1] + MIN_BIN_WIDTH)
            edges[count++] = edge;
    }
    set_bins(scaler, edges, count > 2 ? count - 1 : 0);
}

struct scaler scaler_fit(const struct column_stats *stats, enum scale_method method, size_t bins)
{
    struct scaler scaler = {.scale = 1, .fill = stats->median};
    if (stats->count == 0 || method == SCALE_NONE)
        return scaler;
    bool robust = method == SCALE_ROBUST && stats->sampled;
    double spread = robust ? stats_robust_spread(stats) : stats_deviation(stats);
    scaler.centre = robust || !isfinite(stats_mean(stats)) ? stats->median : stats_mean(stats);
    scaler.scale = spread > 1e-300 && isfinite(spread) ? spread : 1;
    scaler.squash = method == SCALE_ROBUST ? ROBUST_SQUASH : 0;
    if (robust && bins > 1)
        fit_bins(&scaler, stats, bins);
    return scaler;
}

static void read_bins(struct scaler *scaler, struct lexer *lexer)
{
    float *edges = NULL;
    size_t count = 0;
    for (; count < 2 || lexer_has_word(lexer); count++) {
        edges = grow(edges, count, sizeof *edges);
        edges[count] = lexer_float(lexer);
        if (count && edges[count] <= edges[count - 1])
            lexer_die(lexer, "the edges of the bins do not rise");
    }
    set_bins(scaler, edges, count - 1);
}

struct scaler scaler_read(struct lexer *lexer, bool input)
{
    struct scaler scaler = {0};
    scaler.centre = lexer_take(lexer, "centre") ? lexer_number(lexer) : 0;
    scaler.scale = lexer_take(lexer, "scale") ? lexer_number(lexer) : 1;
    scaler.fill = input && lexer_take(lexer, "fill") ? lexer_number(lexer) : scaler.centre;
    scaler.squash = input && lexer_take(lexer, "squash") ? lexer_float(lexer) : 0;
    if (scaler.scale <= 0 || scaler.squash < 0)
        lexer_die(lexer, "a scale or a squash is not above 0");
    if (input && lexer_take(lexer, "bins"))
        read_bins(&scaler, lexer);
    lexer_next_line(lexer);
    return scaler;
}

void scaler_write(const struct scaler *scaler, bool input, struct buffer *out)
{
    emit_setting(out, "centre", scaler->centre);
    emit_setting(out, "scale", scaler->scale);
    if (input)
        emit_setting(out, "fill", scaler->fill);
    if (scaler->squash > 0)
        emit_setting(out, "squash", scaler->squash);
    if (scaler->bins)
        emit_word(out, "bins");
    for (size_t i = 0; i <= scaler->bins && scaler->bins; i++)
        emit_float(out, scaler->edges[i]);
    emit_end_line(out);
}

void scaler_free(struct scaler *scaler)
{
    free(scaler->edges);
}
