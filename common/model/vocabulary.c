#include "model/vocabulary.h"

#include "base/memory.h"
#include "model/emit.h"

#include <math.h>
#include <stdlib.h>

size_t *vocabulary_count(struct vocabulary *vocabulary, struct subset rows,
                         const struct column *column)
{
    const struct dataset *dataset = rows.dataset;
    size_t *counts = allocate(labels_count(column->labels), sizeof *counts);
    bool *occurs = allocate(labels_count(column->labels), sizeof *occurs);
    for (size_t i = 0; i < rows.count; i++) {
        double id = column->role == ROLE_TARGET
                        ? dataset->targets[rows.rows[i]]
                        : grid_value(grid_row(&dataset->inputs, rows.rows[i]), column->slot);
        if (!isnan(id)) {
            counts[(size_t)id]++;
            occurs[(size_t)id] = true;
        }
    }
    *vocabulary = (struct vocabulary){.labels = column->labels};
    vocabulary->ids = labels_sorted(column->labels, occurs, &vocabulary->count);
    free(occurs);
    return counts;
}

void vocabulary_index(struct vocabulary *vocabulary)
{
    vocabulary->indexed = labels_count(vocabulary->labels);
    vocabulary->places = allocate(vocabulary->indexed, sizeof *vocabulary->places);
    for (size_t id = 0; id < vocabulary->indexed; id++)
        vocabulary->places[id] = NOT_FOUND;
    for (size_t i = 0; i < vocabulary->count + vocabulary->rare; i++)
        vocabulary->places[vocabulary->ids[i]] = MIN(i, vocabulary->count);
}

/* Returns how many it added after the first `listed`. */
static size_t read_labels(struct vocabulary *vocabulary, struct lexer *lexer, size_t listed)
{
    size_t count = listed;
    for (; lexer_has_word(lexer); count++) {
        if (labels_add(vocabulary->labels, lexer_text(lexer), false) != count)
            lexer_die(lexer, "a label is listed twice");
        vocabulary->ids = grow(vocabulary->ids, count, sizeof *vocabulary->ids);
        vocabulary->ids[count] = count;
    }
    lexer_next_line(lexer);
    return count - listed;
}

void vocabulary_read(struct vocabulary *vocabulary, struct lexer *lexer, bool may_have_rare)
{
    vocabulary->count = read_labels(vocabulary, lexer, 0);
    if (may_have_rare && lexer_take(lexer, "rare"))
        vocabulary->rare = read_labels(vocabulary, lexer, vocabulary->count);
    vocabulary_index(vocabulary);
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

void vocabulary_free(struct vocabulary *vocabulary)
{
    free(vocabulary->ids);
    free(vocabulary->places);
}
