#include "table/formats.h"

#include "base/memory.h"
#include "text/number.h"

/* The words of a line after its first, and before any comment. */
struct pair_counts {
    size_t words, pairs;
    size_t times;       /* pairs that could be times of day, such as 9:30 or 9:30pm */
    double first, last; /* of the indices */
    bool unlike_pairs;  /* an index does not rise, or a number starts with a needless 0 */
};

/* A wrong index or value still looks like a pair, so that the error can say what is wrong
 * with it. */
static void count_word(struct pair_counts *counts, const char *word, size_t length)
{
    size_t sign = *word == '-', digits = strspn(word + sign, "0123456789");
    const char *value = word + sign + digits + 1;
    size_t rest = length - sign - digits - 1;
    if (!strncmp(word, "qid:", 4))
        return;
    counts->words++;
    if (!digits || value[-1] != ':' || strcspn(value, " \t\r\n:,;\"") != rest || !rest)
        return;
    double index = 0;
    number_parse(word, sign + digits, false, &index);
    counts->unlike_pairs |=
        (counts->pairs && index <= counts->last) || (digits > 1 && *word == '0') || *value == '0';
    counts->first = counts->pairs++ ? counts->first : index;
    counts->last = index;
    counts->times += index >= 0 && index <= 24 &&
                     rest == 2 + strspn(value + MIN(rest, 2), "AMPamp") &&
                     strspn(value, "0123456789") == 2 && *value < '6';
}

static struct pair_counts count_pairs(const char *line, bool label_may_be_absent)
{
    struct pair_counts counts = {0};
    for (bool first = true;; first = false) {
        line += strspn(line, " \t");
        size_t length = strcspn(line, " \t\r\n");
        if (!length || *line == '#')
            return counts;
        /* Lines such as "1,2,3" would otherwise pass as labels. */
        if (!first || (label_may_be_absent && strcspn(line, ":,;") < length))
            count_word(&counts, line, length);
        line += length;
    }
}

/* The first line and half of all must be made of pairs. If each pair could be a time of day, the
 * shape decides: several rising indices, which start at 1 or differ in number from line to line. */
bool formats_is_libsvm(const struct sample *sample, bool expected)
{
    size_t lines = 0, sound = 0, pairs = 0, times = 0, widest = 0;
    bool unlike_pairs = false, from_one = true;
    if (!expected && !memchr(sample->start, ':', (size_t)(sample->end - sample->start)))
        return false;
    for (const char *line = sample->start; line < sample->end; line = line_after(line_end(line))) {
        struct pair_counts counts = count_pairs(line_unmarked(line), expected);
        if (!counts.words)
            continue;
        if (!lines++ && !counts.pairs && !expected)
            return false;
        sound += counts.pairs == counts.words;
        pairs += counts.pairs;
        times += counts.times;
        widest = MAX(widest, counts.pairs);
        unlike_pairs |= counts.unlike_pairs;
        from_one &= counts.first <= 1;
    }
    if (expected)
        return pairs || !lines;
    bool shaped =
        !unlike_pairs && widest > 1 && sound == lines && (from_one || pairs < widest * lines);
    return (pairs > times || shaped) && 2 * sound >= lines;
}

bool formats_is_json(const struct sample *sample)
{
    const char *at = sample->records[0].text, *end = line_end(at);
    at += strspn(at, " ");
    if ((*at != '{' && *at != '[') || sample->records[0].comment ||
        memchr(at, '\t', (size_t)(end - at)))
        return false;
    const char *next = at + 1 + strspn(at + 1, " \t\r\n");
    while (end[-1] == ' ')
        end--;
    return next < sample->end && *next == (*at == '{' ? '"' : '{') && strchr("}],{[", end[-1]);
}

bool formats_is_model(const struct sample *sample)
{
    const char *line = sample->records[0].text;
    size_t length = strlen("nn-model ");
    size_t digits = strncmp(line, "nn-model ", length) ? 0 : strspn(line + length, "0123456789");
    return digits && is_line_end(line[length + digits]);
}
