#include "model/predictor.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>
#include <stdlib.h>

/* Whether the members' output neurons stand for the same things, so that they have a mean. */
static bool can_average_outputs(const struct model *model)
{
    const struct head *first = &model->members->head;
    for (const struct member *m = model->members; m < model->members + model->count; m++) {
        const struct head *head = &m->head;
        size_t classes = head->classes.count;
        if (head->kind != first->kind || head->activation != first->activation)
            return false;
        if (head->codebook && first->codebook &&
            (head->width != first->width || classes != first->classes.count ||
             memcmp(head->classes.ids, first->classes.ids, classes * sizeof(size_t)) != 0 ||
             memcmp(head->codebook, first->codebook, classes * head->width) != 0))
            return false;
    }
    return true;
}

void predictor_check(const struct model *model, struct details details)
{
    size_t hidden = model->members->network.depth - 1;
    if ((details.kind == DETAIL_OUTPUTS || details.kind == DETAIL_LOGITS) &&
        !can_average_outputs(model))
        die_usage("--outputs and --net need networks with the same output function and code");
    if (details.kind == DETAIL_HIDDEN && details.layer > hidden)
        die_usage("--layer %zu: the %snetwork has %zu hidden layer%s", details.layer,
                  model->count > 1 ? "model's first " : "", hidden, plural((double)hidden));
    if (details.level > 0 && model->classes.count)
        die_usage("--interval needs a model that predicts numbers; a classifier's probabilities "
                  "say how sure it is");
    if (details.level > 0 && !model->interval_count)
        die_usage(
            "--interval needs a model that keeps its errors on held-out rows; train one on 20 rows "
            "or more, with no option for its network, or with --holdout");
    for (size_t i = 0; i < model->interval_count && details.level > 0; i++) {
        size_t rows = model->intervals[i].conformal.rows;
        if (isnan(conformal_quantile(&model->intervals[i].conformal, details.level)))
            die_usage("--interval %g: the model's %zu held-out rows allow a level of at most %.4g; "
                      "ask for "
                      "that, or train on more rows",
                      details.level, rows, floor(1e4 * (double)rows / (double)(rows + 1)) / 1e4);
    }
}

size_t predictor_width(const struct model *model, struct details details)
{
    const struct head *head = &model->members->head;
    bool by_class = details.kind == DETAIL_SCORES || head->kind == &local_code_head;
    if (details.kind == DETAIL_HIDDEN)
        return predictor_first_detail(details) +
               model->members->network.layers[details.layer - 1].width;
    return predictor_first_detail(details) + (by_class ? model->classes.count : head->width);
}

struct predictor predictor_new(const struct model *model, struct details details)
{
    size_t width = predictor_width(model, details), outputs = 0;
    struct pass *passes = allocate(model->count + model->interval_count, sizeof *passes);
    for (size_t i = 0; i < model->count; i++) {
        passes[i] = pass_new(&model->members[i].network, PREDICTOR_ROWS, false);
        if (!model_starts_encoder(model, i))
            pass_share_inputs(&passes[i], &passes[i - 1]);
        outputs = MAX(outputs, model->members[i].head.width);
    }
    for (size_t i = 0; i < model->interval_count; i++) {
        const struct member *noise = &model->intervals[i].noise;
        size_t owner = 0;
        while (model->members[owner].encoder != noise->encoder)
            owner++;
        passes[model->count + i] = pass_new(&noise->network, PREDICTOR_ROWS, false);
        pass_share_inputs(&passes[model->count + i], &passes[owner]);
    }
    return (struct predictor){
        .model = model,
        .details = details,
        .width = width,
        .results = allocate(PREDICTOR_ROWS, width * sizeof(double)),
        .scores = allocate(PREDICTOR_ROWS, model->classes.count * sizeof(double)),
        .passes = passes,
        .scratch = encoder_new_scratch(model->members->encoder),
        .decoded = allocate(outputs + model->classes.count, sizeof(double)),
    };
}

void predictor_free(struct predictor *predictor)
{
    for (size_t i = 0; i < predictor->model->count + predictor->model->interval_count; i++)
        pass_free(&predictor->passes[i]);
    free(predictor->passes);
    free(predictor->results);
    free(predictor->scores);
    free(predictor->scratch);
    free(predictor->decoded);
}

/* Whether the logits come from the mean output, and are not themselves a mean. */
static bool inverts_outputs(const struct predictor *predictor)
{
    enum activation_shape shape = predictor->model->members->head.activation->shape;
    return predictor->details.kind == DETAIL_LOGITS && predictor->model->count > 1 &&
           (shape == SHAPE_SIGMOID || shape == SHAPE_ROW);
}

/* Where a member's class stands among the model's. */
static size_t class_place(const struct predictor *predictor, const struct head *head, size_t class)
{
    return vocabulary_place(&predictor->model->classes, (double)head->classes.ids[class]);
}

/* A regression's outputs are put in the first member's scale. */
static void add_outputs(const struct predictor *predictor, const struct member *member,
                        const float *logits, double *sums)
{
    const struct head *head = &member->head;
    const struct scaler *own = &head->scaler, *first = &predictor->model->members->head.scaler;
    bool of_logits = predictor->details.kind == DETAIL_LOGITS && !inverts_outputs(predictor);
    for (size_t i = 0; i < head->width; i++) {
        double x = of_logits ? logits[i] : predictor->decoded[i];
        if (head->kind == &regression_head)
            x = (own->centre - first->centre) / first->scale + own->scale / first->scale * x;
        size_t place = head->kind == &local_code_head ? class_place(predictor, head, i) : i;
        sums[place] += member->weight * x;
    }
}

static void add_member(const struct predictor *predictor, size_t index, size_t row)
{
    const struct member *member = &predictor->model->members[index];
    const struct head *head = &member->head;
    const float *logits = pass_logits(&predictor->passes[index], row);
    double *result = predictor->results + row * predictor->width;
    double *sums = predictor_scores(predictor, row), *scores = predictor->decoded + head->width;
    for (size_t i = 0; i < head->width; i++)
        *result = isfinite(logits[i]) ? *result : NAN;
    if (isnan(*result))
        return;
    double prediction = head_decode(head, logits, predictor->decoded, scores);
    *result = head->classes.count ? prediction : *result + member->weight * prediction;
    for (size_t i = 0; i < head->classes.count; i++)
        sums[class_place(predictor, head, i)] += member->weight * scores[i];
    if (predictor->details.kind == DETAIL_OUTPUTS || predictor->details.kind == DETAIL_LOGITS)
        add_outputs(predictor, member, logits, result + predictor_first_detail(predictor->details));
}

/* Leaves the mean half-width where the interval's ends will go. */
static void add_intervals(const struct predictor *predictor, size_t index, size_t rows)
{
    const struct model *model = predictor->model;
    const struct pass *pass = &predictor->passes[model->count + index];
    double score = conformal_quantile(&model->intervals[index].conformal, predictor->details.level);
    pass_forward(pass, 0, rows);
    for (size_t row = 0; row < rows; row++)
        predictor->results[row * predictor->width + 1] +=
            score * conformal_unit(*pass_logits(pass, row)) / (double)model->interval_count;
}

double predictor_best_class(const struct model *model, const double *scores)
{
    size_t best = 0;
    for (size_t i = 1; i < model->classes.count; i++)
        best = scores[i] > scores[best] ? i : best;
    return (double)model->classes.ids[best];
}

static void finish_row(const struct predictor *predictor, size_t row)
{
    const struct model *model = predictor->model;
    const struct head *head = &model->members->head;
    const double *scores = predictor_scores(predictor, row);
    double *result = predictor->results + row * predictor->width;
    size_t first = predictor_first_detail(predictor->details);
    if (model->classes.count && model->count > 1 && !isnan(*result))
        *result = predictor_best_class(model, scores);
    if (predictor->details.level > 0) {
        result[2] = *result + result[1];
        result[1] = *result - result[1];
    }
    for (size_t i = first; i < predictor->width; i++) {
        if (isnan(*result))
            result[i] = NAN;
        else if (predictor->details.kind == DETAIL_SCORES)
            result[i] = scores[i - first];
        else if (predictor->details.kind == DETAIL_HIDDEN)
            result[i] = pass_row(predictor->passes, predictor->details.layer, row)[i - first] + 0.0;
        else if (inverts_outputs(predictor))
            result[i] = activation_invert(head->activation, result[i]) / head->steepness;
    }
}

double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count)
{
    const struct model *model = predictor->model;
    memset(predictor->results, 0, count * predictor->width * sizeof(double));
    memset(predictor->scores, 0, count * model->classes.count * sizeof(double));
    for (size_t m = 0; m < model->count; m++) {
        const struct pass *pass = &predictor->passes[m];
        for (size_t i = 0; i < count && model_starts_encoder(model, m); i++)
            encoder_apply(model->members[m].encoder, rows[i], predictor->scratch, pass->levels, i);
        pass_forward(pass, 0, count);
        for (size_t i = 0; i < count; i++)
            add_member(predictor, m, i);
    }
    for (size_t i = 0; i < model->interval_count && predictor->details.level > 0; i++)
        add_intervals(predictor, i, count);
    for (size_t i = 0; i < count; i++)
        finish_row(predictor, i);
    return predictor->results;
}

struct job {
    const struct model *model;
    struct details details;
    struct subset rows;
    size_t parts;
    double *results;
};

static void run_part(void *context, size_t part)
{
    const struct job *job = context;
    struct predictor predictor = predictor_new(job->model, job->details);
    size_t end = job->rows.count * (part + 1) / job->parts;
    for (size_t first = job->rows.count * part / job->parts, count; first < end; first += count) {
        struct grid_row rows[PREDICTOR_ROWS];
        count = MIN(PREDICTOR_ROWS, end - first);
        for (size_t i = 0; i < count; i++)
            rows[i] = grid_row(&job->rows.dataset->inputs, job->rows.rows[first + i]);
        memcpy(job->results + first * predictor.width, predictor_run(&predictor, rows, count),
               count * predictor.width * sizeof(double));
    }
    predictor_free(&predictor);
}

double *predictor_run_all(const struct model *model, struct details details, struct subset rows)
{
    struct job job = {
        .model = model,
        .details = details,
        .rows = rows,
        .parts = MIN(pool_threads(), divide_up(rows.count, PREDICTOR_ROWS)),
        .results = allocate(rows.count, predictor_width(model, details) * sizeof(double)),
    };
    pool_run(run_part, &job, job.parts);
    return job.results;
}
