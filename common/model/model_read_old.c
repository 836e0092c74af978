#include "model/model_read_old.h"

#include "model/network_file.h"
#include "model/summary_file.h"

static void read_input(struct model_reader *reader, struct committee *committee,
                       struct column column)
{
    struct lexer *lexer = &reader->lexer;
    struct feature feature = {0};
    lexer_take(lexer, "optional"); /* the word has no effect */
    feature.flagged = lexer_take(lexer, "flagged");
    struct column_summary summary = summary_read_input(lexer);
    feature.place = lexer_take(lexer, "sparse") ? SPARSE : DENSE;
    column.type = read_type(lexer);
    feature.ops = feature_table[column.type];
    struct column *merged = read_listed_column(reader, column);
    summary_add_column(&reader->model.summary, merged->slot, summary);
    read_feature(reader, committee, feature, merged);
}

static struct committee read_columns(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct committee committee = {0};
    reader->listed_count = 0;
    for (struct column column; read_column_name(lexer, &column);) {
        if (column.role == ROLE_INPUT) {
            read_input(reader, &committee, column);
        } else if (column.role == ROLE_TARGET) {
            column.type = lexer_take(lexer, "classes") ? TYPE_CATEGORY : read_type(lexer);
            read_head(reader, &committee, read_listed_column(reader, column));
        } else {
            read_listed_column(reader, column);
            lexer_next_line(lexer);
        }
    }
    merge_end_list(&reader->merge, lexer);
    return committee;
}

/* The noise network has the inputs of the committee before it, and its output z stands for
 * max(1 + z / 2, 1 / 4). */
static void read_intervals(struct model_reader *reader, const struct committee *committee)
{
    struct intervals intervals = read_scores(reader);
    struct committee *noise = &intervals.noise;
    struct head head = {.scaler = {.centre = 1, .scale = 0.5}, .floored = true, .floor = 0.25};
    *noise = (struct committee){.encoder = committee->encoder, .borrows_encoder = true};
    committee_add_head(noise, head);
    committee_add(noise, (struct member){network_file_read(noise, &reader->lexer), 1});
    model_add_intervals(&reader->model, intervals);
}

static bool at_column(struct lexer *lexer)
{
    return lexer_is_at(lexer, "input") || lexer_is_at(lexer, "target") ||
           lexer_is_at(lexer, "unused");
}

void model_read_old_committees(struct model_reader *reader)
{
    do {
        struct committee committee = read_columns(reader);
        read_members(reader, &committee);
        while (lexer_take(&reader->lexer, "intervals"))
            read_intervals(reader, &committee);
        model_add(&reader->model, committee);
    } while (reader->format > 1 && at_column(&reader->lexer));
}
