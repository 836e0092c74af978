#include "text/amount.h"

#include "base/memory.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

enum { MAX_GROUPED_LENGTH = 64, MAX_CURRENCY_LETTERS = 3 };

struct span {
    const char *at, *end;
};

/* Each list ends in NULL. The blanks are ASCII's and the two no-break spaces. */
static const char *const blanks[] = {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf", NULL};
static const char *const caps[] = {"<=", ">=", "<", ">", "≤", "≥", NULL};
static const char *const minuses[] = {"-", "−", NULL};
static const char *const dashes[] = {"-", "−", "–", NULL};
static const char *const apostrophes[] = {"'", "’", NULL};

static bool take(struct span *span, const char *word)
{
    const char *at = span->at;
    for (; *word; word++, at++)
        if (at == span->end || *at != *word)
            return false;
    span->at = at;
    return true;
}

static bool at_digit(const struct span *span)
{
    return span->at < span->end && *span->at >= '0' && *span->at <= '9';
}

/* No word starts with a digit, which is what mostly comes next. */
static bool take_any(struct span *span, const char *const *words)
{
    if (span->at == span->end || at_digit(span))
        return false;
    while (*words && !take(span, *words))
        words++;
    return *words;
}

static void skip_blanks(struct span *span)
{
    while (take_any(span, blanks))
        continue;
}

static bool at_any(struct span span, const char *const *words)
{
    return take_any(&span, words);
}

/* The bytes of the currency sign that comes next, or 0. Unicode keeps these signs in
 * three ranges. */
static size_t currency_size(struct span span)
{
    const unsigned char *at = (const unsigned char *)span.at;
    size_t left = (size_t)(span.end - span.at);
    if (left >= 1 && at[0] == '$')
        return 1;
    if (left >= 2 && at[0] == 0xc2 && at[1] >= 0xa2 && at[1] <= 0xa5)
        return 2;
    unsigned code = left >= 3 && at[0] >> 4 == 0xe
                        ? (at[0] & 0xfu) << 12 | (at[1] & 0x3fu) << 6 | (at[2] & 0x3fu)
                        : 0;
    return (code >= 0x20a0 && code <= 0x20cf) || (code >= 0xffe0 && code <= 0xffe6) ? 3 : 0;
}

/* Whether a letter or a sign comes next. Any character beyond ASCII may be one. */
static bool at_unit(struct span span)
{
    if (span.at == span.end)
        return false;
    unsigned char c = (unsigned char)*span.at;
    return c < 0x80 ? isalpha(c) || c == '$' : !at_any(span, blanks) && !at_any(span, dashes);
}

/* Takes "$", "R$", "USD" or "ca.", with the blanks around it. */
static struct span take_prefix(struct span *span)
{
    skip_blanks(span);
    struct span prefix = {span->at, span->at};
    while (at_unit(*span))
        span->at += MAX(currency_size(*span), 1);
    if (span->at > prefix.at && isalpha((unsigned char)span->at[-1]))
        take(span, ".");
    prefix.end = span->at;
    skip_blanks(span);
    return prefix;
}

/* Takes "€", "%", "km/h", "sq. ft", "/10" or "m2", with the blanks before it. */
static struct span take_suffix(struct span *span)
{
    skip_blanks(span);
    struct span suffix = {span->at, span->at};
    if (span->at == span->end || !(at_unit(*span) || strchr("%/'\"", *span->at)))
        return suffix;
    while (span->at < span->end && *span->at) {
        if (at_unit(*span) || strchr("%/.^'\"", *span->at))
            suffix.end = span->at += MAX(currency_size(*span), 1);
        else if (at_digit(span) && suffix.end == span->at &&
                 memchr(suffix.at, '/', (size_t)(suffix.end - suffix.at)))
            suffix.end = ++span->at;
        else if (!take_any(span, blanks))
            break;
    }
    span->at = suffix.end;
    if (span->at > suffix.at && strchr("mt^", span->at[-1]) && (take(span, "2") || take(span, "3")))
        suffix.end = span->at;
    return suffix;
}

static bool at_exponent(struct span span)
{
    if (!take(&span, "e") && !take(&span, "E"))
        return false;
    span.at += span.at < span.end && (*span.at == '-' || *span.at == '+');
    return at_digit(&span);
}

/* Takes digits, the marks between them, and an exponent. */
static struct span take_digits(struct span *span)
{
    struct span digits = {span->at, span->at};
    while (span->at < span->end) {
        if (at_digit(span) || *span->at == '.' || *span->at == ',') {
            digits.end = ++span->at;
        } else if (at_exponent(*span)) {
            digits.end = span->at += 2;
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

/* An amount, cut into its parts. */
struct parts {
    struct span prefix, digits, suffix;
    bool capped, bracketed, negative;
};

static bool is_empty(struct span span)
{
    return span.at == span.end;
}

/* [cap] [prefix] [(] [sign] [prefix] [sign] */
static void take_front(struct span *span, struct parts *parts)
{
    skip_blanks(span);
    parts->capped = take_any(span, caps);
    parts->prefix = take_prefix(span);
    parts->bracketed = take(span, "(");
    parts->negative = parts->bracketed || take_any(span, dashes);
    if (!parts->negative)
        take(span, "+");
    if (is_empty(parts->prefix))
        parts->prefix = take_prefix(span);
    parts->negative = parts->negative || (!is_empty(parts->prefix) && take_any(span, minuses));
}

static void take_late_sign(struct span *span, struct parts *parts)
{
    parts->negative = parts->negative || take_any(span, minuses);
    parts->capped = parts->capped || take(span, "+");
}

/* [minus or +] [suffix] [)] [minus or +]. The dashes of "12.-" and "5-star" are no minus. */
static bool take_back(struct span *span, struct parts *parts)
{
    bool no_cents = !is_empty(parts->digits) && strchr(".,", parts->digits.end[-1]);
    bool hyphen = span->end - span->at > 1 && isalpha((unsigned char)span->at[1]);
    if (!(no_cents || hyphen) || !take_any(span, dashes))
        take_late_sign(span, parts);
    parts->suffix = take_suffix(span);
    skip_blanks(span);
    if (parts->bracketed && !take(span, ")"))
        return false;
    take_late_sign(span, parts);
    skip_blanks(span);
    return is_empty(*span);
}

bool amount_unit_is_worded(const char *unit)
{
    size_t length = strlen(unit);
    return currency_size((struct span){unit, unit + length}) != length && strcmp(unit, "%") != 0;
}

static bool set_unit(struct amount *amount, struct span prefix, struct span suffix)
{
    size_t before = (size_t)(prefix.end - prefix.at), after = (size_t)(suffix.end - suffix.at);
    if (before + after >= UNIT_SIZE || !(before + after))
        return before + after < UNIT_SIZE;
    memcpy(amount->unit, prefix.at, before);
    memcpy(amount->unit + before, suffix.at, after);
    if (amount_unit_is_worded(amount->unit))
        amount->traits |= AMOUNT_WORDED | AMOUNT_EITHER_MARK;
    else if (*amount->unit != '%') /* the signs from U+20A0 on, such as the euro's, start with E2 */
        amount->traits |= AMOUNT_CURRENCY | (*amount->unit == '\xe2' ? AMOUNT_EITHER_MARK : 0);
    return true;
}

/* Whether it ends in a letter of ASCII, or in one of two bytes, as the European alphabets have. */
static bool ends_in_letter(struct span span)
{
    unsigned char lead = span.end - span.at >= 2 ? (unsigned char)span.end[-2] : 0;
    return !is_empty(span) &&
           (isalpha((unsigned char)span.end[-1]) || (lead > 0xc2 && lead < 0xe0));
}

/* INV-7, 3rd and the footnote (3) have the form of amounts, but are none. */
static bool is_code(const struct parts *parts, bool whole)
{
    static const char *const ordinals[] = {"st", "nd", "rd", "th", NULL};
    struct span prefix = parts->prefix, suffix = parts->suffix;
    if (ends_in_letter(prefix) && prefix.end != parts->digits.at)
        return !at_any((struct span){prefix.end, parts->digits.end}, blanks);
    if (suffix.at == parts->digits.end && take_any(&suffix, ordinals) && is_empty(suffix))
        return whole;
    return parts->bracketed && whole && is_empty(prefix) && is_empty(parts->suffix);
}

/* "Store 12", S12 and v1.2 are names, while "USD 12", RM1.5 and R1.20 are money. */
static bool is_name(const struct parts *parts, bool whole)
{
    struct span prefix = parts->prefix, digits = parts->digits;
    size_t letters = 0;
    for (const char *c = prefix.at; c < prefix.end; c++)
        letters += isalpha((unsigned char)*c) || (unsigned char)*c >= 0xc0;
    bool joined = ends_in_letter(prefix) && prefix.end == digits.at;
    bool one_decimal = digits.end - digits.at > 2 && digits.end[-2] == '.';
    return letters > MAX_CURRENCY_LETTERS || (joined && (whole || (letters == 1 && one_decimal)));
}

bool amount_parse(const char *text, size_t length, struct amount *amount)
{
    struct span span = {text, text + length};
    struct parts parts;
    *amount = (struct amount){0};
    take_front(&span, &parts);
    parts.digits = take_digits(&span);
    if (!take_back(&span, &parts) || !set_unit(amount, parts.prefix, parts.suffix))
        return false;
    if (is_empty(parts.digits)) /* a spreadsheet writes no money as "$-" */
        return parts.negative && !parts.bracketed && !parts.capped &&
               amount->traits & AMOUNT_CURRENCY;
    if (!parse_digits(parts.digits, amount))
        return false;
    bool whole = !amount->mark && !(amount->traits & (AMOUNT_GROUPED | AMOUNT_UNCLEAR));
    amount->traits |= is_name(&parts, whole) ? AMOUNT_NAMED : 0;
    amount->traits |= parts.capped ? AMOUNT_CAPPED : 0;
    amount->with_point *= parts.negative ? -1 : 1;
    amount->with_comma *= parts.negative ? -1 : 1;
    return isfinite(amount->with_point) && !is_code(&parts, whole);
}

/* Without a currency sign, a small m or b is a unit of its own. */
double amount_apply_factor(struct amount *amount)
{
    static const struct {
        const char *word;
        double factor;
    } factors[] = {{"k", 1e3}, {"m", 1e6}, {"b", 1e9}, {"bn", 1e9}};
    struct span unit = {amount->unit, amount->unit + strlen(amount->unit)}, word = unit;
    word.end = word.at += currency_size(unit);
    while (isalpha((unsigned char)*word.end))
        word.end++;
    size_t length = (size_t)(word.end - word.at);
    struct span sign =
        word.at > unit.at ? (struct span){unit.at, word.at} : (struct span){word.end, unit.end};
    skip_blanks(&sign);
    if ((word.at > unit.at && word.end < unit.end) || sign.at + currency_size(sign) != sign.end ||
        (is_empty(sign) && length == 1 && strchr("mb", *word.at)))
        return 0;
    for (size_t i = 0; i < COUNT(factors); i++) {
        if (length != strlen(factors[i].word) || strncasecmp(word.at, factors[i].word, length) != 0)
            continue;
        struct amount plain = {.with_point = amount->with_point * factors[i].factor,
                               .with_comma = amount->with_comma * factors[i].factor,
                               .mark = amount->mark,
                               .traits = amount->traits &
                                         ~(unsigned)(AMOUNT_WORDED | AMOUNT_EITHER_MARK)};
        set_unit(&plain, sign, (struct span){sign.end, sign.end});
        *amount = plain;
        return factors[i].factor;
    }
    return 0;
}

static size_t singular_length(const char *unit)
{
    size_t length = strlen(unit);
    length -= length > 1 && unit[length - 1] == '.';
    return length - (length > 2 && (unit[length - 1] | ' ') == 's' && unit[length - 2] != '/');
}

bool amount_same_unit(const char *a, const char *b)
{
    size_t length = singular_length(a);
    bool milli_and_mega = length == 2 && (*a | ' ') == 'm' && *a != *b;
    return length == singular_length(b) && !milli_and_mega && !strncasecmp(a, b, length);
}

/* Takes digits, and returns how many. */
static size_t take_whole(struct span *span, double *value)
{
    const char *start = span->at;
    for (*value = 0; at_digit(span); span->at++)
        *value = *value * 10 + (*span->at - '0');
    return (size_t)(span->at - start);
}

bool amount_parse_duration(const char *text, size_t length, double *seconds)
{
    enum { MAX_DIGITS = 9, MAX_COLONS = 2 };
    static const char *const day_words[] = {" days, ", " day, ", " days ", " day ", NULL};
    struct span span = {text, text + length};
    bool negative = take_any(&span, minuses);
    double days = 0, part = 0;
    if (!negative)
        take(&span, "+");
    size_t digits = take_whole(&span, seconds), colons = 0;
    if (digits && digits <= MAX_DIGITS && !negative && take_any(&span, day_words)) {
        days = *seconds;
        digits = take_whole(&span, seconds);
    }
    for (; colons < MAX_COLONS && take(&span, ":"); colons++) {
        if (take_whole(&span, &part) != 2 || part >= 60)
            return false;
        *seconds = *seconds * 60 + part;
    }
    if (take(&span, ".") || take(&span, ",")) {
        size_t places = take_whole(&span, &part);
        if (!places || places > MAX_DIGITS)
            return false;
        *seconds += part / number_tens[places];
    }
    *seconds = (negative ? -1 : 1) * (*seconds + days * 24 * 3600);
    return digits && digits <= MAX_DIGITS && colons && is_empty(span);
}
