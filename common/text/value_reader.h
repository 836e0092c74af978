/* What is known about how one column is read. survey.c finds it out, and value.c uses it. */
#ifndef TEXT_VALUE_READER_H
#define TEXT_VALUE_READER_H

#include "text/labels.h"
#include "text/missing.h"
#include "text/names.h"
#include "text/notation.h"

enum value_kind {
    VALUE_NUMBER,   /* finite */
    VALUE_EXTENDED, /* a number, which may be infinite */
    VALUE_MIXED,    /* a finite number, or a boxed label */
    VALUE_LABEL,    /* a label's id */
    VALUE_KNOWN,    /* the same, but a label that is not in the set is VALUE_UNSEEN */
    VALUE_TARGET,   /* a boxed label; once they are too many for classes, numbers come bare */
};

#define VALUE_UNSEEN (-1.0)

/* What holds for every column of a table. */
struct value_rules {
    const struct missing *missing;
    bool comma;        /* may be a decimal mark in a label: it does not part the fields */
    bool empty_quotes; /* are a missing value, as in CSV; else they are a label */
    char decimal_mark; /* that the table as a whole suggests, or 0 */
};

/* Where numbers are taken, so are amounts (text/amount.h); but a VALUE_MIXED or VALUE_TARGET column
 * takes them only if its sample shows a column of numbers. A target's amount is a label that has
 * a value, and keeps its unit. */
struct value_reader {
    size_t column, field; /* the field also counts a row name */
    enum value_kind kind;
    struct labels *labels;

    /* '.' or ',' in a column with thousands marks, else 0. If it is set before the survey, it holds
     * where the column does not show its mark. */
    char decimal_mark;

    /* The caller may set these before the survey, and the notation's unit too. */
    bool durations;     /* such as 25:10 are numbers */
    bool factors;       /* K, M and B multiply a number */
    bool booleans;      /* true and false are the numbers 1 and 0 */
    bool any_case;      /* VALUE_KNOWN: an unseen label counts as the known one in another case */
    bool old_rules;     /* of a model before format 4 */
    bool has_decimals;  /* as in notation_hints */
    bool literal;       /* a word for a missing value is a label; if VALUE_KNOWN, a known one */
    char *learned_unit; /* [UNIT_SIZE]: gets the column's unit */
    size_t *unit_warnings; /* counts them */

    struct notation notation;
    size_t sample_numbers, sample_capped, sample_words;
    bool sample_zeros;           /* a label is a number with zeros in front */
    struct labels sample_labels; /* those that are numbers, as written */
    bool takes_amounts;
    bool awaits_mark;                 /* the table's sample had only whole numbers */
    bool has_words, has_long_numbers; /* so far; a double cannot tell long numbers apart */
    struct dict spellings;            /* from a field as written to its value */
    struct dict numbers; /* from the id of a label that is a number to its first spelling */
    struct names known;  /* the labels, once `any_case` has needed them */
    bool noted_case, noted_booleans;

    /* For the caller of value_read to pass on. */
    const char *warning; /* about the last field: "is a limit, ..." */
    const char *note;
    const char *respelled; /* a label that was written in two ways */
    bool revised;          /* what value_lookup gave until now, it may no longer give */
};

static inline bool value_may_hold_words(const struct value_reader *reader)
{
    return reader->kind == VALUE_MIXED || reader->kind == VALUE_TARGET;
}

#endif
