/* The date parser and the tokenizer on any bytes. A date that exists reads back as it is printed,
 * and one that proves an order exists in no other. */
#include "harness.h"

#include "base/memory.h"
#include "text/date.h"
#include "text/tokens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define YEAR_1000 (-30610224000.0) /* strftime does not pad an earlier year */
#define YEAR_10000 253402300800.0

static const char *text;
static size_t length;

static void check_date(const struct date *date, enum date_order order)
{
    char printed[DATE_TEXT_SIZE];
    struct date again;
    double seconds = floor(date_seconds(date, order));
    if (!(seconds >= YEAR_1000 && seconds < YEAR_10000))
        return;
    date_format(seconds, printed);
    if (!date_parse(printed, (struct list){0}, &again) || date_seconds(&again, order) != seconds)
        abort();
    if (order == DATE_DMY && date_proven_order(date) > DATE_DMY)
        abort();
}

static void check_token(void *context, const char *token, size_t size)
{
    (void)context;
    if (!size || memchr(token, '\0', size) || memchr(token, '\n', size))
        abort();
}

/* What follows the first line is a pattern: ours, and Java's. */
static void parse(void)
{
    char *line = duplicate_text(text, length), *end = strchr(line, '\n');
    char *patterns[2] = {end ? end + 1 : NULL};
    struct list formats = {patterns, end && !date_unknown_code(end + 1)};
    if (end) {
        *end = '\0';
        patterns[formats.count] = date_pattern_from_java(end + 1, &(const char *){NULL});
        formats.count += patterns[formats.count] != NULL;
        date_parse_as(line, end + 1, &(struct date){0}); /* a model's pattern may be anything */
    }
    struct date date;
    for (int order = 0; order <= DATE_MDY_DOTS && date_parse(line, formats, &date); order++)
        check_date(&date, (enum date_order)order);
    tokens_find(line, check_token, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text = (const char *)data;
    length = size;
    harness_run(parse, data, 0);
    return 0;
}
