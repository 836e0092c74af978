#include "data/text_column.h"

#include "base/memory.h"
#include "base/sort.h"
#include "text/tokens.h"

#include <ctype.h>
#include <stdlib.h>

enum { MIN_SENTENCES = 100, MIN_LISTS = 20, MIN_SHARERS = 3 };

/* The parts of a column's labels: the items of a list, or the words of a message. */
struct parts {
    struct dict sharers; /* from a part to the number of labels that have it */
    size_t labels;
    bool is_list;   /* of the present label */
    size_t found;   /* its parts */
    bool is_shared; /* one of them is in some labels, but not in nearly all */
};

static bool is_part(const struct parts *parts, const char *token, size_t length)
{
    bool digits = false;
    for (size_t i = 0; i < length; i++) {
        if (token[i] == ' ' || ispunct((unsigned char)token[i]))
            return false;
        digits |= isdigit((unsigned char)token[i]) != 0;
    }
    return parts->is_list || (!digits && length > 1);
}

static void count_part(void *context, const char *token, size_t length)
{
    struct parts *parts = context;
    if (!is_part(parts, token, length))
        return;
    size_t id = dict_intern(&parts->sharers, token, length, 0);
    parts->sharers.entries[id].value++;
    parts->found++;
}

static void look_up_part(void *context, const char *token, size_t length)
{
    struct parts *parts = context;
    size_t id =
        is_part(parts, token, length) ? dict_find(&parts->sharers, token, length) : NOT_FOUND;
    size_t sharers = id < parts->sharers.count ? (size_t)parts->sharers.entries[id].value : 0;
    parts->is_shared |= sharers >= MIN_SHARERS && !is_nearly_all(sharers, parts->labels);
}

static void visit_parts(struct parts *parts, const char *label,
                        void visit(void *, const char *, size_t))
{
    parts->is_list = strpbrk(label, "|;,");
    parts->found = parts->is_shared = 0;
    tokens_find(label, visit, parts);
}

/* Whether most labels share a part with others. Labels that repeat make good categories, so they
 * must also be lists, made of fewer parts than there are labels. */
static bool parts_repeat(const struct labelled_column *labelled, bool labels_repeat)
{
    struct parts parts = {.labels = labelled->count};
    bool has_lists = false;
    size_t shortest = SIZE_MAX, longest = 0, sharing = 0;
    for (size_t id = 0; id < labelled->count; id++) {
        visit_parts(&parts, labelled_text(labelled, id), count_part);
        has_lists |= parts.is_list;
        shortest = MIN(shortest, parts.found);
        longest = MAX(longest, parts.found);
    }
    bool possible = !labels_repeat || ((has_lists || longest > shortest + 1) &&
                                       parts.sharers.count < labelled->count);
    for (size_t id = 0; id < labelled->count && possible; id++) {
        visit_parts(&parts, labelled_text(labelled, id), look_up_part);
        sharing += parts.is_shared;
    }
    dict_free(&parts.sharers);
    return 2 * sharing > labelled->count;
}

static bool has_several_parts(const char *label)
{
    while (isalnum((unsigned char)*label))
        label++;
    return *label;
}

/* Names have two words and hardly repeat; sentences have more, and may. */
bool text_column_recognise(const struct labelled_column *labelled)
{
    const struct labels *labels = labelled->column->labels;
    size_t distinct = labels_count(labels);
    size_t compound = 0;
    double words = 0;
    for (size_t id = 0; id < distinct; id++) {
        words += tokens_count_words(labels_text(labels, id)) / (double)distinct;
        compound += has_several_parts(labels_text(labels, id));
    }
    bool has_parts = 4 * compound > distinct;
    if (labels_hardly_repeat(distinct, labelled->present))
        return words >= 1.9 || (has_parts && parts_repeat(labelled, false));
    return (words >= 5 && distinct > MIN_SENTENCES) ||
           (distinct >= MIN_LISTS && has_parts && parts_repeat(labelled, true));
}

static void add_hash(void *context, const char *token, size_t length)
{
    bags_add(context, tokens_hash(token, length), 1);
}

/* Replaces each hash in the bags by the id of a label. Both rise together, so the bags stay sorted,
 * and the order of a model's tokens says nothing about its rows. */
static void number_hashes(struct bags *bags, struct labels *labels)
{
    uint64_t *hashes = allocate(bags->filled, sizeof *hashes);
    for (size_t i = 0; i < bags->filled; i++)
        hashes[i] = bags->entries[i].id;
    uint32_t *order = sort_order(hashes, bags->filled);
    for (size_t i = 0; i < bags->filled; i++) {
        if (i == 0 || hashes[i] != hashes[i - 1])
            labels_add_hash(labels, (uint32_t)hashes[i]);
        bags->entries[order[i]].id = (uint32_t)labels_count(labels) - 1;
    }
    bags->ids = labels_count(labels);
    free(order);
    free(hashes);
}

/* Each label becomes the bag of its own number, so the values stay as they are. */
void text_column_convert(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    column->bags = allocate(1, sizeof *column->bags);
    for (size_t id = 0; id < labelled->count; id++) {
        tokens_find(labelled_text(labelled, id), add_hash, column->bags);
        bags_end(column->bags);
    }
    labels_free(column->labels);
    number_hashes(column->bags, column->labels);
    column->spelling.hashed = true;
}

static void add_known_token(void *context, const char *token, size_t length)
{
    const struct column *column = context;
    const struct labels *known = column->labels;
    size_t by_hash =
        column->spelling.hashed ? labels_find_hash(known, tokens_hash(token, length)) : NOT_FOUND;
    size_t by_text = column->spelling.unhashed ? dict_find(&known->dict, token, length) : NOT_FOUND;
    if (by_hash != NOT_FOUND)
        bags_add(column->bags, (uint32_t)by_hash, 1);
    if (by_text != NOT_FOUND)
        bags_add(column->bags, (uint32_t)by_text, 1);
}

double text_column_parse(const struct column *column, const char *text)
{
    tokens_find(text, add_known_token, (void *)column);
    return bags_end(column->bags);
}
