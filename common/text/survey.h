/* What a column's first fields show about how to read it: its words, its zeros in front, and its
 * decimal mark. */
#ifndef TEXT_SURVEY_H
#define TEXT_SURVEY_H

#include "text/value_reader.h"

/* Before any field is converted: shows the reader a sample of its column, field by field for as
 * long as that returns true, and then ends the survey. The fields must lie in an input's buffer. */
bool survey_field(struct value_reader *reader, const struct value_rules *rules, struct field field);
void survey_end(struct value_reader *reader, const struct value_rules *rules);

/* Whether the sample leaves the mark of numbers such as 1.200 open, and more rows may show it. */
bool survey_wants_rows(const struct value_reader *reader, const struct value_rules *rules);

/* In a sorted column, 1.200 may come long after the sample. */
void survey_first_mark(struct value_reader *reader, struct field field);

/* A word, or zeros in front, may come after the sample. The labels keep their spelling from then
 * on, unless one has already lost it. */
void survey_late_label(struct value_reader *reader, const struct value_rules *rules,
                       struct field field);

/* A field as an amount, with the units and factors that its column is known to have. */
bool survey_read_amount(const struct value_reader *reader, struct field field,
                        struct amount *amount);

#endif
