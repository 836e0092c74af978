#include "report/card.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "report/rules.h"
#include "text/format.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* A name may hold a line break, which would end the comment. */
PRINTF_LIKE(2) static void add_line(struct buffer *card, const char *format, ...)
{
    char line[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    buffer_add_text(card, "# ");
    for (const char *at = line; *at; at++)
        buffer_add_byte(card, (char)MAX((unsigned char)*at, ' '));
    buffer_add_byte(card, '\n');
}

/* As a word of the shell. */
static void add_quoted(struct buffer *out, const char *text)
{
    bool plain = *text;
    for (const char *at = text; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("_.,:/%+=@-", *at);
    buffer_add_text(out, plain ? " " : " '");
    for (const char *at = text; *at; at++) {
        if (*at == '\'')
            buffer_add_text(out, "'\\'");
        buffer_add_byte(out, *at);
    }
    buffer_add_text(out, plain ? "" : "'");
}

/* `argument` is NULL for a flag. */
static void add_words(struct buffer *out, const char *name, const char *argument)
{
    buffer_add_text(out, " --");
    buffer_add_text(out, name);
    if (argument)
        add_quoted(out, argument);
}

static void add_option(struct buffer *out, const struct option *option)
{
    struct buffer argument = {0};
    if (option->integer && *option->integer != UNSET)
        format_exact(&argument, (double)*option->integer);
    else if (option->real && !isnan(*option->real))
        format_exact(&argument, *option->real);
    else if (option->choice && *option->choice != UNSET)
        request_add_choice(&argument, option->argument, *option->choice);
    if (argument.length || (option->flag && *option->flag))
        add_words(out, option->name, option->flag ? NULL : buffer_text(&argument));
    buffer_free(&argument);

    struct list texts =
        option->text && *option->text ? options_lines(*option->text) : (struct list){0};
    const struct list *values = option->each ? option->each : &texts;
    for (size_t i = 0; i < values->count; i++)
        add_words(out, option->name, values->at[i]);
    options_free_list(&texts);
}

static uint64_t hash_labels(uint64_t hash, const struct labels *labels)
{
    for (size_t id = 0; labels && id < labels_count(labels); id++, hash++)
        for (const char *at = labels_text(labels, id); *at; at++)
            hash = random_mix(hash + (unsigned char)*at);
    return hash;
}

enum { CHECKSUM_PARTS = 64 };

struct checksum {
    const struct dataset *dataset;
    uint64_t *factors; /* of each slot that is a plain input, an odd number; else 0 */
    const struct column **others;
    size_t other_count;
    uint64_t parts[CHECKSUM_PARTS];
};

static uint64_t hash_inputs(const struct checksum *checksum, struct grid_row row)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < checksum->dataset->inputs.width; i++) {
        double value = grid_value(row, i);
        uint64_t bits = isnan(value) ? 1 : bits_of(value + 0.0);
        sum += (bits ^ bits >> 32) * checksum->factors[i];
    }
    return sum;
}

static void hash_rows(void *context, size_t part)
{
    struct checksum *checksum = context;
    const struct dataset *dataset = checksum->dataset;
    uint64_t hash = 0;
    for (size_t row = dataset->rows * part / CHECKSUM_PARTS;
         row < dataset->rows * (part + 1) / CHECKSUM_PARTS; row++) {
        hash = random_mix(hash + bits_of(dataset_weight(dataset, row)));
        hash = random_mix(hash + hash_inputs(checksum, grid_row(&dataset->inputs, row)));
        for (size_t i = 0; i < checksum->other_count; i++)
            hash = random_mix(hash + dataset_hash(dataset, row, checksum->others[i]));
    }
    checksum->parts[part] = hash;
}

/* Of the values that training read, however the file spelled them. */
static uint64_t checksum(const struct dataset *dataset)
{
    const struct schema *schema = &dataset->schema;
    const struct column *end = schema->columns + schema->count;
    uint64_t hash = 0;
    for (const struct column *column = schema->columns; column < end; column++)
        hash = column->role == ROLE_UNUSED ? hash : hash_labels(hash, column->labels);
    struct checksum rows = {.dataset = dataset,
                            .factors = allocate(dataset->inputs.width, sizeof *rows.factors),
                            .others = allocate(schema->count, sizeof *rows.others)};
    for (const struct column *column = schema->columns; column < end; column++) {
        if (column->role == ROLE_INPUT && !column->bags)
            rows.factors[column->slot] = random_mix(column->position + 1) | 1;
        else if (column->role == ROLE_INPUT || column->role == ROLE_TARGET)
            rows.others[rows.other_count++] = column;
    }
    pool_run(hash_rows, &rows, CHECKSUM_PARTS);
    for (size_t part = 0; part < CHECKSUM_PARTS; part++)
        hash = random_mix(hash + rows.parts[part]);
    free(rows.factors);
    free(rows.others);
    return hash;
}

static void add_period(struct buffer *card, struct subset rows, const struct column *column)
{
    double first = INFINITY, last = -INFINITY;
    char from[DATE_TEXT_SIZE], to[DATE_TEXT_SIZE];
    for (size_t i = 0; i < rows.count; i++) {
        first = fmin(first, dataset_value(rows.dataset, rows.rows[i], column));
        last = fmax(last, dataset_value(rows.dataset, rows.rows[i], column));
    }
    if (first <= last)
        add_line(card, "period of %s: %s to %s", column_title(column),
                 date_format(floor(first), from), date_format(floor(last), to));
}

static void add_rules(struct buffer *card, const struct model *model)
{
    const struct vocabulary *classes = &model->outputs->classes;
    char subject[128] = "prediction";
    if (classes->count && model->schema.target_count > 1)
        snprintf(subject, sizeof subject, "probability of each target's second class");
    else if (classes->count)
        snprintf(subject, sizeof subject, "probability of \"%.80s\"",
                 labels_text(classes->labels, classes->ids[1]));
    for (size_t i = 0; i < model->schema.count; i++)
        if (rules_of_column(model, i))
            add_line(card, "rule: the %s never %s as %s rises", subject,
                     rules_of_column(model, i) > 0 ? "falls" : "rises",
                     column_title(&model->schema.columns[i]));
}

void card_write(struct plan *plan, const struct option_group *groups)
{
    static const char *const kinds_of_target[TYPE_COUNT] = {
        [TYPE_NUMBER] = "a number", [TYPE_CATEGORY] = "classes", [TYPE_TAGS] = "sets of tags"};
    const struct schema *schema = &plan->model.schema;
    struct buffer *card = &plan->model.origin.comments, options = {0};
    for (; groups->options; groups++)
        for (const struct option *option = groups->options; option->name; option++)
            add_option(&options, option);
    add_line(card, "%s by nn-train %s", plan->request->continues ? "trained further" : "trained",
             NN_VERSION);
    for (size_t t = 0; t < schema->target_count; t++)
        add_line(card, "target: %s, as %s", column_title(schema_target(schema, t)),
                 kinds_of_target[schema_target(schema, t)->type]);
    if (plan->request->rules)
        add_rules(card, &plan->model);
    add_line(card, "options:%s%s", buffer_text(&options),
             plan->request->validated ? " --validate" : "");
    add_line(card, "table: %zu rows, with the checksum %016" PRIx64, plan->table->rows,
             checksum(plan->table));
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++)
        if (column->role == ROLE_INPUT && column->type == TYPE_DATE)
            add_period(card, plan->holdout.rows, column);
    for (size_t i = 0; i < plan->scores.count; i++)
        add_line(card, "score %s", plan->scores.at[i]);
    if (!plan->scores.count)
        add_line(card, "score: none, as no rows were held out");
    buffer_free(&options);
}
