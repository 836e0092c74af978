#include "eval/class_table.h"

#include "base/memory.h"
#include "eval/predictions.h"
#include "eval/result.h"

/* Beyond so many rows in all, a group lists only the classes that it has. */
#define MAX_ROWS 1e7

typedef double figure(struct tally *tally);

struct mean {
    const char *name;
    figure *figures[3], *support;
};

static const struct mean macro = {
    "[macro]", {tally_macro_precision, tally_macro_recall, tally_macro_f}, tally_support};
static const struct mean weighted = {
    "[weighted]",
    {tally_weighted_precision, tally_weighted_recall, tally_weighted_f},
    tally_support};
static const struct mean micro = {
    "[micro]", {tally_micro_precision, tally_micro_recall, tally_micro_f}, tally_support};
static const struct mean accuracy = {
    "[accuracy]", {tally_accuracy, tally_accuracy, tally_accuracy}, tally_n};

static void write_class(const struct result *result, size_t class, struct writer *out)
{
    struct tally *tally = result->analysis;
    size_t own = counts_own(result->state, class);
    result_start_row(result, out);
    writer_label(out, predictions_class(result->predictions, class));
    writer_number(out, tally_class_precision(tally, own));
    writer_number(out, tally_class_recall(tally, own));
    writer_number(out, tally_class_f(tally, own));
    writer_count(out, tally->classes[own].actual);
    writer_end_row(out);
}

static void write_mean(const struct result *result, const struct mean *mean, struct writer *out)
{
    result_start_row(result, out);
    writer_word(out, mean->name);
    for (size_t i = 0; i < COUNT(mean->figures); i++)
        writer_number(out, mean->figures[i](result->analysis));
    writer_count(out, mean->support(result->analysis));
    writer_end_row(out);
}

void class_table_write(const struct result *result, struct writer *out)
{
    const struct predictions *predictions = result->predictions;
    const struct tally_rules *rules = &((const struct tally *)result->analysis)->rules;
    bool brief = predictions->groups > 1 &&
                 (double)predictions->groups * (double)predictions->reported > MAX_ROWS;
    if (brief && result->first)
        note("there are so many groups and classes that each group lists only those that it has");
    for (size_t i = 0; i < (brief ? rules->reported : predictions->reported); i++)
        write_class(result, brief ? rules->places[i] : i, out);
    write_mean(result, &macro, out);
    write_mean(result, &weighted, out);
    write_mean(result, predictions->config->set_separator ? &micro : &accuracy, out);
}
