/* The time of each row, from a column of dates or of numbers. */
#ifndef SERIES_STAMPS_H
#define SERIES_STAMPS_H

#include "series/text_table.h"

struct stamp {
    double time; /* the seconds since 1970 in UTC, or the column's number; NaN if it is missing */
    double zone; /* the clock as written is time + zone */
};

struct stamps {
    size_t column; /* or NOT_FOUND, if the table has no time and so no stamps */
    bool are_dates;
    struct stamp *distinct;
    size_t count;
    uint32_t *ids; /* of each row's stamp */
};

static inline struct stamp stamps_of_row(const struct stamps *stamps, size_t row)
{
    return stamps->distinct[stamps->ids[row]];
}

/* The first column of dates from this one on, or NOT_FOUND. */
size_t stamps_find_column(const struct text_table *table, size_t from);

/* The column of numbers that is named "year", or NOT_FOUND. */
size_t stamps_find_years(const struct text_table *table);

/* Dies unless the column holds dates or numbers. */
struct stamps stamps_read(const struct text_table *table, size_t column);
void stamps_free(struct stamps *stamps);

/* Writes another time in the zone of this row's, and if possible in its spelling. */
void stamps_write_like(const struct stamps *stamps, const struct text_table *table, size_t row,
                       double time, struct writer *out);

#endif
