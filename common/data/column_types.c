#include "data/column_types.h"

#include "base/memory.h"
#include "text/tokens.h"

enum { MIN_SENTENCES = 100 };

/* Names have two words and hardly repeat; sentences have more, and may. */
static bool text_recognise(const struct labelled_column *labelled)
{
    const struct labels *labels = labelled->column->labels;
    size_t distinct = labels_count(labels);
    double words = 0;
    for (size_t id = 0; id < distinct; id++)
        words += tokens_count_words(labels_text(labels, id)) / (double)distinct;
    if (labels_hardly_repeat(distinct, labelled->present))
        return words >= 1.9;
    return words >= 5 && distinct > MIN_SENTENCES;
}

static void add_token(void *context, const char *token, size_t length)
{
    const struct column *column = context;
    bags_add(column->bags, (uint32_t)dict_intern(&column->labels->dict, token, length, NAN), 1);
}

static void add_known_token(void *context, const char *token, size_t length)
{
    const struct column *column = context;
    size_t id = dict_find(&column->labels->dict, token, length);
    if (id != NOT_FOUND)
        bags_add(column->bags, (uint32_t)id, 1);
}

/* Each label becomes the bag of its own number, so the values stay as they are. */
static void text_convert(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    struct labels texts = *column->labels;
    *column->labels = (struct labels){0};
    column->bags = allocate(1, sizeof *column->bags);
    for (size_t id = 0; id < labels_count(&texts); id++) {
        tokens_find(labels_text(&texts, id), add_token, column);
        bags_end(column->bags);
    }
    labels_free(&texts);
}

static double text_parse(struct binder *binder, struct bound_column *bound)
{
    const char *text = binder_text(binder, bound);
    if (!text)
        return NAN;
    tokens_find(text, add_known_token, (void *)bound->column);
    return bags_end(bound->column->bags);
}

static double pairs_parse(struct binder *binder, struct bound_column *bound)
{
    return libsvm_read(binder->table, bound->column->bags);
}

const struct column_type_ops column_types[TYPE_COUNT] = {
    [TYPE_NUMBER] = {.name = "number"},
    [TYPE_CATEGORY] = {.name = "category"},
    [TYPE_DATE] = {.name = "date",
                   .recognise = date_column_recognise,
                   .convert = date_column_convert,
                   .parse = date_column_parse,
                   .start = date_column_start},
    [TYPE_TEXT] = {.name = "text",
                   .recognise = text_recognise,
                   .convert = text_convert,
                   .parse = text_parse},
    [TYPE_PAIRS] = {.name = "number", .parse = pairs_parse},
};
