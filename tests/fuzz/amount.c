/* The amount parser on any bytes. A plain number is an amount of the same value, and an amount
 * whose marks leave no doubt has one value. */
#include "harness.h"

#include "text/amount.h"
#include "text/number.h"

#include <math.h>
#include <stdlib.h>

static const char *text;
static size_t length;

static void parse(void)
{
    struct amount amount;
    double value;
    bool accepted = amount_parse(text, length, &amount);
    if (number_parse(text, length, false, &value) && isfinite(value) &&
        (!accepted || amount.with_point != value))
        abort();
    if (number_parse(text, length, true, &value) && isfinite(value) && memchr(text, ',', length) &&
        (!accepted || amount.with_comma != value))
        abort();
    if (amount_parse_duration(text, length, &value) && (accepted || !isfinite(value)))
        abort();
    if (accepted && !memchr(amount.unit, 0, UNIT_SIZE))
        abort();
    if (accepted &&
        (amount.with_point != amount.with_comma) != ((amount.traits & AMOUNT_UNCLEAR) != 0))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text = (const char *)data;
    length = size;
    harness_run(parse, data, 0);
    return 0;
}
