#include "model/spelling.h"

#include "base/memory.h"
#include "store/emit.h"

#include <stdlib.h>

void spelling_write(const struct column *column, struct buffer *out)
{
    const struct spelling *spelling = &column->spelling;
    if (spelling->format < MODEL_FORMAT)
        emit_setting(out, "as-format", spelling->format);
    if (spelling->separator) {
        emit_word(out, "separator");
        emit_label(out, (char[]){spelling->separator, '\0'});
    }
    if (*spelling->unit) {
        emit_word(out, "unit");
        emit_label(out, spelling->unit);
    }
    if (spelling->durations)
        emit_word(out, "duration");
    if (spelling->literal)
        emit_word(out, "literal");
    if (spelling->verbatim)
        emit_word(out, "verbatim");
    for (size_t i = 0; i < spelling->date_formats.count; i++) {
        emit_word(out, "format");
        emit_label(out, spelling->date_formats.at[i]);
    }
    if (spelling->factors)
        emit_word(out, "factors");
    if (spelling->binary)
        emit_word(out, "binary");
    for (size_t i = 0; i < spelling->filler_count; i++)
        emit_setting(out, "filler", spelling->fillers[i]);
    if (spelling->year_first)
        emit_word(out, "year-first");
    if (spelling->first_year)
        emit_setting(out, "century", spelling->first_year);
    if (spelling->zones == ZONES_UTC)
        emit_word(out, "utc");
    if (spelling->zones == ZONES_LOCAL)
        emit_setting(out, "local", spelling->zone);
}

/* The words that format 4 added. */
static void read_rules(struct spelling *spelling, struct lexer *lexer)
{
    spelling->factors = lexer_take(lexer, "factors");
    spelling->binary = lexer_take(lexer, "binary");
    while (spelling->filler_count < MAX_FILLERS && lexer_take(lexer, "filler"))
        spelling->fillers[spelling->filler_count++] = lexer_number(lexer);
    spelling->year_first = lexer_take(lexer, "year-first");
    spelling->first_year = lexer_take(lexer, "century") ? lexer_whole(lexer, 1, 9999) : 0;
    spelling->zones = lexer_take(lexer, "utc")     ? ZONES_UTC
                      : lexer_take(lexer, "local") ? ZONES_LOCAL
                                                   : ZONES_IGNORED;
    if (spelling->zones == ZONES_LOCAL)
        spelling->zone = lexer_whole(lexer, -SECONDS_PER_DAY, SECONDS_PER_DAY);
}

struct spelling spelling_read(struct lexer *lexer, int format)
{
    struct spelling spelling = {.format = format};
    if (lexer_take(lexer, "as-format"))
        spelling.format = (int)lexer_count(lexer, (size_t)format);
    if (lexer_take(lexer, "separator"))
        spelling.separator = *lexer_text(lexer);
    if (lexer_take(lexer, "unit")) {
        const char *unit = lexer_text(lexer);
        if (strlen(unit) >= UNIT_SIZE)
            lexer_die(lexer, "a unit is too long");
        memcpy(spelling.unit, unit, strlen(unit));
    }
    spelling.durations = lexer_take(lexer, "duration");
    spelling.literal = lexer_take(lexer, "literal");
    spelling.verbatim = lexer_take(lexer, "verbatim");
    while (lexer_take(lexer, "format")) {
        options_add_to_list(&spelling.date_formats, lexer_new_text(lexer));
    }
    read_rules(&spelling, lexer);
    return spelling;
}

/* Where the models differ in a century or a zone, the first that has one decides. */
static void join_rules(struct column *column, const struct spelling *spelling)
{
    struct spelling *joined = &column->spelling;
    joined->factors |= spelling->factors;
    joined->binary |= spelling->binary;
    for (size_t i = 0; i < spelling->filler_count && joined->filler_count < MAX_FILLERS; i++)
        if (!column_is_filler(column, spelling->fillers[i]))
            joined->fillers[joined->filler_count++] = spelling->fillers[i];
    joined->year_first |= spelling->year_first;
    joined->first_year = joined->first_year ? joined->first_year : spelling->first_year;
    joined->zone = joined->zones ? joined->zone : spelling->zone;
    joined->zones = MAX(joined->zones, spelling->zones);
}

void spelling_join(struct column *column, struct spelling spelling, const struct lexer *lexer)
{
    struct spelling *joined = &column->spelling;
    if (*joined->unit && *spelling.unit && strcmp(joined->unit, spelling.unit) != 0)
        die("%s: models cannot answer together if they differ in the unit of %s", lexer->input.name,
            column_title(column));
    if (*spelling.unit)
        memcpy(joined->unit, spelling.unit, UNIT_SIZE);
    joined->format = MAX(joined->format, spelling.format);
    if (column->type == TYPE_TAGS && !spelling.separator)
        lexer_die(lexer, "tags need a separator");
    joined->separator = spelling.separator;
    join_rules(column, &spelling);
    joined->durations |= spelling.durations;
    joined->literal |= spelling.literal;
    joined->verbatim |= spelling.verbatim;
    for (size_t i = 0; i < spelling.date_formats.count; i++)
        column_add_date_format(column, spelling.date_formats.at[i]);
    options_free_list(&spelling.date_formats);
    if (joined->verbatim && column->type == TYPE_CATEGORY) {
        column->labels = column->labels ? column->labels : allocate(1, sizeof *column->labels);
        column->labels->verbatim = true;
    }
}
