/* Recognises LIBSVM lines, and reads their INDEX:VALUE pairs. */
#include "table/table.h"

#include "base/memory.h"
#include "table/guess.h"
#include "text/number.h"

#include <float.h>
#include <math.h>

static const char *word_end(const char *at)
{
    while ((unsigned char)*at > ' ')
        at++;
    return at;
}

/* The place of the first byte that is set, or 16. */
static ALWAYS_INLINE size_t first_set(bytes set)
{
    return (size_t)__builtin_ctzll(bytes_mask(set) | 1 << sizeof set);
}

/* Reads the word at *text and moves past it. Returns NULL, or what is wrong with it. */
static const char *read_pair(const char **text, uint32_t *index, float *value)
{
    const char *at = *text;
    size_t digits = first_set((bytes)((bytes)(bytes_load(at) - '0') > 9));
    uint64_t number = bytes_decimal((bytes_load(at + digits - 16) - '0') & bytes_last(digits));
    if (number > LIBSVM_MAX_INDEX)
        return "has an index above the limit of 16,777,216";
    if (at[digits] != ':' || !digits)
        return *at == '-' && memchr(at, ':', (size_t)(word_end(at) - at))
                   ? "has a negative index"
                   : "is not a pair INDEX:VALUE";

    at += digits + 1;
    const char *end = word_end(at + first_set((bytes)(bytes_load(at) <= ' ')));
    size_t length = (size_t)(end - at);
    double exact;
    if (!number_parse_quickly(at, length, &exact) &&
        !(number_parse(at, length, false, &exact) && fabs(exact) <= FLT_MAX))
        return "has a value that is not a finite number";
    *index = (uint32_t)number;
    *value = (float)exact;
    *text = end;
    return NULL;
}

/* Returns whether the indices rise. */
static bool add_pairs(struct table *table, struct bags *bags)
{
    struct field pairs = table_fields(table)[1];
    uint32_t index, lowest = 0;
    float value;
    bool rising = true;
    for (const char *at = pairs.text, *end = at + pairs.length; at < end && *at != '#';) {
        const char *error = read_pair(&at, &index, &value);
        if (!error) {
            bags_add(bags, index, value);
            rising &= index >= lowest;
            lowest = index + 1;
        } else if (!strncmp(at, "qid:", 4)) {
            at = word_end(at);
        } else {
            table_reject_row(table, NOT_FOUND, "\"%.*s\" %s",
                             clipped((size_t)(word_end(at + 1) - at)), at, error);
            break;
        }
        while (is_blank(*at))
            at++;
    }
    return rising;
}

double libsvm_read(struct table *table, struct bags *bags)
{
    size_t start = bags->filled;
    struct field label = table_problem(table) ? field_of("") : table_fields(table)[0];
    if (memchr(label.text, ',', label.length))
        table_reject_row(table, NOT_FOUND, "\"%.*s\" is several labels; train a model for each",
                         clipped(label.length), label.text);
    if (!table_problem(table) && !add_pairs(table, bags) && !table_problem(table)) {
        const struct bag_entry *repeated = bags_sort(bags);
        if (repeated)
            table_reject_row(table, NOT_FOUND, "the index %u is repeated", (unsigned)repeated->id);
    }
    if (table_problem(table))
        bags->filled = start;
    return bags_end(bags);
}

/* The words of a line after its first, and before any comment. */
struct pair_counts {
    size_t words, pairs;
    size_t times;       /* pairs that could be times of day, such as 9:30 */
    double first, last; /* of the indices */
    bool unlike_pairs;  /* an index does not rise, or a number starts with a needless 0 */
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
    double index = 0;
    number_parse(word, sign + digits, false, &index);
    counts->unlike_pairs |=
        (counts->pairs && index <= counts->last) || (digits > 1 && *word == '0') || *value == '0';
    counts->first = counts->pairs++ ? counts->first : index;
    counts->last = index;
    counts->times +=
        index >= 0 && index <= 24 && rest == 2 && strspn(value, "0123456789") == 2 && *value < '6';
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
bool libsvm_detect(const struct sample *sample, bool expected)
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
