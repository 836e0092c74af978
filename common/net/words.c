#include "net/words.h"

#include "net/checksum.h"
#include "text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void words_open(struct words *words, const char *path)
{
    *words = (struct words){.sum_after = CHECKSUM_START};
    input_open(&words->input, path, false);
}

void words_close(struct words *words)
{
    input_close(&words->input);
    buffer_free(&words->text);
}

void words_die(const struct words *words, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    die("%s:%" PRIu64 ": the model is cut short or damaged: %s", words->input.name,
        words->input.lines, text);
}

bool words_left(struct words *words)
{
    while (words->at != words->end && is_blank(*words->at))
        words->at++;
    return words->at != words->end;
}

bool words_try_line(struct words *words)
{
    if (words_left(words))
        words_die(words, "\"%.*s\" is too much on this line",
                  clipped((size_t)(words->end - words->at)), words->at);
    do {
        words->at = words->end = NULL;
        if (!input_need(&words->input, 1))
            return false;
        const char *line = line_unmarked(words->input.at);
        words->at = line;
        words->end = line + strcspn(line, "\r\n");
        input_refuse_binary(&words->input, line, (size_t)(words->end + 1 - line));
        words->input.at = line_after(words->end);
        words->input.lines++;
    } while (!words_left(words) || *words->at == '#');
    words->sum = words->sum_after;
    words->sum_after = checksum_add(words->sum, words->at, words->end + 1);
    return true;
}

void words_next_line(struct words *words)
{
    if (!words_try_line(words))
        words_die(words, "it has no line \"end\"");
}

static ALWAYS_INLINE struct field next(struct words *words)
{
    if (!words_left(words))
        words_die(words, "the line ends too soon");
    const char *start = words->at, *at = start;
    if (*start == '"') {
        for (at++; at < words->end && (*at != '"' || at[1] == '"'); at++)
            at += *at == '"';
        if (at++ >= words->end || (at != words->end && !is_blank(*at)))
            words_die(words, "a double quote is not closed");
    }
    while (at < words->end && !is_blank(*at))
        at++;
    words->at = at;
    return (struct field){start, (uint32_t)(at - start), *start == '"'};
}

bool words_take(struct words *words, const char *word)
{
    size_t length = strlen(word);
    bool found = words_left(words) && !strncmp(words->at, word, length) &&
                 (is_blank(words->at[length]) || is_line_end(words->at[length]));
    words->at += found ? length : 0;
    return found;
}

const char *words_text(struct words *words)
{
    return field_text(next(words), &words->text);
}

double words_number(struct words *words)
{
    struct field word = next(words);
    double value;
    if (!number_parse_quickly(word.text, word.length, &value) &&
        (!number_parse(word.text, word.length, false, &value) || isinf(value)))
        words_die(words, "\"%.*s\" is not a finite number", clipped(word.length), word.text);
    return value;
}

float words_float(struct words *words)
{
    float value = (float)words_number(words);
    if (isinf(value))
        words_die(words, "a number is too large");
    return value;
}
