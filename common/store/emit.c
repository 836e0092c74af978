#include "store/emit.h"

#include "text/writer.h"

void emit_word(struct buffer *out, const char *word)
{
    buffer_add_text(out, word);
    buffer_add_byte(out, ' ');
}

void emit_label(struct buffer *out, const char *label)
{
    struct writer writer = {.config = &(struct writer_config){0}, .text = *out};
    writer_label(&writer, label);
    *out = writer.text;
    out->data[out->length - 1] = ' ';
}

void emit_float(struct buffer *out, float value)
{
    format_float(out, value);
    buffer_add_byte(out, ' ');
}

void emit_exact(struct buffer *out, double value)
{
    format_exact(out, value);
    buffer_add_byte(out, ' ');
}

void emit_count(struct buffer *out, size_t count)
{
    format_number(out, (double)count, 15);
    buffer_add_byte(out, ' ');
}

void emit_setting(struct buffer *out, const char *keyword, double value)
{
    emit_word(out, keyword);
    emit_exact(out, value);
}

void emit_end_line(struct buffer *out)
{
    out->data[out->length - 1] = '\n';
}
