/* The search for delimiters against a loop over the bytes, on seeded random text. */
#include "simd/delimiters.h"
#include "check.h"

enum { TRIES = 20000, MAX_SIZE = 300, MARGIN = 64 };

static struct random draws = {5};

/* Mostly well-formed fields, so that quotes are not always stray. */
static size_t write_text(char *text)
{
    static const char *const fields[] = {"",        "a",       "1.25",       "\"\"",
                                         "\"x,y\"", "\"b c\"", "\"6\"\"x\"", "\xc3\xa9"};
    static const char *const faults[] = {"5\"", "\"a\"b", "\"\n\"", "\""};
    size_t size = 0, goal = random_below(&draws, MAX_SIZE - 16);
    do {
        const char *field = random_below(&draws, 100) ? fields[random_below(&draws, COUNT(fields))]
                                                      : faults[random_below(&draws, COUNT(faults))];
        for (; *field; field++)
            text[size++] = *field;
        text[size++] = ",,,\n\r"[random_below(&draws, 5)];
    } while (size < goal);
    text[size - 1] = '\n';
    return size;
}

static bool ends_field(char c)
{
    return c == ',' || (unsigned char)c <= '\r';
}

static struct delimiter_counts find_slowly(const char *text, size_t size, bool quoted_fields,
                                           uint32_t *positions)
{
    struct delimiter_counts found = {0};
    bool inside = false;
    for (size_t i = 0; i < size; i++) {
        if (quoted_fields && text[i] == '"') {
            inside = !inside;
            char outside = (char)(!inside ? text[i + 1] : i ? text[i - 1] : ',');
            found.stray_quotes |= !ends_field(outside) && outside != '"';
        } else if (inside) {
            found.stray_quotes |= (unsigned char)text[i] <= '\r';
        } else if (ends_field(text[i]) || text[i] == '"') {
            bool adjacent = found.count ? positions[found.count - 1] == i - 1 : i == 0;
            found.empty_fields |= adjacent && (text[i] == ',' || (i && text[i - 1] == ','));
            found.separators += text[i] == ',';
            positions[found.count++] = (uint32_t)i;
        }
    }
    return found;
}

int main(void)
{
    for (int i = 0; i < TRIES; i++) {
        char text[MAX_SIZE + MARGIN];
        uint32_t got[MAX_SIZE + DELIMITERS_SLACK], expected[MAX_SIZE];
        memset(text, i % 4 < 2 ? '"' : ',', sizeof text);
        size_t size = write_text(text);
        struct delimiter_rules rules = {.separators = {',', ','}, .quoted_fields = i % 2};
        struct delimiter_counts quick = delimiter_kernels()->find(text, size, rules, got);
        struct delimiter_counts slow = find_slowly(text, size, rules.quoted_fields, expected);
        CHECK(quick.stray_quotes == slow.stray_quotes, "stray quotes in %.*s", (int)size, text);
        CHECK(slow.stray_quotes ||
                  (quick.count == slow.count && quick.separators == slow.separators &&
                   quick.empty_fields == slow.empty_fields &&
                   !memcmp(got, expected, slow.count * sizeof *got)),
              "delimiters of %.*s", (int)size, text);
    }
}
