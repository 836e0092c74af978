#include "data/number_column.h"

#include "base/memory.h"

enum {
    MAX_MIXED_UNITS = 8,   /* with more, the labels are codes or addresses */
    CAPPED_PER_NUMBER = 3, /* with more limits than that, they are bands */
    FEW_LABELS = 20,       /* so few make good categories, unless every one is a number */
};

/* Durations are tallied as if this were their unit. */
#define DURATION ":"

/* How a column's labels are written. The counts are of rows. */
struct tally {
    struct unit_count {
        char unit[UNIT_SIZE];
        size_t rows, first_id;
    } units[MAX_MIXED_UNITS + 1]; /* the commonest is the first, once all are counted */
    size_t unit_count;
    size_t bare, zeros; /* without a unit; the zeros among them need none */
    size_t capped, words;
    size_t first_bare, first_word;
    bool has_clear; /* some number cannot be read in two ways, as 1.200 can */
    struct notation notation;
};

/* K among plain numbers may be kelvin, unless it goes on from them as 1.2K does from 950. */
bool number_column_has_factors(const struct labels *labels, bool has_bare)
{
    double first = 0;
    bool mixed = false;
    size_t others = 0;
    for (size_t id = 0; id < labels_count(labels) && others <= labels_count(labels) / 10; id++) {
        struct amount amount;
        const char *text = labels_text(labels, id);
        bool is_amount = amount_parse(text, strlen(text), &amount);
        double factor = is_amount ? amount_apply_factor(&amount) : 0;
        others += !is_amount || amount_unit_is_worded(amount.unit);
        has_bare |= is_amount && !factor;
        first = first ? first : factor;
        mixed |= (factor && factor != first) ||
                 (has_bare && factor == 1e3 && fabs(amount.with_point) < 1e4);
    }
    return mixed && others <= labels_count(labels) / 10;
}

static bool read_label(const struct labelled_column *labelled, size_t id, struct amount *amount)
{
    const struct column *column = labelled->column;
    const char *text = labelled_text(labelled, id);
    double value = labels_value(column->labels, id);
    double seconds;
    if (amount_parse_duration(text, strlen(text), &seconds)) {
        *amount = (struct amount){.with_point = seconds, .with_comma = seconds, .unit = DURATION};
        return true;
    }
    if (column->spelling.factors && amount_parse(text, strlen(text), amount) &&
        amount_apply_factor(amount))
        return true;
    if (isnan(value))
        return amount_parse(text, strlen(text), amount) &&
               (column->by_option || !(amount->traits & AMOUNT_NAMED));

    /* The reader has already found the value of a plain number, and of a target's "$5". */
    if (!amount_parse(text, strlen(text), amount) || !*amount->unit)
        *amount = (struct amount){0};
    amount->with_point = amount->with_comma = value;
    return isfinite(value);
}

static void count_unit(struct tally *tally, const char *unit, size_t id, size_t rows)
{
    struct unit_count *found = tally->units, *end = found + tally->unit_count;
    while (found < end && !amount_same_unit(found->unit, unit))
        found++;
    if (found == end && tally->unit_count == COUNT(tally->units))
        return;
    if (found == end) {
        tally->unit_count++;
        memcpy(found->unit, unit, UNIT_SIZE);
        found->first_id = id;
    }
    found->rows += rows;
    if (found->rows > tally->units->rows) {
        struct unit_count commonest = *found;
        *found = *tally->units;
        *tally->units = commonest;
    }
}

/* It stops once the words are more than a few. */
static struct tally tally_labels(const struct labelled_column *labelled)
{
    struct tally tally = {.first_bare = NOT_FOUND, .first_word = NOT_FOUND};
    for (size_t id = 0;
         id < labelled->count && is_nearly_all(labelled->present - tally.words, labelled->present);
         id++) {
        size_t rows = labelled->rows[id];
        struct amount amount;
        if (!rows)
            continue;
        if (!read_label(labelled, id, &amount)) {
            tally.words += rows;
            tally.first_word = MIN(tally.first_word, id);
            continue;
        }
        notation_survey(&tally.notation, &amount);
        tally.has_clear |= !(amount.traits & AMOUNT_UNCLEAR_POINT);
        tally.capped += amount.traits & AMOUNT_CAPPED ? rows : 0;
        if (*amount.unit) {
            count_unit(&tally, amount.unit, id, rows);
        } else if (amount.with_point == 0) {
            tally.zeros += rows;
        } else {
            tally.bare += rows;
            tally.first_bare = MIN(tally.first_bare, id);
        }
    }
    return tally;
}

/* Among durations, a bare number is seconds. */
static size_t count_regular(const struct tally *tally)
{
    bool durations = !strcmp(tally->units->unit, DURATION);
    return tally->units->rows + tally->zeros + (durations ? tally->bare : 0);
}

bool number_column_recognise(const struct labelled_column *labelled)
{
    struct tally tally = tally_labels(labelled);
    size_t numbers = labelled->present - tally.words, regular = count_regular(&tally);
    if (labelled->column->spelling.factors)
        return is_nearly_all(numbers, labelled->present);
    if (!tally.unit_count || tally.unit_count > MAX_MIXED_UNITS ||
        !is_nearly_all(numbers, labelled->present) ||
        tally.capped > CAPPED_PER_NUMBER * (numbers - tally.capped))
        return false;
    if (labelled->count <= FEW_LABELS ? regular == labelled->present && !tally.capped
                                      : is_nearly_all(regular, numbers))
        return true;
    size_t other = tally.unit_count > 1 ? tally.units[1].first_id : tally.first_bare;
    if (regular < numbers && labelled->column->role != ROLE_UNUSED)
        warning("%s mixes units, as in \"%.80s\" and \"%.80s\", so it is not taken as numbers; "
                "write it in one unit",
                column_title(labelled->column), labelled_text(labelled, tally.units->first_id),
                labelled_text(labelled, other));
    return false;
}

/* A column that always has three digits after a point is not one of thousands. */
static void decide_mark(const struct labelled_column *labelled, struct tally *tally)
{
    struct notation *notation = &tally->notation;
    if (!tally->has_clear)
        notation->sample_traits &= ~(unsigned)AMOUNT_EITHER_MARK;
    notation_decide(notation, labelled->counts->hints);
    if (notation->doubtful)
        warning("%s %s", column_title(labelled->column), notation_doubt(notation));
    if (notation->by_size)
        note("%s %s", column_title(labelled->column), NOTATION_BY_SIZE);
    labelled->column->decimal_mark = notation_grouped_mark(notation);
}

static void say_how(const struct labelled_column *labelled, const struct tally *tally,
                    const double *values)
{
    const struct column *column = labelled->column;
    size_t example = tally->units->first_id, regular = count_regular(tally);
    size_t foreign = labelled->present - tally->units->rows - tally->zeros - tally->bare;
    if (column->spelling.factors)
        warning(
            "%s holds numbers, in which K, M and B are taken as thousands, millions and billions; "
            "if they are units, write the column in one unit",
            column_title(column));
    if (!tally->unit_count)
        return;
    note("%s holds %s: \"%.80s\" is read as %g; %s overrides that", column_title(column),
         column->spelling.durations ? "durations in seconds" : "numbers with a unit",
         labelled_text(labelled, example), values[example],
         column->role == ROLE_TARGET ? "--task classify" : "--categorical");
    if (foreign)
        warning("%s: %zu value%s not in the unit of \"%.80s\", such as \"%.80s\"; such values "
                "count as missing",
                column_title(column), foreign, foreign == 1 ? " is" : "s are",
                labelled_text(labelled, example),
                labelled_text(labelled, tally->units[1].first_id));
    if (regular + foreign < labelled->present)
        warning("%s: numbers without a unit, such as %.80s, are taken to have the same unit as "
                "\"%.80s\"",
                column_title(column), labelled_text(labelled, tally->first_bare),
                labelled_text(labelled, example));
    if (tally->capped)
        warning("%s: limits such as 3+ or <5 count as their number", column_title(column));
}

void number_column_convert(const struct labelled_column *labelled)
{
    struct spelling *spelling = &labelled->column->spelling;
    struct tally tally = tally_labels(labelled);
    const char *unit = tally.units->unit;
    if (tally.words)
        labelled_refuse(
            labelled, tally.first_word,
            labelled->column->role == ROLE_TARGET
                ? "is not a number, but the task is regression; correct it, or give --missing"
                : "is not a number; correct it, or give --missing or --categorical");
    decide_mark(labelled, &tally);
    double *values = allocate(labelled->count, sizeof *values);
    for (size_t id = 0; id < labelled->count; id++) {
        struct amount amount;
        bool usable = labelled->rows[id] && read_label(labelled, id, &amount) &&
                      (!*amount.unit || amount_same_unit(amount.unit, unit));
        values[id] = usable ? amount_value(&amount, tally.notation.mark) : NAN;
    }
    spelling->durations = !strcmp(unit, DURATION);
    if (*unit && !spelling->durations)
        memcpy(spelling->unit, unit, UNIT_SIZE);
    say_how(labelled, &tally, values);
    labelled_replace(labelled, values);
}
