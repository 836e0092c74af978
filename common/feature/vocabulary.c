#include "feature/vocabulary.h"

#include "base/memory.h"
#include "store/emit.h"

#include <math.h>
#include <stdlib.h>

struct vocabulary vocabulary_of(struct labels *labels, const uint32_t *counts, size_t count,
                                size_t min)
{
    struct vocabulary vocabulary = {.labels = labels};
    for (size_t id = 0; id < count; id++) {
        if (counts[id] >= min) {
            vocabulary.ids = grow(vocabulary.ids, vocabulary.count, sizeof *vocabulary.ids);
            vocabulary.ids[vocabulary.count++] = id;
        }
    }
    if (labels && vocabulary.count <= MAX_CLASSES)
        labels_sort(labels, vocabulary.ids, vocabulary.count);
    vocabulary_index(&vocabulary);
    return vocabulary;
}

void vocabulary_index(struct vocabulary *vocabulary)
{
    size_t count = vocabulary->count + vocabulary->rare;
    for (size_t i = 0; i < count; i++)
        vocabulary->indexed = MAX(vocabulary->indexed, vocabulary->ids[i] + 1);
    vocabulary->places = allocate(vocabulary->indexed, sizeof *vocabulary->places);
    for (size_t i = 0; i < count; i++)
        vocabulary->places[vocabulary->ids[i]] = (uint32_t)MIN(i, vocabulary->count) + 1;
}

static void end_reading(struct vocabulary *vocabulary, const struct lexer *lexer)
{
    size_t distinct = 0;
    vocabulary_index(vocabulary);
    for (size_t id = 0; id < vocabulary->indexed; id++)
        distinct += vocabulary->places[id] != 0;
    if (distinct != vocabulary->count + vocabulary->rare)
        lexer_die(lexer, "a label above this line is listed twice");
}

/* Returns how many it added after the first `listed`. */
static size_t read_labels(struct vocabulary *vocabulary, struct lexer *lexer, size_t listed)
{
    size_t count = listed;
    for (; lexer_has_word(lexer); count++) {
        vocabulary->ids = grow(vocabulary->ids, count, sizeof *vocabulary->ids);
        vocabulary->ids[count] = labels_add(vocabulary->labels, lexer_text(lexer), false);
    }
    lexer_next_line(lexer);
    return count - listed;
}

void vocabulary_read(struct vocabulary *vocabulary, struct column *column, struct lexer *lexer)
{
    vocabulary->labels = column->labels;
    vocabulary->count = read_labels(vocabulary, lexer, 0);
    if (column->role == ROLE_INPUT && lexer_take(lexer, "rare"))
        vocabulary->rare = read_labels(vocabulary, lexer, vocabulary->count);
    end_reading(vocabulary, lexer);
}

void vocabulary_write(const struct vocabulary *vocabulary, struct buffer *out)
{
    for (size_t i = 0; i < vocabulary->count + vocabulary->rare; i++) {
        if (i == vocabulary->count) {
            emit_end_line(out);
            emit_word(out, "rare");
        }
        emit_label(out, labels_text(vocabulary->labels, vocabulary->ids[i]));
    }
    emit_end_line(out);
}

/* A token is its bytes, even if they spell a number. */
static size_t read_id(const struct column *column, bool hashed, struct lexer *lexer)
{
    if (column->type == TYPE_PAIRS)
        return lexer_count(lexer, LIBSVM_MAX_INDEX);
    if (hashed)
        return labels_add_hash(column->labels, (uint32_t)lexer_count(lexer, UINT32_MAX));
    const char *text = lexer_text(lexer);
    if (column->type == TYPE_CATEGORY)
        return labels_add(column->labels, text, false);
    return dict_intern(&column->labels->dict, text, strlen(text), NAN);
}

void vocabulary_read_sparse(struct vocabulary *vocabulary, struct column *column,
                            struct lexer *lexer)
{
    vocabulary->labels = column->labels;
    vocabulary->hashed = column->type == TYPE_TEXT && lexer_take(lexer, "hashed");
    column->spelling.hashed |= vocabulary->hashed;
    column->spelling.unhashed |= !vocabulary->hashed;
    for (size_t count = lexer_count(lexer, INT32_MAX), i = 0; i < count; i = ++vocabulary->count) {
        lexer_next_line(lexer);
        vocabulary->ids = grow(vocabulary->ids, i, sizeof *vocabulary->ids);
        vocabulary->scales = grow(vocabulary->scales, i, sizeof *vocabulary->scales);
        vocabulary->scales[i] = lexer_float(lexer);
        vocabulary->ids[i] = read_id(column, vocabulary->hashed, lexer);
    }
    lexer_next_line(lexer);
    end_reading(vocabulary, lexer);
}

void vocabulary_write_sparse(const struct vocabulary *vocabulary, struct buffer *out)
{
    if (vocabulary->hashed)
        emit_word(out, "hashed");
    emit_count(out, vocabulary->count);
    emit_end_line(out);
    for (size_t i = 0; i < vocabulary->count; i++) {
        emit_float(out, vocabulary->scales[i]);
        if (vocabulary->hashed)
            emit_count(out, (size_t)labels_value(vocabulary->labels, vocabulary->ids[i]));
        else if (vocabulary->labels)
            emit_label(out, labels_text(vocabulary->labels, vocabulary->ids[i]));
        else
            emit_count(out, vocabulary->ids[i]);
        emit_end_line(out);
    }
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    free(vocabulary->ids);
    free(vocabulary->places);
    free(vocabulary->scales);
}
