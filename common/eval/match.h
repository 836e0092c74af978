/* Matches the rows of up to three tables by their ids, on all threads. */
#ifndef EVAL_MATCH_H
#define EVAL_MATCH_H

#include "eval/keyed.h"

enum { MATCH_TABLES = 3 };
#define NO_ROW UINT32_MAX

/* One id's row in each table's part, or NO_ROW. */
struct match {
    uint32_t rows[MATCH_TABLES];
};

/* Ids of some kind, and the first of them. */
struct id_count {
    size_t count;
    struct field example;
};

struct match_faults {
    struct id_count repeated[MATCH_TABLES];
    struct id_count unmatched[1 << MATCH_TABLES]; /* by a bit for each table that has them */
};

/* Set the tables, and `given`, in a zeroed one. */
struct matching {
    struct keyed tables[MATCH_TABLES];
    unsigned given; /* a bit for each table in use */

    /* The order of the matches does not depend on that of any table's rows. */
    struct match_part {
        struct match *matches;
        size_t count;
        struct match_faults faults;
    } parts[KEYED_PARTS];
    struct match_faults faults;
};

/* Ids are compared as bytes. If several tables then have ids left over, those that are numbers are
 * compared by value, which replaces the matching with a new one. */
struct matching *match_ids(struct matching *matching);

void match_free(struct matching *matching);

#endif
