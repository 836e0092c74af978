#include "model/profile.h"

#include "model/emit.h"

#include <math.h>

struct profile profile_of(const struct column_stats *stats, size_t rows)
{
    return (struct profile){.rows = (double)rows,
                            .missing = 1 - stats->count / (double)rows,
                            .low = stats->count > 0 ? stats->low : NAN,
                            .high = stats->count > 0 ? stats->high : NAN};
}

void profile_set_unseen(struct profile *profile, double share)
{
    profile->low = profile->high = NAN;
    profile->unseen = share;
}

void profile_read(struct profile *profile, struct lexer *lexer)
{
    if (!lexer_take(lexer, "rows"))
        return;
    profile->rows = lexer_number(lexer);
    profile->missing = lexer_take(lexer, "missing") ? lexer_float(lexer) : 0;
    profile->unseen = lexer_take(lexer, "unseen") ? lexer_float(lexer) : 0;
    bool ranged = lexer_take(lexer, "range");
    profile->low = ranged ? lexer_number(lexer) : NAN;
    profile->high = ranged ? lexer_number(lexer) : NAN;
}

static void write_share(struct buffer *out, const char *keyword, double share)
{
    if (share == 0)
        return;
    emit_word(out, keyword);
    emit_float(out, (float)share);
}

void profile_write(const struct profile *profile, struct buffer *out)
{
    if (profile->rows == 0)
        return;
    emit_setting(out, "rows", profile->rows);
    write_share(out, "missing", profile->missing);
    write_share(out, "unseen", profile->unseen);
    if (!isnan(profile->low)) {
        emit_setting(out, "range", profile->low);
        emit_exact(out, profile->high);
    }
}
