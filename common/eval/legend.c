#include "eval/legend.h"

#include "base/memory.h"
#include "eval/matrix.h"
#include "text/number.h"

#include <stdlib.h>

static const char blanks[] = " \t,;", figures[] = " \t0123456789.";

struct reading {
    struct inputs *inputs;
    struct list lines;
    size_t at; /* the present line */
};

static _Noreturn void refuse(const struct reading *reading, const char *problem)
{
    die("%s:%zu: --matrix: %s", table_file_name(&reading->inputs->evaluation->table),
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

/* The first line from `at` on that is neither blank nor a rule of dashes. */
static size_t skip_empty(const struct list *lines, size_t at)
{
    while (at < lines->count && !lines->at[at][strspn(lines->at[at], " \t-+=|")])
        at++;
    return at;
}

/* What follows the bar in a row of the form "COUNTS | LEGEND"; else the whole row. */
static char *legend_of(char *row)
{
    return row[strspn(row, figures)] == '|' ? strchr(row, '|') + 1 : row;
}

/* Whether the word is the key of one of the rows under the present line. */
static bool is_key(const struct reading *reading, const char *word)
{
    const struct list *lines = &reading->lines;
    for (size_t at = reading->at; (at = skip_empty(lines, at + 1)) < lines->count;) {
        const char *key = legend_of(lines->at[at]);
        size_t length = strcspn(key += strspn(key, blanks), " =");
        if (key[length + (key[length] == ' ')] != '=')
            return false;
        if (length == strlen(word) && !strncmp(key, word, length))
            return true;
    }
    return false;
}

/* Cuts a heading down to the side that its arrow points to. Returns NULL if it has no arrow. */
static char *follow_arrow(char *heading)
{
    static const char *const right[] = {"-> ", "=> ", "\xe2\x86\x92 "};
    static const char *const left[] = {"<--", "<- ", "\xe2\x86\x90"};
    for (size_t i = 0; i < COUNT(right); i++) {
        char *arrow = strstr(heading, right[i]);
        if (arrow)
            return arrow + strlen(right[i]);
        if ((arrow = strstr(heading, left[i]))) {
            *arrow = '\0';
            return heading;
        }
    }
    return NULL;
}

/* If the present line is a heading, adds its keys. They are the words that its arrow points to. If
 * it has no arrow, they start with the first word that a row explains. */
static void read_heading(const struct reading *reading, struct labels *keys)
{
    const char *line = reading->lines.at[reading->at];
    size_t next = skip_empty(&reading->lines, reading->at + 1);
    if (*line == '#' || next == reading->lines.count)
        return;
    char *copy = duplicate_text(line, strlen(line)), *side = follow_arrow(copy), *rest;
    const char *row = reading->lines.at[next];
    bool is_table = strpbrk(line, "\t,;") && !strpbrk(row, "=|");
    bool has_counts = strpbrk(row, "0123456789") && (strchr(row, '|') || !strpbrk(row, "(:"));
    bool started = side && !is_table && has_counts && row[strspn(row, figures)];
    char *word =
        strchr(side ? side : copy, '=') ? NULL : strtok_r(side ? side : copy, blanks, &rest);
    for (; word; word = strtok_r(NULL, blanks, &rest)) {
        size_t count = labels_count(keys);
        started = started || is_key(reading, word);
        if (started && word[strspn(word, "<->:|")] && labels_add(keys, word, false) != count)
            refuse(reading, "two columns have the same name");
    }
    if (labels_count(keys) > MAX_CLASSES)
        refuse(reading, "a full matrix is limited to 10,000 classes");
    free(copy);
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

/* Reads "COUNTS | KEY = CLASS" or "KEY = CLASS COUNTS". Without "=", the key is the class. Returns
 * the key's column. */
static size_t read_row(const struct reading *reading, const struct labels *keys, double *counts,
                       size_t *class)
{
    char *line = reading->lines.at[reading->at], *legend = legend_of(line),
         *bar = strchr(line, '|');
    if (legend != line)
        legend[-1] = '\0';
    else if (bar && !bar[1 + strspn(bar + 1, figures)])
        *bar = ' ';
    if (!cut_counts(line, labels_count(keys), counts) || (legend != line && *trim(line)))
        refuse(reading, "the row does not have one count for each column");
    char *equals = strchr(legend, '=');
    if (equals)
        *equals = '\0';
    *class = labels_add(reading->inputs->evaluation->classes.labels,
                        trim(equals ? equals + 1 : legend), false);
    return labels_find(keys, trim(legend), false);
}

/* Reads the rows under a heading, and stops at the last one. */
static void read_rows(struct reading *reading, const struct labels *keys)
{
    size_t width = labels_count(keys), *classes = allocate(width, sizeof *classes), class;
    double *counts = allocate(width + 1, width * sizeof *counts), *row = counts + width * width;
    memset(classes, 0xff, width * sizeof *classes);
    for (size_t i = 0; i < width; i++) {
        reading->at = skip_empty(&reading->lines, reading->at + 1);
        if (reading->at == reading->lines.count)
            refuse(reading, "a square is needed, but there are fewer rows than columns");
        size_t key = read_row(reading, keys, row, &class);
        if (key == NOT_FOUND || classes[key] != NOT_FOUND)
            refuse(reading, "each row needs its own name from the heading, and a count for each "
                            "column");
        classes[key] = class;
        memcpy(counts + key * width, row, width * sizeof *row);
    }
    for (size_t i = 0; i < width * width; i++)
        matrix_add_cell(reading->inputs, classes[i / width], classes[i % width], counts[i]);
    free(classes);
    free(counts);
}

/* For the line right under a matrix. */
static void refuse_further_row(const struct reading *reading, size_t width)
{
    char *line = reading->lines.at[reading->at];
    double *counts = allocate(width, sizeof *counts);
    line[strcspn(line, "|")] = '\0';
    if (cut_counts(line, width, counts))
        refuse(reading, "a square is needed, but there are more rows than columns");
    free(counts);
}

/* Weka scores the training rows before the test rows. Returns the line where the latter start. */
static size_t skip_training(const struct list *lines)
{
    bool training = false;
    for (size_t at = 0; at < lines->count; at++) {
        const char *line = lines->at[at];
        if (training && (strstr(line, "ross-validation ===") || strstr(line, "=== Error on test")))
            return at;
        training |= strstr(line, "=== Error on training") != NULL;
    }
    return 0;
}

bool legend_read(struct inputs *inputs)
{
    struct table *table = &inputs->evaluation->table;
    struct reading reading = {.inputs = inputs, .lines = read_lines(table_input(table))};
    reading.at = skip_training(&reading.lines);
    size_t matrices = 0, skipped = reading.at, below = NOT_FOUND, width = 0;
    for (; (reading.at = skip_empty(&reading.lines, reading.at)) < reading.lines.count;
         reading.at++) {
        struct labels keys = {0};
        read_heading(&reading, &keys);
        if (labels_count(&keys)) {
            read_rows(&reading, &keys);
            matrices++;
            below = reading.at + 1;
            width = labels_count(&keys);
        } else if (reading.at == below) {
            refuse_further_row(&reading, width);
        }
        skipped += !labels_count(&keys);
        labels_free(&keys);
    }
    options_free_list(&reading.lines);
    if (!matrices && !skipped)
        warning("%s: no data rows", table_file_name(table));
    if (matrices && skipped)
        note("%s: skipped %zu line%s outside the matrix", table_file_name(table), skipped,
             plural((double)skipped));
    if (matrices > 1)
        warning(
            "%s holds %zu matrices, which are summed; if one is of the training rows, remove it",
            table_file_name(table), matrices);
    return matrices || !skipped;
}
