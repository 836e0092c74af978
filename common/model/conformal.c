#include "model/conformal.h"

#include "base/memory.h"
#include "base/sort.h"
#include "model/emit.h"

#include <math.h>

struct conformal conformal_from(double *scores, size_t rows)
{
    struct conformal conformal = {.rows = rows, .count = MIN(rows, CONFORMAL_MAX_SCORES)};
    conformal.scores = allocate(conformal.count, sizeof *scores);
    sort_doubles(scores, rows);
    for (size_t j = 1; j <= conformal.count; j++)
        conformal.scores[j - 1] = scores[divide_up(j * rows, conformal.count) - 1];
    return conformal;
}

/* The rank is ceil((rows + 1) level), less a little for a level such as 0.9 that is no double. */
double conformal_quantile(const struct conformal *conformal, double level)
{
    size_t rank = (size_t)MAX(ceil((double)(conformal->rows + 1) * level - 1e-9), 1);
    if (rank > conformal->rows)
        return NAN;
    return conformal->scores[(rank - 1) * conformal->count / conformal->rows];
}

struct conformal conformal_read(struct lexer *lexer)
{
    struct conformal conformal = {.rows = lexer_count(lexer, UINT32_MAX)};
    do {
        conformal.scores = grow(conformal.scores, conformal.count, sizeof *conformal.scores);
        double score = lexer_number(lexer),
               before = conformal.count ? conformal.scores[conformal.count - 1] : 0;
        if (score < before || conformal.count == conformal.rows)
            lexer_die(lexer, "the scores must rise from 0, and be no more than the rows");
        conformal.scores[conformal.count++] = score;
    } while (lexer_has_word(lexer));
    lexer_next_line(lexer);
    return conformal;
}

void conformal_write(const struct conformal *conformal, struct buffer *out)
{
    emit_count(out, conformal->rows);
    for (size_t i = 0; i < conformal->count; i++)
        emit_exact(out, conformal->scores[i]);
    emit_end_line(out);
}
