#include "base/terminal.h"

#include "base/utf8.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <wchar.h>

size_t terminal_columns(int descriptor)
{
    struct winsize size = {0};
    ioctl(descriptor, TIOCGWINSZ, &size);
    return size.ws_col ? size.ws_col : TERMINAL_DEFAULT_COLUMNS;
}

size_t terminal_escape(char *out, const char *text, size_t length, const char *kept)
{
    char *to = out;
    for (const char *end = text + length; text < end;) {
        struct character character = utf8_decode(text, end);
        bool escaped = utf8_is_control(character) && !(*text && strchr(kept, *text));
        for (size_t i = 0; i < character.length; i++, text++) {
            if (escaped)
                to += snprintf(to, TERMINAL_ESCAPE_BYTES + 1, "\\x%02x", (unsigned char)*text);
            else
                *to++ = *text;
        }
    }
    *to = '\0';
    return (size_t)(to - out);
}

/* Everything else works in the C locale, so that is restored at once. */
static size_t character_width(uint32_t code)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    int width = wcwidth((wchar_t)code);
    setlocale(LC_CTYPE, "C");
    return width < 0 ? 1 : (size_t)width;
}

size_t terminal_width(const char *text, size_t length)
{
    size_t width = 0;
    for (const char *end = text + length; text < end;) {
        struct character character = utf8_decode(text, end);
        if (utf8_is_control(character))
            width += (size_t)TERMINAL_ESCAPE_BYTES * character.length;
        else
            width += character.length == 1 ? 1 : character_width(character.code);
        text += character.length;
    }
    return width;
}
