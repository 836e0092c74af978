#include "eval/legend.h"

#include "base/memory.h"
#include "eval/matrix.h"
#include "text/number.h"

#include <stdlib.h>
#include <strings.h>

static const char phrase[] = "classified as", blanks[] = " \t,;";

struct reading {
    struct predictions *predictions;
    size_t group;
    struct list lines;
    size_t at; /* the present line */
};

struct legend_matrix {
    struct labels keys; /* of the columns, in order */
    size_t *classes;    /* the label of each; NOT_FOUND until its row is read */
    double *counts;     /* [truth][prediction] */
};

static _Noreturn void refuse(const struct reading *reading, const char *problem)
{
    die("%s:%zu: --matrix: %s", reading->predictions->table.input.name,
        MIN(reading->at + 1, reading->lines.count), problem);
}

static struct list read_lines(struct input *input)
{
    struct list lines = {0};
    for (size_t size = 1; input_need(input, size);)
        size = 2 * (size_t)(input->end - input->at);
    input_refuse_binary(input, input->at, (size_t)(input->end - input->at));
    for (const char *line = input->at; line < input->end; line = line_after(line_end(line))) {
        const char *text = line_unmarked(line);
        options_add_to_list(&lines, duplicate_text(text, (size_t)(line_end(line) - text)));
    }
    return lines;
}

static char *find_phrase(char *line)
{
    for (; *line; line++)
        if (!strncasecmp(line, phrase, strlen(phrase)))
            return line;
    return NULL;
}

/* A blank line, or a rule of dashes. */
static bool is_empty(const char *line)
{
    return !line[strspn(line, " \t-+=|")];
}

static bool is_arrow(const char *word)
{
    return !word[strspn(word, "<->=:|")] || !strcmp(word, "\xe2\x86\x90") ||
           !strcmp(word, "\xe2\x86\x92");
}

static size_t next_row(const struct list *lines, size_t at)
{
    while (++at < lines->count && is_empty(lines->at[at]))
        continue;
    return at;
}

/* The phrase with an arrow, or the line above the first row of a legend. */
static bool is_header(const struct list *lines, size_t at)
{
    char *line = lines->at[at];
    size_t row = next_row(lines, at);
    if (is_empty(line) || *line == '#' || row >= lines->count)
        return false;
    if (find_phrase(line))
        return strpbrk(line, "<>\xe2") || strchr(lines->at[row], '=');
    const char *key = line + strspn(line, blanks),
               *legend = lines->at[row] + strspn(lines->at[row], blanks);
    size_t length = strcspn(key, blanks);
    return !strchr(line, '=') && !strncmp(key, legend, length) &&
           !strncmp(legend + length, " = ", 3);
}

static void read_keys(const struct reading *reading, struct labels *keys)
{
    char *line = reading->lines.at[reading->at], *found = find_phrase(line), *rest;
    if (found)
        memset(found, ' ', strlen(phrase));
    for (char *word = strtok_r(line, blanks, &rest); word; word = strtok_r(NULL, blanks, &rest)) {
        size_t count = labels_count(keys);
        if (!is_arrow(word) && labels_add(keys, word, false) != count)
            refuse(reading, "two columns have one name");
    }
    if (!labels_count(keys) || labels_count(keys) > MAX_CLASSES)
        refuse(reading, "the header must name from 1 to 10,000 columns");
}

/* Cuts the blanks from the end of the text, and returns where it starts without them. */
static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, blanks);
}

/* Cuts `width` counts from the end of the text. False if it has fewer. */
static bool cut_counts(char *text, size_t width, double *counts)
{
    for (size_t length = strlen(text); width-- > 0; text[length] = '\0') {
        while (length && strchr(blanks, text[length - 1]))
            length--;
        size_t end = length;
        while (length && !strchr(blanks, text[length - 1]))
            length--;
        if (!number_parse(text + length, end - length, false, &counts[width]) ||
            !(counts[width] >= 0) || isinf(counts[width]))
            return false;
    }
    return true;
}

/* "COUNTS | KEY = CLASS" or "KEY = CLASS COUNTS". Where there is no "=", the key is the class. */
static void read_row(const struct reading *reading, struct legend_matrix *matrix)
{
    size_t width = labels_count(&matrix->keys);
    char *line = reading->lines.at[reading->at], *bar = strchr(line, '|');
    bool counts_first = bar && line + strspn(line, " \t0123456789.") == bar;
    double *counts = allocate(width, sizeof *counts);
    if (bar && (counts_first || !bar[1 + strspn(bar + 1, " \t0123456789.")]))
        *bar = counts_first ? '\0' : ' ';
    if (!cut_counts(line, width, counts) || (counts_first && *trim(line)))
        refuse(reading, "the row does not have a count for each column");

    char *legend = counts_first ? bar + 1 : line, *equals = strchr(legend, '=');
    if (equals)
        *equals = '\0';
    size_t key = labels_find(&matrix->keys, trim(legend), false);
    if (key == NOT_FOUND || matrix->classes[key] != NOT_FOUND)
        refuse(reading,
               "each row needs the name of a column of its own, and a count for each column");
    matrix->classes[key] =
        labels_add(reading->predictions->labels, trim(equals ? equals + 1 : legend), false);
    memcpy(matrix->counts + key * width, counts, width * sizeof *counts);
    free(counts);
}

static void refuse_further_row(struct reading *reading, size_t width, double *scratch)
{
    size_t next = reading->at + 1;
    if (next == reading->lines.count || is_header(&reading->lines, next))
        return;
    char *line = duplicate_text(reading->lines.at[next], strcspn(reading->lines.at[next], "|"));
    if (cut_counts(line, width, scratch)) {
        reading->at = next;
        refuse(reading, "a square is needed, but there are more rows than columns");
    }
    free(line);
}

/* From the header on; it stops at the last row. */
static void read_matrix(struct reading *reading)
{
    struct legend_matrix matrix = {0};
    read_keys(reading, &matrix.keys);
    size_t width = labels_count(&matrix.keys);
    matrix.classes = allocate(width, sizeof *matrix.classes);
    matrix.counts = allocate(width, width * sizeof *matrix.counts);
    for (size_t i = 0; i < width; i++)
        matrix.classes[i] = NOT_FOUND;
    for (size_t i = 0; i < width; i++) {
        reading->at = next_row(&reading->lines, reading->at);
        if (reading->at == reading->lines.count)
            refuse(reading, "a square is needed, but there are fewer rows than columns");
        read_row(reading, &matrix);
    }
    for (size_t i = 0; i < width * width; i++)
        matrix_add_count(
            reading->predictions, reading->group,
            (struct cell){(uint32_t)matrix.classes[i / width], (uint32_t)matrix.classes[i % width]},
            matrix.counts[i]);
    refuse_further_row(reading, width, matrix.counts);
    labels_free(&matrix.keys);
    free(matrix.classes);
    free(matrix.counts);
}

bool legend_read(struct predictions *predictions, size_t group)
{
    struct table *table = &predictions->table;
    table_start(table);
    struct reading reading = {
        .predictions = predictions, .group = group, .lines = read_lines(&table->input)};
    size_t matrices = 0, skipped = 0;
    for (; reading.at < reading.lines.count; reading.at++) {
        if (is_empty(reading.lines.at[reading.at]))
            continue;
        if (is_header(&reading.lines, reading.at)) {
            read_matrix(&reading);
            matrices++;
        } else {
            skipped++;
        }
    }
    bool empty = !matrices && !skipped;
    options_free_list(&reading.lines);
    if (empty)
        warning("%s: no data rows", table->input.name);
    if (matrices && skipped)
        note("%s: skipped %zu line%s outside the matrix", table->input.name, skipped,
             plural((double)skipped));
    if (matrices > 1)
        warning(
            "%s holds %zu matrices, which are summed; if one is of the training rows, remove it",
            table->input.name, matrices);
    if (matrices || empty)
        table_close(table);
    return matrices || empty;
}
