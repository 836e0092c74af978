/* Prints rows as the table reader hands them out, for the tests of its hints and formats. A label
 * is in angle brackets, with its value if it has one. */
#include "check.h"
#include "table/libsvm.h"
#include "table/table.h"

#include <stdio.h>

enum { MAX_WIDTH = 8 };

static struct labels labels[MAX_WIDTH];
static bool target, names;
static const char *mark = "", *beside;

static void bind(struct table *table, void *context)
{
    static const char *const types[] = {"", ":number", ":category", ":text", ":date"};
    size_t width = table_layout(table)->format == FORMAT_LIBSVM ? 1 : table_width(table);
    CHECK(width <= MAX_WIDTH, "too wide");
    for (size_t i = 0; i < width && !context; i++) {
        size_t place = table_use(table, i, target ? VALUE_TARGET : VALUE_MIXED, &labels[i]);
        table_value_reader(table, place)->decimal_mark = *mark;
        if (names)
            printf("<%s>%s\n", table_name(table, i), types[table_declaration(table, i).type]);
    }
}

static void print_value(double value, const struct labels *set)
{
    size_t id = isnan(value) ? value_unbox(value) : NOT_FOUND;
    if (id == NOT_FOUND)
        printf("%.15g ", value);
    else if (isnan(labels_value(set, id)) || !target)
        printf("<%s> ", labels_text(set, id));
    else
        printf("<%s>%.15g ", labels_text(set, id), labels_value(set, id));
}

static void print_rows(struct table *table)
{
    struct bags pairs = {0};
    for (const double *row; (row = table_next(table)); putchar('\n')) {
        struct bag bag = {0};
        if (table_layout(table)->format == FORMAT_LIBSVM)
            bag = bags_get(&pairs, libsvm_read(table, &pairs));
        for (size_t i = 0; i < table_places(table) && !table_problem(table); i++)
            print_value(row[i], &labels[i]);
        for (; bag.at != bag.end; bag.at++)
            printf("%u:%g ", (unsigned)bag.at->id, bag.at->value);
        fputs(table_problem(table) ? "problem" : "", stdout);
    }
    free(pairs.entries);
    free(pairs.ends);
}

int main(int argc, char **argv)
{
    struct table table = {.bind = bind, .hints.other_formats = true};
    const struct option options[] = {
        {"target", 0, NULL, "read each column as a target", .flag = &target},
        {"names", 0, NULL, "print the names and declared types first", .flag = &names},
        {"mark", 0, "CHAR", "preset the decimal mark", .text = &mark},
        {"beside", 0, "FILE", "pair the table with this one", .text = &beside},
        {"one-column", 0, NULL, "the hint", .flag = &table.hints.one_column},
        {"libsvm", 0, NULL, "the hint", .flag = &table.hints.libsvm},
        {"row-for-row", 0, NULL, "the hint", .flag = &table.hints.row_for_row},
        {"line-buffered", 0, NULL, "read line by line", .flag = &table.line_buffered},
        {"tolerant", 0, NULL, "go on after a bad row", .flag = &table.tolerant},
        {0},
    };
    const struct command command = {.name = "rows",
                                    .groups = {{"Options", options}, table_options(&table.config)}};
    table.files = options_parse(&command, argc, argv);
    table_open(&table);
    if (beside) {
        struct table other = {.files = {(char **)&beside, 1}, .bind = bind, .context = &other};
        table_open(&other);
        table_pair(&table, &other);
        table_close(&other);
    }
    print_rows(&table);
    table_close(&table);
}
