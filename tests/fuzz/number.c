/* The number parser on any bytes. What it accepts must be what strtod makes of it. */
#include "harness.h"

#include "text/number.h"

#include <stdlib.h>

enum { MARGIN = 32, MAX_LENGTH = 1000 };

static char padded[MARGIN + MAX_LENGTH + MARGIN];
static size_t length;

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
