/* Two tables that are read side by side decide each other's doubtful first row. */
#include "table/reader.h"

#include "table/guess.h"

#include <stdlib.h>

struct preview {
    struct table *table;
    struct sample sample;
    struct header header;
};

static bool take_preview(struct preview *preview, struct table *table)
{
    struct layout_request request = table_request(table);
    preview->table = table;
    table_start(table);
    if (!layout_sample(&preview->sample, &table->input, &request) || !preview->sample.width)
        return false;
    preview->header = header_detect(&preview->sample, &request.hints);
    return true;
}

static bool is_in_doubt(const struct preview *preview)
{
    enum header_guess guess = preview->header.guess;
    return !preview->header.is_comment && guess >= DOUBT_AS_DATA && guess <= DOUBT_SLIGHT;
}

/* Where both are seen whole, the row must leave them equally long. Else it is a header if the other
 * table has one, and has none of its fields as a value. */
static void resolve(const struct preview *doubtful, const struct preview *sure)
{
    struct table_reader *reader = doubtful->table->reader;
    const struct sample *ours = &doubtful->sample, *theirs = &sure->sample;
    size_t top = doubtful->header.titles, rows = theirs->count - sure->header.first_row;
    if (ours->complete && theirs->complete && doubtful->table->files.count == 1 &&
        sure->table->files.count == 1) {
        reader->at_header = ours->count - top == rows + 1;
        reader->at_data = ours->count - top == rows && !doubtful->header.line;
    } else if (sure->header.line) {
        reader->at_header = evidence_novelty(theirs, &ours->records[top].fields,
                                             sure->header.first_row) != NOVELTY_NONE;
    }
}

void table_pair(struct table *a, struct table *b)
{
    struct preview first = {0}, second = {0};
    if (take_preview(&first, a) && take_preview(&second, b) &&
        is_in_doubt(&first) != is_in_doubt(&second)) {
        if (is_in_doubt(&first))
            resolve(&first, &second);
        else
            resolve(&second, &first);
    }
    free(first.header.fields.at);
    free(second.header.fields.at);
    sample_free(&first.sample);
    sample_free(&second.sample);
}
