#include "net/answer.h"

#include "base/memory.h"
#include "text/number.h"
#include "text/writer.h"

#include <stdlib.h>

enum { TAIL_DIGITS = 6 };

struct answer_style answer_usual_style(const struct model *model)
{
    return (struct answer_style){DETAIL_SCORES, model_target(model)->members, model_classes(model),
                                 NAN, NOT_FOUND};
}

static size_t count_details(const struct model *model, const struct answer_style *style)
{
    if (style->detail == DETAIL_SCORES)
        return style->class_count;
    return style->detail == DETAIL_NONE ? 0 : network_output(&model->network)->width;
}

void answer_write_names(const struct model *model, const struct answer_style *style,
                        struct writer *out)
{
    writer_word(out, "prediction");
    for (size_t i = 0; i < count_details(model, style); i++) {
        if (style->detail == DETAIL_SCORES) {
            writer_prefixed(out, model_gives_probabilities(model) ? "p:" : "score:",
                            labels_text(model_target(model)->labels, style->classes[i]));
        } else {
            buffer_add_text(&out->text, style->detail == DETAIL_OUTPUTS ? "out:" : "net:");
            writer_count(out, (double)i + 1);
        }
    }
}

void answer_write_missing(const struct model *model, const struct answer_style *style,
                          struct writer *out)
{
    for (size_t i = 0; i <= count_details(model, style); i++)
        writer_word(out, "NA");
}

struct answerer answerer_new(const struct model *model, const struct encoder *encoder)
{
    return (struct answerer){model, encoder, pass_new(&model->network, ANSWER_ROWS, false),
                             allocate(encoder_scratch(encoder), sizeof(float)),
                             code_new_decision(model)};
}

void answerer_free(struct answerer *answerer)
{
    pass_free(&answerer->pass);
    free(answerer->scratch);
    code_free_decision(&answerer->decision);
}

/* A score near 1 gets further digits, so that confident rows stay ranked. */
static void write_score(struct writer *out, double score)
{
    int digits = (int)out->config->digits, needed = MIN(digits, TAIL_DIGITS);
    double gap = 10 * (1 - fabs(score));
    for (; gap > 0 && gap < 1 && needed < FORMAT_MAX_DIGITS; needed++)
        gap *= 10;
    writer_digits(out, score, MAX(digits, needed));
}

/* The threshold applies to the score as printed, which is what nn-roc chose it from. */
static size_t apply_threshold(const struct decision *decision, const struct answer_style *style,
                              struct writer *scratch)
{
    size_t start = scratch->text.length;
    double printed = NAN;
    write_score(scratch, decision->scores[style->positive]);
    number_parse(scratch->text.data + start, scratch->text.length - 1 - start, false, &printed);
    scratch->text.length = start;
    return printed >= style->threshold ? style->positive : 1 - style->positive;
}

bool answerer_write(struct answerer *answerer, size_t place, const struct answer_style *style,
                    struct writer *out)
{
    const struct model *model = answerer->model;
    const struct column *target = model_target(model);
    const float *nets = answerer_nets(answerer, place);
    struct decision *decision = &answerer->decision;
    for (size_t i = 0; i < network_output(&model->network)->width; i++)
        if (!isfinite(nets[i]))
            return false;

    code_decide(model, nets, decision);
    if (!isnan(style->threshold))
        decision->class = apply_threshold(decision, style, out);
    if (target->labels)
        writer_label(out, column_member(target, decision->class));
    else
        writer_number(out, decision->quantity);
    for (size_t i = 0; i < count_details(model, style); i++) {
        if (style->detail == DETAIL_SCORES) {
            size_t class = column_place(target, (double)style->classes[i]);
            write_score(out,
                        class == NOT_FOUND ? code_least_score(model) : decision->scores[class]);
        } else {
            writer_number(out, style->detail == DETAIL_OUTPUTS ? decision->outputs[i] : nets[i]);
        }
    }
    return true;
}
