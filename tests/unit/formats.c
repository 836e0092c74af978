/* Labels of random bytes are written as CSV and JSON, and parsed back by RFC 4180 and RFC 8259. */
#include "check.h"
#include "text/writer.h"

#include <stdio.h>
#include <string.h>

enum { ROWS = 3000, MAX_PIECES = 6 };

#define REPLACEMENT "\xef\xbf\xbd"

static const char *at; /* the text that is being parsed */

/* Pieces that mean something to some format, or any byte but a tab or a line end. */
static char *random_label(struct random *random)
{
    static const char *const pieces[] = {"\"",
                                         "\\",
                                         ",",
                                         " ",
                                         "=",
                                         "-",
                                         "1",
                                         "NA",
                                         "e",
                                         "#",
                                         "\xc3\xa9",
                                         "\xe6\x97\xa5",
                                         "\xf0\x9f\x98\x80",
                                         "\xc2\x9b",
                                         "\xed\xa0\x80",
                                         "\xc0\xaf",
                                         "\xf4\x90\x80\x80"};
    struct buffer label = {0};
    for (size_t i = random_below(random, MAX_PIECES); i > 0; i--) {
        char byte = (char)(1 + random_below(random, 255));
        if (random_below(random, 3) || strchr("\t\r\n", byte))
            buffer_add_text(&label, pieces[random_below(random, COUNT(pieces))]);
        else
            buffer_add_byte(&label, byte);
    }
    return buffer_text(&label);
}

static void expect(const char *text)
{
    CHECK(!strncmp(at, text, strlen(text)), "expected %s at %.20s", text, at);
    at += strlen(text);
}

static void parse_csv(struct buffer *label)
{
    if (*at != '"') {
        size_t length = strcspn(at, ",\"\n");
        buffer_add(label, at, length);
        at += length;
        return;
    }
    for (at++; *at != '"' || *++at == '"'; at++)
        buffer_add_byte(label, *at);
}

/* The length of a well-formed sequence, by table 3-7 of the Unicode standard; else 0. */
static size_t sequence_length(const unsigned char *bytes)
{
    unsigned first = bytes[0], low = 0x80, high = 0xbf;
    size_t length = first < 0x80   ? 1
                    : first < 0xc2 ? 0
                    : first < 0xe0 ? 2
                    : first < 0xf0 ? 3
                    : first < 0xf5 ? 4
                                   : 0;
    if (first == 0xe0 || first == 0xf0)
        low = first == 0xe0 ? 0xa0 : 0x90;
    if (first == 0xed || first == 0xf4)
        high = first == 0xed ? 0x9f : 0x8f;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf)
        if (bytes[i] < low || bytes[i] > high)
            return 0;
    return length;
}

static void parse_json_escape(struct buffer *label)
{
    if (*at != 'u') {
        CHECK(*at == '"' || *at == '\\', "a bad escape at %.20s", at);
        buffer_add_byte(label, *at++);
        return;
    }
    unsigned long code = strtoul((char[]){at[1], at[2], at[3], at[4], 0}, NULL, 16);
    CHECK(code < 0xc0 || code == 0xfffd, "an odd escape at %.20s", at);
    buffer_add_text(label, code == 0xfffd ? REPLACEMENT : code >= 0x80 ? "\xc2" : "");
    if (code != 0xfffd)
        buffer_add_byte(label, (char)code);
    at += 5;
}

static void parse_json(struct buffer *label)
{
    for (expect("\""); *at != '"';) {
        size_t length = sequence_length((const unsigned char *)at);
        CHECK(length && (unsigned char)*at >= ' ', "not JSON at %.20s", at);
        if (*at == '\\') {
            at++;
            parse_json_escape(label);
        } else {
            buffer_add(label, at, length);
            at += length;
        }
    }
    at++;
}

/* A new string, with U+FFFD for each byte that is not part of a well-formed sequence. */
static char *well_formed(const char *text)
{
    struct buffer out = {0};
    for (size_t length; *text; text += MAX(length, 1)) {
        length = sequence_length((const unsigned char *)text);
        buffer_add(&out, length ? text : REPLACEMENT, length ? length : strlen(REPLACEMENT));
    }
    return buffer_text(&out);
}

/* The rows come from a second writer, a few at a time, as they do from a thread. */
static char *write_table(enum output_format format, char **labels)
{
    struct writer_config config = {.format = (int)format, .digits = REPORT_DIGITS};
    struct writer out = writer_open(&config, "table"), rows = {.config = &config};
    writer_word(&out, "label\tn");
    writer_end_header(&out);
    for (size_t i = 0; i < ROWS; i++) {
        writer_label(&rows, labels[i]);
        writer_count(&rows, 7);
        writer_end_row(&rows);
        writer_send(&out, &rows);
        if (i % 100 == 0)
            writer_flush(&out);
    }
    writer_close(&out);
    buffer_free(&rows.text);

    char *text = NULL;
    FILE *file = fopen("table", "r");
    CHECK(file && getdelim(&text, &(size_t){0}, '\0', file) > 0, "the table was not written");
    fclose(file);
    return text;
}

static void check_format(enum output_format format, char **labels)
{
    bool json = format == OUTPUT_JSON;
    char *table = write_table(format, labels);
    struct buffer label = {0};
    at = table;
    expect(json ? "[" : "label,n");
    for (size_t i = 0; i < ROWS; i++, label.length = 0) {
        expect(!json ? "\n" : i ? ",\n{\"label\": " : "\n{\"label\": ");
        (json ? parse_json : parse_csv)(&label);
        expect(json ? ", \"n\": 7}" : ",7");
        const char *got = buffer_text(&label), *start = labels[i] + strspn(labels[i], " ");
        got += !json && *got == '\'' && *start && strchr("=+-@", *start);
        char *valid = well_formed(labels[i]);
        CHECK(!strcmp(got, json ? valid : labels[i]), "\"%s\" came back as \"%s\"", labels[i], got);
        free(valid);
    }
    expect(json ? "\n]\n" : "\n");
    CHECK(!*at, "text after the table");
    buffer_free(&label);
    free(table);
}

int main(void)
{
    static char *labels[ROWS];
    struct random random = random_start(1, 0);
    for (size_t i = 0; i < ROWS; i++)
        labels[i] = random_label(&random);
    check_format(OUTPUT_CSV, labels);
    check_format(OUTPUT_JSON, labels);
}
