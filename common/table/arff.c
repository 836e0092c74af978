#include "table/arff.h"

#include "base/memory.h"
#include "base/message.h"
#include "table/fields.h"
#include "text/date_pattern.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

static const struct {
    const char *word;
    enum declared_type type;
} types[] = {
    {"numeric", DECLARED_NUMBER}, {"real", DECLARED_NUMBER}, {"integer", DECLARED_NUMBER},
    {"string", DECLARED_TEXT},    {"date", DECLARED_DATE},
};

bool arff_detect(struct input *input)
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

static _Noreturn void refuse(const struct input *input, const char *problem)
{
    die("%s:%" PRIu64 ": %s", input->name, input->lines + 1, problem);
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

/* What follows the word and its blanks, if the text starts with it in any case; else NULL. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    bool found = !strncasecmp(text, word, length) && strchr(" \t\r\n%['\"", text[length]);
    return found ? skip_blanks(text + length) : NULL;
}

static const char *read_name(const struct input *input, const char *at, struct field *name)
{
    bool quoted = *at == '\'' || *at == '"';
    const char *end = quoted ? fields_after_escaped(at) : at + strcspn(at, " \t\r\n{");
    if (!end)
        refuse(input, "a quote is not closed");
    *name = (struct field){
        .text = at, .length = (uint32_t)(end - at), .quoted = quoted, .escaped = quoted};
    return skip_blanks(end);
}

static enum declared_type read_type(const struct input *input, const char *at)
{
    if (*at == '{')
        return DECLARED_CATEGORY;
    for (size_t i = 0; i < COUNT(types); i++)
        if (after_word(at, types[i].word))
            return types[i].type;
    if (after_word(at, "relational"))
        refuse(input, "a relational attribute cannot be read; give each of its parts a column");
    refuse(input, "an @attribute needs a name, and then numeric, string, date or {a list}");
}

/* What follows the word "date". */
static void read_date_pattern(struct declaration *declaration, const struct input *input,
                              const char *at)
{
    struct field java;
    struct buffer text = {0};
    const char *code = NULL;
    if (is_line_end(*at) || *at == '%')
        return;
    read_name(input, at, &java);
    if (!java.quoted)
        java = field_trimmed((struct field){at, (uint32_t)strcspn(at, "%\t\r\n")});
    declaration->date_pattern = date_pattern_from_java(field_text(java, &text), &code);
    if (code)
        declaration->unknown_code = duplicate_text(code, strspn(code, (char[]){*code, 0}));
    buffer_free(&text);
}

/* Adds the categories on the rest of a line, and returns whether the list goes on. Blanks may part
 * them or lie within them, so both readings are added. */
static bool read_categories(struct labels *categories, const char *at)
{
    struct buffer text = {0};
    for (at += strspn(at, " \t,"); !strchr("}%\r\n", *at); at += strspn(at, " \t,")) {
        const char *closed = *at == '\'' || *at == '"' ? fields_after_escaped(at) : NULL;
        struct field field = {.text = at, .quoted = closed, .escaped = closed};
        field.length = (uint32_t)(closed ? (size_t)(closed - at) : strcspn(at, ",}\r\n"));
        labels_add(categories, field_text(field_trimmed(field), &text), false);
        field.length = closed ? field.length : (uint32_t)strcspn(at, " \t,}\r\n");
        labels_add(categories, field_text(field, &text), false);
        at += field.length;
    }
    buffer_free(&text);
    return *at != '}';
}

/* Returns what follows the "{" of a list of categories, or NULL. */
static const char *add_attribute(struct arff_header *header, const struct input *input,
                                 const char *at)
{
    struct field name;
    struct buffer text = {0};
    at = read_name(input, at, &name);
    struct declaration declaration = {read_type(input, at)};
    if (declaration.type == DECLARED_DATE)
        read_date_pattern(&declaration, input, after_word(at, "date"));
    if (header->names.count == MAX_COLUMNS)
        refuse(input, "the table is wider than the limit of 1,000,000 columns");
    header->declarations = grow(header->declarations, header->names.count, sizeof declaration);
    header->declarations[header->names.count] = declaration;
    names_add(&header->names, field_text(name, &text));
    buffer_free(&text);
    return declaration.type == DECLARED_CATEGORY ? at + 1 : NULL;
}

struct arff_header arff_read_header(struct input *input)
{
    struct arff_header header = {0};
    bool at_data = false, in_list = false;
    while (!at_data) {
        if (!input_need(input, 1))
            refuse(input, "the ARFF file ends before its line @data");
        const char *line = line_unmarked(input->at), *end = line_end(line),
                   *text = skip_blanks(line);
        const char *attribute = after_word(text, "@attribute");
        const char *list =
            in_list ? text : NULL; /* of categories, which may go on over several lines */
        size_t length = (size_t)(end - line);
        input_refuse_binary(input, line, length);
        at_data = after_word(text, "@data");
        if (attribute)
            list = add_attribute(&header, input, attribute);
        else if (at_data && !header.names.count)
            refuse(input, "there is no @attribute above @data");
        else if (!at_data && !in_list && text != end && *text != '%' &&
                 !after_word(text, "@relation"))
            refuse(input, "an ARFF header holds only @relation, @attribute, @data and % comments");
        in_list =
            list && read_categories(&header.declarations[header.names.count - 1].categories, list);
        buffer_add(&header.text, line, (size_t)(line_after(end) - line));
        input_consume(input, line_after(end));
    }
    return header;
}

bool arff_allows(const struct declaration *declaration, struct field field)
{
    struct buffer text = {0};
    bool allowed =
        declaration->type != DECLARED_CATEGORY ||
        labels_find(&declaration->categories, field_text(field, &text), false) != NOT_FOUND;
    buffer_free(&text);
    return allowed;
}

void arff_free_declaration(struct declaration *declaration)
{
    free(declaration->date_pattern);
    free(declaration->unknown_code);
    labels_free(&declaration->categories);
}
