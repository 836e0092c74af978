/* A date: its trend, which is a number, and its place in the cycles of day, week and year. A cycle
 * has evenly spaced knots, and a time is shared between the two on either side of it. */
#include "base/memory.h"
#include "feature/feature.h"
#include "store/emit.h"

static const struct cycle {
    const char *name;
    double days; /* its period */
    size_t knots;
    bool whole_days; /* the time of day does not count */
} cycles[] = {
    {.name = "day", .days = 1, .knots = 24},
    {.name = "week", .days = 7, .knots = 7, .whole_days = true},
    {.name = "year", .days = 365.2425, .knots = 12, .whole_days = true},
};

static void count_inputs(struct feature *feature)
{
    for (size_t i = 0; i < COUNT(cycles); i++)
        feature->also_dense += feature->cycles >> i & 1 ? cycles[i].knots : 0;
}

static double clock_of(const struct feature *feature, double value)
{
    return feature->local ? date_clock(value, feature->zone) : value;
}

/* Until the table has gone once round a cycle, that is only the trend again. */
static void date_fit(struct feature *feature, const struct feature_source *source)
{
    const struct column_stats *stats = source->stats;
    double days = (stats->high - stats->low) / SECONDS_PER_DAY;
    bool has_times = false;
    number_feature.fit(feature, source);
    feature->local = source->column->spelling.zones == ZONES_LOCAL;
    feature->zone = source->column->spelling.zone;
    for (size_t i = 0; i < stats->sampled; i++)
        has_times |= fmod(clock_of(feature, stats->sample[i]) - clock_of(feature, stats->low),
                          SECONDS_PER_DAY) != 0;
    for (size_t i = 0; i < COUNT(cycles); i++)
        if (cycles[i].whole_days ? days + 2 >= cycles[i].days : has_times)
            feature->cycles |= 1U << i;
    count_inputs(feature);
}

static void encode_cycle(const struct cycle *cycle, double seconds, float *inputs)
{
    memset(inputs, 0, cycle->knots * sizeof *inputs);
    if (isnan(seconds))
        return;
    double days = cycle->whole_days ? floor(seconds / SECONDS_PER_DAY) : seconds / SECONDS_PER_DAY;
    double place =
        (days - floor(days / cycle->days) * cycle->days) * ((double)cycle->knots / cycle->days);
    size_t before = (size_t)MAX(place, 0);
    inputs[before % cycle->knots] = (float)(1 - (place - (double)before));
    inputs[(before + 1) % cycle->knots] = (float)(place - (double)before);
}

static void date_encode(const struct feature *feature, struct encoding *encoding)
{
    number_feature.encode(feature, encoding);
    for (size_t i = 0; i < COUNT(cycles); i++) {
        if (feature->cycles >> i & 1) {
            encode_cycle(&cycles[i], clock_of(feature, encoding->value), encoding->dense);
            encoding->dense += cycles[i].knots;
        }
    }
}

static void date_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    for (size_t i = 0; i < COUNT(cycles); i++)
        feature->cycles |= (unsigned)lexer_take(lexer, cycles[i].name) << i;
    feature->local = lexer_take(lexer, "local");
    feature->zone = feature->local ? lexer_whole(lexer, -SECONDS_PER_DAY, SECONDS_PER_DAY) : 0;
    number_feature.read(feature, column, lexer);
    count_inputs(feature);
}

static void date_write(const struct feature *feature, struct buffer *out)
{
    for (size_t i = 0; i < COUNT(cycles); i++)
        if (feature->cycles >> i & 1)
            emit_word(out, cycles[i].name);
    if (feature->local)
        emit_setting(out, "local", feature->zone);
    scaler_write(&feature->scaler, true, out);
}

const struct feature_ops date_feature = {
    .keyword = "date",
    .type = TYPE_DATE,
    .scaled = true,
    .places = 1 << DENSE | 1 << LOOKUPS,
    .fit = date_fit,
    .encode = date_encode,
    .read = date_read,
    .write = date_write,
};
