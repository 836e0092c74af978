/* Tells the lines that are not records from those that are. */
#include "table/fields.h"

#include "text/field.h"

#include <ctype.h>
#include <string.h>

static bool starts_with(const char *line, const char *prefix)
{
    return !strncmp(line, prefix, strlen(prefix));
}

/* A spreadsheet's missing value may start a row. */
static bool is_comment(const char *line, struct dialect dialect)
{
    if (dialect.format == FORMAT_ARFF)
        return line[strspn(line, " \t")] == '%';
    return *line == '#' && !dialect.no_comments &&
           !(starts_with(line, "#N/A") && !isalnum((unsigned char)line[4]));
}

enum line_kind lines_kind(const char *line, struct dialect dialect)
{
    char separator = dialect.separator;
    bool quotes = !is_blank(separator) && !dialect.no_quotes, separators = false;
    while (*line == ' ')
        line++;
    if (is_comment(line, dialect))
        return LINE_COMMENT;
    for (; is_blank(*line) || *line == separator || (quotes && line[0] == '"' && line[1] == '"');
         line++) {
        separators |= *line == separator && separator != WHITE_SPACE;
        line += *line == '"';
    }
    if (!is_line_end(*line))
        return LINE_RECORD;
    return separators ? LINE_SEPARATORS : LINE_BLANK;
}

const char *lines_comment_text(const char *line)
{
    return line + strspn(line, " ") + 1;
}

/* A dash or two alone may be a value. */
bool lines_is_rule(const char *line)
{
    bool drawn = false;
    for (; *line && strchr("-+|:,; \t", *line); line++)
        drawn |= starts_with(line, "---") || starts_with(line, "-  -");
    return drawn && is_line_end(*line);
}

bool lines_is_row_count(const char *line)
{
    if (*line != '(')
        return false;
    line += 1 + strspn(line + 1, "0123456789");
    return (starts_with(line, " rows)") && is_line_end(line[6])) ||
           (starts_with(line, " row)") && is_line_end(line[5]));
}

static bool opens_report(const char *line)
{
    line += *line == '#';
    return *line == 't' && (starts_with(line, MATRIX_CORNER) ||
                            (starts_with(line, "truth") && strchr("\t ,;", line[5]) &&
                             starts_with(line + 6, "prediction")));
}

bool lines_same_opening(const char *header, const char *line)
{
    static const char after_name[] = "\t ,;\r\n";
    if (opens_report(line) && opens_report(header))
        return true;
    size_t length = *header == '#' && *line == '#' ? strcspn(header, after_name) : 0;
    return length > 1 && !strncmp(header, line, length) && strchr(after_name, line[length]);
}
