/* The part of an ARFF file above its rows. */
#ifndef TABLE_ARFF_H
#define TABLE_ARFF_H

#include "table/input.h"
#include "text/labels.h"
#include "text/names.h"

/* What an ARFF file says of a column. */
enum declared_type {
    DECLARED_NONE,
    DECLARED_NUMBER,
    DECLARED_CATEGORY,
    DECLARED_TEXT,
    DECLARED_DATE
};

struct declaration {
    enum declared_type type;
    char *date_pattern; /* for date_match, or NULL */
    char *unknown_code; /* of Java's, if that is why there is no pattern */
    struct labels categories;
};

struct arff_header {
    struct buffer text; /* as written */
    struct names names;
    struct declaration *declarations; /* one for each name */
};

/* Whether "@relation" comes next, after any blank lines and % comments. Nothing is consumed. */
bool arff_detect(struct input *input);

/* Consumes all up to the line "@data". */
struct arff_header arff_read_header(struct input *input);

/* Whether the field's text is one that the declaration allows. */
bool arff_allows(const struct declaration *declaration, struct field field);

void arff_free_declaration(struct declaration *declaration);

#endif
