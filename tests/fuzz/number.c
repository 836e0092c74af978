/* The number parser on any bytes. What it accepts must be what strtod makes of it. */
#include "harness.h"

#include "simd/decimals.h"
#include "text/number.h"

#include <math.h>
#include <stdlib.h>

enum { MARGIN = 32, MAX_LENGTH = 1000 };

static char padded[MARGIN + MAX_LENGTH + MARGIN];
static size_t length;

/* The text is cut into fields at its tabs. */
static void parse_in_vectors(void)
{
    static uint32_t ends[MAX_LENGTH + 2] = {MARGIN - 1};
    static double values[MAX_LENGTH + 1];
    struct field_series series = {
        .text = padded, .ends = ends + 1, .values = values, .end_stride = 1, .value_stride = 1};
    for (uint32_t at = MARGIN; at <= MARGIN + length; at++) {
        if (padded[at] == '\t' || at == MARGIN + length) {
            padded[at] = '\0';
            ends[++series.count] = at;
        }
    }
    decimal_kernels()->convert(&series, '.');
    for (size_t i = 0; i < series.count; i++) {
        char *text = padded + ends[i] + 1, *end;
        if (!isnan(values[i]) && (bits_of(strtod(text, &end)) != bits_of(values[i]) ||
                                  end == text || end != padded + ends[i + 1]))
            abort();
    }
}

static void parse(void)
{
    char *text = padded + MARGIN, *end, *comma = memchr(text, ',', length);
    double value, quick;
    bool accepted = number_parse(text, length, true, &value);
    if (number_parse_quickly(text, length, &quick) &&
        (!accepted || bits_of(quick) != bits_of(value)))
        abort();
    if (comma)
        *comma = '.';
    if (accepted && (bits_of(strtod(text, &end)) != bits_of(value) || end != text + length))
        abort();
    if (decimal_kernels()->convert)
        parse_in_vectors();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    length = size < MAX_LENGTH ? size : MAX_LENGTH;
    memset(padded, '5', sizeof padded);
    memcpy(padded + MARGIN, data, length);
    padded[MARGIN + length] = '\0';
    harness_run(parse, data, 0);
    return 0;
}
