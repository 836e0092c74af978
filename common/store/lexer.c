#include "store/lexer.h"

#include "base/memory.h"
#include "text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

uint32_t checksum_add(uint32_t sum, const char *text, const char *end)
{
    for (bool in_word = false; text < end; text++) {
        uint32_t byte = MAX((unsigned char)*text, ' ');
        bool blank = byte == ' ';
        if (!blank | in_word) /* one branch, which is nearly always taken */
            sum = (sum ^ byte) * 16777619;
        in_word = !blank;
    }
    return sum;
}

void lexer_open(struct lexer *lexer, const char *path)
{
    *lexer = (struct lexer){.sum_after = CHECKSUM_START};
    input_open(&lexer->input, path, false);
}

void lexer_close(struct lexer *lexer)
{
    input_close(&lexer->input);
    buffer_free(&lexer->text);
}

void lexer_die(const struct lexer *lexer, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    die("%s:%" PRIu64 ": the model is cut short or damaged: %s", lexer->input.name,
        lexer->input.lines, text);
}

bool lexer_has_word(struct lexer *lexer)
{
    while (lexer->at != lexer->end && is_blank(*lexer->at))
        lexer->at++;
    return lexer->at != lexer->end;
}

bool lexer_try_line(struct lexer *lexer)
{
    if (lexer_has_word(lexer))
        lexer_die(lexer, "\"%.*s\" is too much on this line",
                  clipped((size_t)(lexer->end - lexer->at)), lexer->at);
    do {
        lexer->at = lexer->end = NULL;
        if (!input_need(&lexer->input, 1))
            return false;
        const char *line = line_unmarked(lexer->input.at);
        lexer->at = line;
        lexer->end = line + strcspn(line, "\r\n");
        input_refuse_binary(&lexer->input, line, (size_t)(lexer->end + 1 - line));
        lexer->input.at = line_after(lexer->end);
        lexer->input.lines++;
        if (lexer->comments && *line == '#') {
            buffer_add(lexer->comments, line, (size_t)(lexer->end - line));
            buffer_add_byte(lexer->comments, '\n');
        }
    } while (!lexer_has_word(lexer) || *lexer->at == '#');
    lexer->sum = lexer->sum_after;
    lexer->sum_after = checksum_add(lexer->sum, lexer->at, lexer->end + 1);
    return true;
}

void lexer_next_line(struct lexer *lexer)
{
    if (!lexer_try_line(lexer))
        lexer_die(lexer, "it has no line \"end\"");
}

static ALWAYS_INLINE struct field next(struct lexer *lexer)
{
    if (!lexer_has_word(lexer))
        lexer_die(lexer, "the line ends too soon");
    const char *start = lexer->at, *at = start;
    if (*start == '"') {
        for (at++; at < lexer->end && (*at != '"' || at[1] == '"'); at++)
            at += *at == '"';
        if (at++ >= lexer->end || (at != lexer->end && !is_blank(*at)))
            lexer_die(lexer, "a double quote is not closed");
    }
    while (at < lexer->end && !is_blank(*at))
        at++;
    lexer->at = at;
    return (struct field){start, (uint32_t)(at - start), *start == '"'};
}

bool lexer_is_at(struct lexer *lexer, const char *word)
{
    size_t length = strlen(word);
    return lexer_has_word(lexer) && !strncmp(lexer->at, word, length) &&
           (is_blank(lexer->at[length]) || is_line_end(lexer->at[length]));
}

bool lexer_take(struct lexer *lexer, const char *word)
{
    bool found = lexer_is_at(lexer, word);
    lexer->at += found ? strlen(word) : 0;
    return found;
}

const char *lexer_text(struct lexer *lexer)
{
    return field_text(next(lexer), &lexer->text);
}

char *lexer_new_text(struct lexer *lexer)
{
    const char *text = lexer_text(lexer);
    return duplicate_text(text, strlen(text));
}

double lexer_number(struct lexer *lexer)
{
    struct field word = next(lexer);
    double value;
    if (!number_parse_quickly(word.text, word.length, &value) &&
        (!number_parse(word.text, word.length, false, &value) || isinf(value)))
        lexer_die(lexer, "\"%.*s\" is not a finite number", clipped(word.length), word.text);
    return value;
}

float lexer_float(struct lexer *lexer)
{
    float value = (float)lexer_number(lexer);
    if (isinf(value))
        lexer_die(lexer, "a number is too large");
    return value;
}

size_t lexer_count(struct lexer *lexer, size_t max)
{
    double value = lexer_number(lexer);
    if (value < 0 || value > (double)max || value != floor(value))
        lexer_die(lexer, "%g is not a whole number from 0 to %zu", value, max);
    return (size_t)value;
}

int lexer_whole(struct lexer *lexer, int min, int max)
{
    double number = lexer_number(lexer);
    if (number < min || number > max || number != (int)number)
        lexer_die(lexer, "a whole number is out of its range");
    return (int)number;
}
