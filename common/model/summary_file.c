#include "model/summary_file.h"

#include "base/memory.h"
#include "store/emit.h"

#include <stdint.h>

static const char *const share_names[SHARE_COUNT] = {"missing", "unseen", "zero", "nonzero"};

static void write_input(struct column_summary column, struct buffer *out)
{
    size_t tails = column.range_only ? 1 : SUMMARY_TAILS;
    emit_setting(out, "rows", column.rows);
    for (size_t i = 0; i < SHARE_COUNT; i++) {
        if (column.shares[i] > 0) {
            emit_word(out, share_names[i]);
            emit_float(out, (float)column.shares[i]);
        }
    }
    if (isnan(column.low[0]))
        return;
    if (column.range_only)
        emit_word(out, "range");
    else
        emit_setting(out, "quantiles", column.sampled);
    for (size_t i = 0; i < tails; i++)
        emit_exact(out, column.low[i]);
    for (size_t i = tails; i-- > 0;)
        emit_exact(out, column.high[i]);
}

struct column_summary summary_read_input(struct lexer *lexer)
{
    if (!lexer_take(lexer, "rows"))
        return summary_of_range(0, NAN, NAN);
    double rows = lexer_number(lexer), shares[SHARE_COUNT];
    for (size_t i = 0; i < SHARE_COUNT; i++)
        shares[i] = lexer_take(lexer, share_names[i]) ? lexer_float(lexer) : 0;
    struct column_summary column = summary_of_range(rows, NAN, NAN);
    if (lexer_take(lexer, "range")) {
        double low = lexer_number(lexer);
        column = summary_of_range(rows, low, lexer_number(lexer));
    } else if (lexer_take(lexer, "quantiles")) {
        column.range_only = false;
        column.sampled = (double)lexer_count(lexer, UINT32_MAX);
        for (size_t i = 0; i < SUMMARY_TAILS; i++)
            column.low[i] = lexer_number(lexer);
        for (size_t i = SUMMARY_TAILS; i-- > 0;)
            column.high[i] = lexer_number(lexer);
    }
    memcpy(column.shares, shares, sizeof shares);
    return column;
}

static void write_target(const struct summary *summary, const struct column *target,
                         struct buffer *out)
{
    size_t count = summary->targets[target->slot].count;
    emit_setting(out, "means", (double)count);
    for (size_t id = 0; id < count; id++) {
        if (target->labels)
            emit_label(out, labels_text(target->labels, id));
        emit_exact(out, summary_prediction(summary, target->slot, id).mean);
        emit_exact(out, summary_prediction(summary, target->slot, id).deviation);
    }
}

static void read_target(struct summary *summary, struct column *target, struct lexer *lexer)
{
    struct target_summary *sums = summary_add_target(summary, target->slot);
    bool classes = target->labels;
    for (size_t left = lexer_count(lexer, classes ? MAX_CLASSES : 1); left > 0; left--) {
        size_t id = classes ? labels_add(target->labels, lexer_text(lexer), false) : 0;
        double mean = lexer_number(lexer);
        summary_add_prediction(sums, id, (struct prediction_summary){mean, lexer_number(lexer)});
    }
}

void summary_write(const struct summary *summary, const struct column *column, struct buffer *out)
{
    if (column->role == ROLE_TARGET && !isnan(summary_prediction(summary, column->slot, 0).mean))
        write_target(summary, column, out);
    if (column->role == ROLE_INPUT && summary_column(summary, column->slot).rows > 0)
        write_input(summary_column(summary, column->slot), out);
}

void summary_read(struct summary *summary, struct column *column, struct lexer *lexer)
{
    if (column->role == ROLE_TARGET && lexer_take(lexer, "means"))
        read_target(summary, column, lexer);
    if (column->role == ROLE_INPUT)
        summary_add_column(summary, column->slot, summary_read_input(lexer));
}
