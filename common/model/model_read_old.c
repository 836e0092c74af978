/* Formats 1 and 2, in which a column's line also holds its one feature. */
#include "model/model_file.h"

static void read_input(struct model_reader *reader, struct group *group, struct column column)
{
    struct lexer *lexer = &reader->lexer;
    struct feature feature = {0};
    column.optional = lexer_take(lexer, "optional");
    feature.flagged = lexer_take(lexer, "flagged");
    struct column_summary summary = summary_read_input(lexer);
    feature.place = lexer_take(lexer, "sparse") ? SPARSE : DENSE;
    column.type = read_type(lexer);
    feature.kind = feature_kinds[column.type];
    struct column *merged = read_listed_column(reader, column);
    summary_add_column(&reader->model.summary, merged->slot, summary);
    read_feature(reader, group, feature, merged);
}

static struct group read_columns(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct group group = {0};
    reader->listed_count = reader->targets = 0;
    for (struct column column; read_column_name(lexer, &column);) {
        if (column.role == ROLE_INPUT) {
            read_input(reader, &group, column);
        } else if (column.role == ROLE_TARGET) {
            column.type = lexer_take(lexer, "classes") ? TYPE_CATEGORY : read_type(lexer);
            read_listed_column(reader, column);
            read_head(reader, &group);
        } else {
            read_listed_column(reader, column);
            lexer_next_line(lexer);
        }
    }
    read_list_end(reader);
    return group;
}

/* The noise network has the inputs of the group before it, and its output z stands for
 * max(1 + z / 2, 1 / 4). */
static void read_intervals(struct model_reader *reader, const struct group *group)
{
    struct intervals intervals = read_scores(reader);
    struct group *noise = &intervals.noise;
    *noise = (struct group){
        .encoder = group->encoder,
        .head = {.scaler = {.centre = 1, .scale = 0.5}, .floored = true, .floor = 0.25},
        .borrows_encoder = true};
    group_add(noise,
              (struct member){network_file_read(&noise->encoder, &noise->head, &reader->lexer), 1});
    model_add_intervals(&reader->model, intervals);
}

static bool at_column(struct lexer *lexer)
{
    return lexer_is_at(lexer, "input") || lexer_is_at(lexer, "target") ||
           lexer_is_at(lexer, "unused");
}

void read_old_groups(struct model_reader *reader)
{
    do {
        struct group group = read_columns(reader);
        read_members(reader, &group);
        while (lexer_take(&reader->lexer, "intervals"))
            read_intervals(reader, &group);
        model_add(&reader->model, group);
    } while (reader->format > 1 && at_column(&reader->lexer));
}
