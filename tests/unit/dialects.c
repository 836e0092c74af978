/* One random table, written in many dialects. Each reads back the same, or draws a warning or an
 * error: none differs in silence. Prints how many there were, and how many read back with
 * no word. */
#include "check.h"
#include "table/table.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TABLES = 150, DIALECTS = 12, MAX_WIDTH = 5, MAX_ROWS = 260, EXIT_DIFFERS = 9 };
enum column_kind { COUNTS, FRACTIONS, LARGE, WORDS, PHRASES, CODES, COLUMN_KINDS };

/* A number is in hundredths; any other cell picks a word. -1 is missing. */
struct sheet {
    size_t width, rows;
    enum column_kind kinds[MAX_WIDTH];
    long cells[MAX_ROWS][MAX_WIDTH];
};

struct style {
    char separator, decimal_mark;
    bool thousands;
    enum { QUOTE_NEEDED, QUOTE_TEXT, QUOTE_ALL, QUOTINGS } quoting;
    enum { NO_NAMES, PLAIN_NAMES, COMMENTED_NAMES, NUMBERED_NAMES, NAMINGS } naming;
    enum { NO_ROW_NAMES, EMPTY_CORNER, NO_CORNER, ROW_NAMINGS } row_naming;
    const char *missing, *line_end;
};

static const char *const names[] = {"age", "kind", "net price", "x2", "Remark"};
static const char *const words[] = {"red", "green", "blue", "it's", "5\"", "black"};
static const char *const phrases[] = {"dry", "not dry", "North East", "so, so", "a;b", "a|b"};

static struct sheet random_sheet(struct random *random)
{
    static const size_t limits[] = {10, 10000, 900000000, COUNT(words), COUNT(phrases), 100000};
    struct sheet sheet = {.width = 1 + random_below(random, MAX_WIDTH)};
    sheet.rows = 2 + random_below(random, random_below(random, 3) ? 30 : MAX_ROWS - 2);
    for (size_t i = 0; i < sheet.width; i++) {
        enum column_kind kind = sheet.kinds[i] =
            (enum column_kind)random_below(random, COLUMN_KINDS);
        size_t limit = kind == PHRASES ? 2 + random_below(random, limits[kind] - 1) : limits[kind];
        for (size_t row = 0; row < sheet.rows; row++) {
            long cell = (long)random_below(random, limit) * (kind == COUNTS ? 100 : 1);
            /* A row or a column with nothing in it is none. */
            bool missing = row != 1 && i != row % sheet.width && !random_below(random, 12);
            sheet.cells[row][i] = missing ? -1 : cell;
        }
    }
    return sheet;
}

static struct style random_style(struct random *random, const struct sheet *sheet)
{
    static const char *const missing[] = {"NA", "?", "null", "\\N", "<NA>", ""};
    struct style style = {.separator = "\t;, |"[random_below(random, 5)]};
    style.decimal_mark = random_below(random, 3) ? '.' : ',';
    style.thousands = !random_below(random, 3);
    style.quoting = random_below(random, QUOTINGS);
    style.naming = random_below(random, NAMINGS);
    style.missing = missing[random_below(random, COUNT(missing) - (style.separator == ' '))];
    style.line_end = random_below(random, 4) ? "\n" : "\r\n";
    /* pandas numbers the columns of an array, which holds fractions only. */
    for (size_t i = 0; i < sheet->width && style.naming == NUMBERED_NAMES; i++)
        style.naming = sheet->kinds[i] == FRACTIONS ? NUMBERED_NAMES : PLAIN_NAMES;
    if (style.naming == PLAIN_NAMES)
        style.row_naming = random_below(random, ROW_NAMINGS);
    return style;
}

static void spell_number(char *text, long hundredths, bool whole, const struct style *style)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%ld", hundredths / 100);
    for (int i = 0; i < length; i++) {
        if (style->thousands && i && (length - i) % 3 == 0)
            *text++ = style->decimal_mark == '.' ? ',' : '.';
        *text++ = digits[i];
    }
    *text = '\0';
    if (!whole)
        snprintf(text, 8, "%c%02d", style->decimal_mark, (int)(hundredths % 100));
}

/* Until the next call. */
static const char *cell_text(enum column_kind kind, long cell, const struct style *style)
{
    static char text[40];
    if (kind == WORDS || kind == PHRASES)
        return (kind == WORDS ? words : phrases)[cell];
    if (kind == CODES)
        snprintf(text, sizeof text, "q%ld", cell);
    else
        spell_number(text, cell, kind == COUNTS, style);
    return text;
}

static void write_field(FILE *file, const char *text, bool is_text, const struct style *style)
{
    bool quoted = style->quoting == QUOTE_ALL || (is_text && style->quoting == QUOTE_TEXT) ||
                  strchr(text, style->separator) || strchr(text, '"') ||
                  (!*text && style->separator == ' ');
    fputs(quoted ? "\"" : "", file);
    for (; *text; text++)
        fprintf(file, *text == '"' ? "%c\"" : "%c", *text);
    fputs(quoted ? "\"" : "", file);
}

static void end_field(FILE *file, bool last, const struct style *style)
{
    fputs(last ? style->line_end : (char[]){style->separator, 0}, file);
}

static void write_header(FILE *file, const struct sheet *sheet, const struct style *style)
{
    if (style->row_naming == EMPTY_CORNER) {
        write_field(file, "", true, style);
        end_field(file, false, style);
    }
    fputs(style->naming == COMMENTED_NAMES ? "#" : "", file);
    for (size_t i = 0; i < sheet->width; i++) {
        write_field(file, style->naming == NUMBERED_NAMES ? (char[]){(char)('0' + i), 0} : names[i],
                    true, style);
        end_field(file, i + 1 == sheet->width, style);
    }
}

static void write_sheet(FILE *file, const struct sheet *sheet, const struct style *style)
{
    if (style->naming != NO_NAMES)
        write_header(file, sheet, style);
    for (size_t row = 0; row < sheet->rows; row++) {
        if (style->row_naming != NO_ROW_NAMES) {
            write_field(file, cell_text(COUNTS, 100 * (long)row + 100, style), true, style);
            end_field(file, false, style);
        }
        for (size_t i = 0; i < sheet->width; i++) {
            long cell = sheet->cells[row][i];
            if (cell < 0)
                fputs(style->missing, file);
            else
                write_field(file, cell_text(sheet->kinds[i], cell, style), sheet->kinds[i] >= WORDS,
                            style);
            end_field(file, i + 1 == sheet->width, style);
        }
    }
}

static struct labels labels[MAX_WIDTH];

static void bind(struct table *table, void *context)
{
    const struct sheet *sheet = context;
    for (size_t i = 0; i < MIN(sheet->width, table_width(table)); i++)
        table_use(table, i, VALUE_MIXED, &labels[i]);
}

static bool is_cell(double value, const struct sheet *sheet, size_t row, size_t column)
{
    long cell = sheet->cells[row][column];
    size_t id = isnan(value) ? value_unbox(value) : NOT_FOUND;
    if (cell < 0)
        return isnan(value) && id == NOT_FOUND;
    if (sheet->kinds[column] < WORDS)
        return value == (double)cell / 100;
    return id != NOT_FOUND &&
           !strcmp(labels_text(&labels[column], id), cell_text(sheet->kinds[column], cell, NULL));
}

/* Reads stdin to its end, where some warnings come. */
static int read_back(struct sheet *sheet)
{
    struct table table = {.bind = bind, .context = sheet, .hints.one_column = sheet->width == 1};
    size_t row = 0;
    bool same = true;
    table_open(&table);
    for (const double *values; (values = table_next(&table)); row++)
        for (size_t i = 0; i < sheet->width; i++)
            same = same && table_width(&table) == sheet->width && row < sheet->rows &&
                   is_cell(values[i], sheet, row, i);
    return same && row == sheet->rows ? 0 : EXIT_DIFFERS;
}

/* Returns whether it read back with no word. An error ends a process, so each reading has
 * its own. */
static bool check_dialect(struct sheet *sheet, const struct style *style)
{
    FILE *file = tmpfile(), *said = tmpfile();
    char start[600] = "";
    int status = 0;
    CHECK(file && said, "tmpfile");
    write_sheet(file, sheet, style);
    CHECK(fseek(file, 0, SEEK_SET) == 0, "fseek");
    pid_t child = fork();
    if (child == 0) {
        CHECK(dup2(fileno(file), STDIN_FILENO) >= 0 && dup2(fileno(said), STDERR_FILENO) >= 0,
              "dup2");
        _exit(read_back(sheet));
    }
    CHECK(waitpid(child, &status, 0) == child &&
              pread(fileno(file), start, sizeof start - 1, 0) > 0,
          "child");
    CHECK(WIFEXITED(status), "a crash on %s", start);
    bool silent = lseek(fileno(said), 0, SEEK_END) == 0;
    CHECK(!silent || WEXITSTATUS(status) == 0, "a silent misread of %s", start);
    fclose(file);
    fclose(said);
    return silent;
}

int main(void)
{
    size_t quiet = 0;
    message_quiet = true;
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        struct random random = random_start(seed, 0);
        struct sheet sheet = random_sheet(&random);
        for (size_t i = 0; i < DIALECTS; i++) {
            struct style style = random_style(&random, &sheet);
            quiet += check_dialect(&sheet, &style);
        }
    }
    printf("%d %zu\n", TABLES * DIALECTS, quiet);
}
