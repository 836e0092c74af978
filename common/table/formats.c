#include "table/formats.h"

#include "text/number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool formats_is_arff(struct input *input)
{
    for (size_t length = 0; length < INPUT_LONGEST_LINE && input_need(input, length + 1);) {
        const char *line = line_unmarked(input->at + length), *text = line + strspn(line, " \t");
        /* A coprocess must not wait for more after a row such as "%5". */
        bool comment = *text == '%' && !(input->eager && isalnum((unsigned char)text[1]));
        if (!comment && !is_line_end(*text))
            return !strncasecmp(text, "@relation", 9) &&
                   (is_blank(text[9]) || is_line_end(text[9]));
        if (input->eager && *line == '\t')
            return false;
        length = (size_t)(line_after(line_end(text)) - input->at);
    }
    return false;
}

/* The words of a line after its first, and before any comment. */
struct pair_counts {
    size_t words, pairs, times;
};

/* A wrong index or value still looks like a pair, so that the error can say what is wrong with it.
 */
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
    double hour;
    counts->pairs++;
    counts->times += number_parse(word, sign + digits, false, &hour) && hour >= 0 && hour <= 24 &&
                     rest == 2 && strspn(value, "0123456789") == 2;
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

/* The first line and half of all must be made of pairs, and 09:30 is a time of day. */
bool formats_is_libsvm(const struct sample *sample, bool expected)
{
    size_t lines = 0, sound = 0, pairs = 0, times = 0;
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
    }
    if (expected)
        return pairs || !lines;
    return pairs > times && 2 * sound >= lines;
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
