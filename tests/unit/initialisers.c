/* Usage: initialisers MODEL TABLE
 * Prints each row as a C initialiser for the struct that nn-export makes of the model. Numbers and
 * dates are as the table reader converts them. Labels and texts are as they are written. */
#include "data/binder.h"
#include "model/model_read.h"

#include <stdio.h>

static struct binder binder;

static void bind(struct table *table, void *context)
{
    (void)table;
    (void)context;
    binder_bind(&binder);
}

static void print_text(struct field field)
{
    struct buffer text = {0};
    printf(field.length ? "\"" : "NULL");
    for (const char *c = field_text(field, &text); *c; c++)
        printf("\\%03o", (unsigned char)*c);
    printf(field.length ? "\", " : ", ");
    buffer_free(&text);
}

/* They go in falling order, since the header must take any. */
static void print_pairs(struct bag bag)
{
    printf("(const struct model_pair[]){");
    for (const struct bag_entry *entry = bag.end; entry > bag.at; entry--)
        printf("{%u, %.9g}, ", (unsigned)entry[-1].id, entry[-1].value);
    printf("{0, 0}}, %td", bag.end - bag.at);
}

static void print_field(const struct bound_column *bound, double value)
{
    const struct column *column = bound->column;
    if (column->type == TYPE_PAIRS)
        print_pairs(bags_get(column->bags, value));
    else if (column->labels)
        print_text(table_field_or_none(binder.table, bound->at));
    else if (isnan(value))
        printf("NAN, ");
    else
        printf("%a, ", column->spelling.zones == ZONES_LOCAL ? date_instant(value) : value);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    struct model model = model_read(argv[1]);
    struct table table = {.files = {argv + 2, 1}, .bind = bind, .tolerant = true};
    binder = binder_new(&model.schema, &table, DATE_ORDER_UNKNOWN);
    table.hints.row_for_row = true;
    message_quiet = true;
    table_open(&table);
    for (const double *row; (row = table_next(&table));) {
        const double *values = binder_inputs(&binder, row);
        printf("{");
        for (size_t i = 0; i < binder.input_count; i++)
            print_field(&binder.inputs[i], values[binder.inputs[i].column->slot]);
        printf("},\n");
    }
    table_close(&table);
}
