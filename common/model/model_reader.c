#include "model/model_reader.h"

#include "base/memory.h"
#include "model/network_file.h"

const char *const type_keywords[TYPE_COUNT] = {
    [TYPE_NUMBER] = "number", [TYPE_CATEGORY] = "categories", [TYPE_DATE] = "date",
    [TYPE_TEXT] = "text",     [TYPE_PAIRS] = "pairs",         [TYPE_TAGS] = "tags"};

const char *const order_keywords[DATE_MDY_DOTS + 1] = {
    [DATE_DMY] = "dmy", [DATE_MDY] = "mdy", [DATE_MDY_DOTS] = "mdy-dots"};

bool read_column_name(struct lexer *lexer, struct column *column)
{
    *column = (struct column){.role = ROLE_UNUSED};
    if (lexer_take(lexer, "input"))
        column->role = ROLE_INPUT;
    else if (lexer_take(lexer, "target"))
        column->role = ROLE_TARGET;
    else if (!lexer_take(lexer, "unused"))
        return false;
    column->name = lexer_take(lexer, "?") ? NULL : lexer_new_text(lexer);
    return true;
}

enum column_type read_type(struct lexer *lexer)
{
    for (enum column_type type = 0; type < TYPE_COUNT; type++)
        if (lexer_take(lexer, type_keywords[type]))
            return type;
    lexer_die(lexer, "a column has no type");
}

/* Models that answer together but saw different orders of day and month leave the order open. */
static void read_notation(struct lexer *lexer, struct column *column)
{
    if (lexer_take(lexer, "decimal-point"))
        column->decimal_mark = '.';
    else if (lexer_take(lexer, "decimal-comma"))
        column->decimal_mark = ',';
    for (enum date_order order = DATE_DMY; order <= DATE_MDY_DOTS; order++) {
        if (lexer_take(lexer, order_keywords[order])) {
            column->orders_differ |= column->date_order && column->date_order != order;
            column->date_order = column->orders_differ ? DATE_ORDER_UNKNOWN : order;
        }
    }
}

struct column *read_listed_column(struct model_reader *reader, struct column column)
{
    bool has_tags = column.type == TYPE_TAGS;
    if (column.role == ROLE_TARGET && column.type > TYPE_CATEGORY && !has_tags)
        lexer_die(&reader->lexer, "a target must have numbers or classes");
    if (has_tags && (column.role != ROLE_TARGET || reader->merge.targets || reader->format < 4))
        lexer_die(&reader->lexer, "only the one target of a model of format 4 can have tags");
    if (column.role == ROLE_TARGET && reader->merge.targets &&
        (reader->format < 4 || column.type != schema_target(&reader->model.schema, 0)->type))
        lexer_die(&reader->lexer, "a further target needs format 4, and the type of the first");
    size_t index = merge_column(&reader->merge, column, &reader->lexer);
    struct column *merged = &reader->model.schema.columns[index];
    reader->listed = grow(reader->listed, reader->listed_count, sizeof index);
    reader->listed[reader->listed_count++] = index;
    merged->spelling.format = MAX(merged->spelling.format, MIN(reader->format, 2));
    if (column.type > TYPE_DATE && !merged->bags)
        merged->bags = allocate(1, sizeof *merged->bags);
    if ((column.type == TYPE_CATEGORY || column.type == TYPE_TEXT || has_tags) && !merged->labels)
        merged->labels = allocate(1, sizeof *merged->labels);
    if (!merged->labels)
        read_notation(&reader->lexer, merged);
    return merged;
}

void read_feature(struct model_reader *reader, struct committee *committee, struct feature feature,
                  struct column *column)
{
    if (!(feature.ops->places >> feature.place & 1))
        lexer_die(&reader->lexer,
                  "the word \"sparse\" or \"lookups\" is missing, or does not suit this feature");
    feature.column = (size_t)(column - reader->model.schema.columns);
    feature.slot = column->slot;
    feature.ops->read(&feature, column, &reader->lexer);
    encoder_add(&committee->encoder, feature);
}

static void read_link(struct lexer *lexer, struct head *head)
{
    head->link = lexer_take(lexer, "log")     ? LINK_LOG
                 : lexer_take(lexer, "log1p") ? LINK_LOG1P
                                              : LINK_IDENTITY;
    head->knee = head->link ? lexer_number(lexer) : 0;
    if (fabs(head->knee) > 710)
        lexer_die(lexer, "a logarithm is too large");
    head->floored = lexer_take(lexer, "floor");
    head->floor = head->floored ? lexer_number(lexer) : 0;
}

void read_head(struct model_reader *reader, struct committee *committee, struct column *target)
{
    committee_add_head(committee, (struct head){0});
    struct head *head = &committee->heads[committee->head_count - 1];
    if (target->type == TYPE_NUMBER) {
        read_link(&reader->lexer, head);
        head->scaler = scaler_read(&reader->lexer, false);
        return;
    }
    head->tags = target->bags;
    vocabulary_read(&head->classes, target, &reader->lexer);
    if (head->classes.count < 2 || labels_count(head->classes.labels) > MAX_CLASSES)
        lexer_die(&reader->lexer, "a model has from 2 classes to the limit of 10,000");
}

void read_members(struct model_reader *reader, struct committee *committee)
{
    struct lexer *lexer = &reader->lexer;
    if (encoder_is_empty(&committee->encoder))
        lexer_die(lexer, "above this line there must be inputs and a target");
    encoder_prepare(&committee->encoder);
    if (reader->format > 1 && !lexer_take(lexer, "network"))
        lexer_die(lexer, "a network was expected");
    do {
        struct member member = {.weight = 1};
        if (reader->format > 1) {
            member.weight = lexer_take(lexer, "weight") ? lexer_number(lexer) : 1;
            if (member.weight < 1e-30 || member.weight > 1e30)
                lexer_die(lexer, "a network's weight is not above 0, or is too large");
            lexer_next_line(lexer);
        }
        member.network = network_file_read(committee, lexer);
        committee_add(committee, member);
    } while (reader->format > 1 && lexer_take(lexer, "network"));
}

struct intervals read_scores(struct model_reader *reader)
{
    if (schema_task(&reader->model.schema) != TASK_REGRESS)
        lexer_die(&reader->lexer, "only a regression can have intervals");
    struct intervals intervals = {0};
    if (lexer_take(&reader->lexer, "target"))
        intervals.target = lexer_count(&reader->lexer, reader->model.schema.target_count) - 1;
    if (intervals.target == NOT_FOUND)
        lexer_die(&reader->lexer, "targets are numbered from 1");
    if (lexer_take(&reader->lexer, "power")) {
        intervals.power = lexer_number(&reader->lexer);
        intervals.offset = lexer_number(&reader->lexer);
        if ((intervals.power != 0.5 && intervals.power != 1) || intervals.offset < 0)
            lexer_die(&reader->lexer, "a power is 0.5 or 1, and its offset is not below 0");
    }
    intervals.conformal = conformal_read(&reader->lexer);
    return intervals;
}
