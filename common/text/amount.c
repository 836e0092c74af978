#include "text/amount.h"

#include "base/memory.h"
#include "text/number.h"

#include <math.h>

enum { MAX_GROUPED_LENGTH = 64 };

struct span {
    const char *at, *end;
};

/* Each list ends in NULL. The blanks are ASCII's and the two no-break spaces. */
static const char *const blanks[] = {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf", NULL};
static const char *const caps[] = {"<=", ">=", "<", ">", "≤", "≥", NULL};
static const char *const minuses[] = {"-", "−", NULL};
static const char *const apostrophes[] = {"'", "’", NULL};

static const struct {
    const char *sign;
    enum amount_trait trait;
} currencies[] = {
    {"$", AMOUNT_DOLLAR}, {"€", AMOUNT_EURO}, {"£", AMOUNT_POUND},
    {"¥", AMOUNT_YEN},    {"￥", AMOUNT_YEN},
};

static bool take(struct span *span, const char *word)
{
    const char *at = span->at;
    for (; *word; word++, at++)
        if (at == span->end || *at != *word)
            return false;
    span->at = at;
    return true;
}

static bool take_any(struct span *span, const char *const *words)
{
    while (*words && !take(span, *words))
        words++;
    return *words;
}

static void skip_blanks(struct span *span)
{
    while (take_any(span, blanks))
        continue;
}

static bool at_digit(const struct span *span)
{
    return span->at < span->end && *span->at >= '0' && *span->at <= '9';
}

/* Takes a currency sign, if there is one, with the blanks around it. */
static unsigned take_currency(struct span *span)
{
    skip_blanks(span);
    for (size_t i = 0; i < COUNT(currencies); i++) {
        if (take(span, currencies[i].sign)) {
            skip_blanks(span);
            return currencies[i].trait;
        }
    }
    return 0;
}

/* Takes digits, the marks between them, and an exponent. */
static struct span take_digits(struct span *span)
{
    struct span digits = {span->at, span->at};
    while (span->at < span->end) {
        if (at_digit(span) || *span->at == '.' || *span->at == ',') {
            digits.end = ++span->at;
        } else if (take(span, "e") || take(span, "E")) {
            span->at += span->at < span->end && (*span->at == '-' || *span->at == '+');
            digits.end = span->at;
        } else if (!(take_any(span, blanks) || take_any(span, apostrophes)) || !at_digit(span)) {
            break;
        }
    }
    span->at = digits.end;
    return digits;
}

/* "1,234,567.5", or as in India "12,34,567.5". All thousands marks are the same one. */
static bool parse_grouped(struct span span, char decimal_mark, double *value)
{
    char plain[MAX_GROUPED_LENGTH], first_mark = 0;
    size_t length = 0, group = 0, groups = 0;
    if (span.end - span.at > MAX_GROUPED_LENGTH || !at_digit(&span) || *span.at == '0')
        return false;
    for (;; groups++) {
        for (group = 0; at_digit(&span); group++)
            plain[length++] = *span.at++;
        if (span.at == span.end || *span.at == decimal_mark)
            break;
        first_mark = (char)(groups ? first_mark : *span.at);
        if (group > 3 || (groups && group < 2) || *span.at != first_mark ||
            !(take(&span, decimal_mark == '.' ? "," : ".") || take_any(&span, blanks) ||
              take_any(&span, apostrophes)))
            return false;
    }
    if (span.at < span.end)
        plain[length++] = *span.at++;
    while (at_digit(&span))
        plain[length++] = *span.at++;
    return groups && group == 3 && span.at == span.end && number_parse(plain, length, true, value);
}

static bool parse_digits(struct span digits, struct amount *amount)
{
    size_t length = (size_t)(digits.end - digits.at);
    bool comma = memchr(digits.at, ',', length), point = memchr(digits.at, '.', length);
    double value = 0;
    bool plain = number_parse(digits.at, length, true, &value);
    amount->with_point = amount->with_comma = value;
    bool as_point = (plain && !comma) || parse_grouped(digits, '.', &amount->with_point);
    bool as_comma = (plain && !point) || parse_grouped(digits, ',', &amount->with_comma);
    if (as_point != as_comma) {
        amount->mark = as_point ? '.' : ',';
        amount->with_point = amount->with_comma = amount_value(amount, amount->mark);
    } else if (comma || point) {
        amount->traits |= comma ? AMOUNT_UNCLEAR_COMMA : AMOUNT_UNCLEAR_POINT;
    }
    amount->traits |= plain ? 0 : AMOUNT_GROUPED;
    return as_point || as_comma;
}

/* [cap] [(] [sign] [currency] [sign] digits [currency or %] [)] [+] */
bool amount_parse(const char *text, size_t length, struct amount *amount)
{
    struct span span = {text, text + length};
    *amount = (struct amount){0};
    skip_blanks(&span);
    bool capped = take_any(&span, caps);
    unsigned unit = take_currency(&span);
    bool bracketed = take(&span, "(");
    bool negative = bracketed || take_any(&span, minuses);
    if (!negative)
        take(&span, "+");
    unit = unit ? unit : take_currency(&span);
    negative = negative || (unit && take_any(&span, minuses));

    struct span digits = take_digits(&span);
    if (digits.at == digits.end)
        return false;
    unit = unit ? unit : take_currency(&span);
    if (!unit && take(&span, "%"))
        unit = AMOUNT_PERCENT;
    if (bracketed && !take(&span, ")"))
        return false;
    capped = capped || take(&span, "+");
    skip_blanks(&span);
    if (span.at != span.end || !parse_digits(digits, amount))
        return false;

    /* Brackets are an accountant's minus sign, but "(3)" is a code or a footnote. */
    if (bracketed && !unit && !amount->traits && !amount->mark)
        return false;
    amount->traits |= unit | (capped ? AMOUNT_CAPPED : 0);
    amount->with_point *= negative ? -1 : 1;
    amount->with_comma *= negative ? -1 : 1;
    return isfinite(amount->with_point);
}
