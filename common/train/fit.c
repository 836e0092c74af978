#include "train/fit.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "data/folds.h"
#include "train/backprop.h"
#include "train/perceptron.h"
#include "train/snapshot.h"

#include <stdlib.h>

#define WARM_UP 0.05     /* the share of the steps over which the rate rises */
#define ADAM_MEMORY 0.99 /* beta 2 */
#define FURTHER_RATE 0.3 /* the share of the rate that the further epochs take */

struct run {
    const struct recipe *recipe;
    struct backprop *backprop;
    struct journal *journal;
    struct random random;
    size_t *order, rows, batches;
    double step, steps;
    double momentum_left, memory_left; /* of the moments' zero start */
};

/* The rate rises from 0, and then falls back to it. */
static struct update next_update(struct run *run)
{
    const struct recipe *recipe = run->recipe;
    double rise = (run->step + 1) / (WARM_UP * run->steps + 1);
    double fall = (run->steps - run->step) / ((1 - WARM_UP) * run->steps);
    double rate = recipe->rate * MIN(MIN(rise, fall), 1), correction = 1;
    run->step++;
    if (recipe->optimizer != OPTIMIZER_SGD) {
        run->momentum_left *= run->momentum_left > 1e-30 ? recipe->momentum : 0;
        run->memory_left *= run->memory_left > 1e-30 ? ADAM_MEMORY : 0;
        correction = sqrt(1 - run->memory_left) / (1 - run->momentum_left);
    }
    return (struct update){(float)(rate * correction), (float)(1 - rate * recipe->decay),
                           (float)recipe->momentum, (float)ADAM_MEMORY};
}

/* The batches are even in size, so that no last few rows weigh as much as a full one. */
static double run_epoch(struct run *run)
{
    double loss = 0;
    random_shuffle(&run->random, run->order, run->rows);
    for (size_t batch = 0, first = 0, count; batch < run->batches && isfinite(loss);
         batch++, first += count) {
        count = run->rows / run->batches + (batch < run->rows % run->batches);
        run->backprop->pass.key = random_next(&run->random);
        loss += backprop_step(run->backprop, run->order + first, count, next_update(run));
        journal_progress(run->journal, (double)batch / (double)run->batches);
    }
    return loss / (double)run->rows;
}

static void check_finite(const struct network *network, double loss, const struct recipe *recipe,
                         struct journal *journal)
{
    bool finite = isfinite(loss);
    for (const struct layer *layer = network->layers; layer <= network_output(network); layer++)
        for (size_t i = 0; i < packed_size(&layer->weights); i++)
            finite &= isfinite(layer->weights.values[i]) != 0;
    if (finite)
        return;
    journal_clear(journal);
    die("training diverged: the loss or a weight is no longer finite; try a --rate below %g%s",
        recipe->rate, recipe->scale == SCALE_NONE ? ", or --scale standard" : "");
}

static void sharpen(struct network *network, float factor)
{
    const struct packed *weights = &network_output(network)->weights;
    for (size_t i = 0; i < packed_size(weights); i++)
        weights->values[i] *= factor;
}

static void descend(const struct lesson *lesson, struct network *network, struct exam *exam,
                    const struct recipe *recipe, struct journal *journal)
{
    size_t rows = lesson->rows.count, batches = divide_up(rows, (size_t)recipe->batch);
    struct run run = {recipe,
                      backprop_new(lesson, network, divide_up(rows, batches), recipe->optimizer),
                      journal,
                      random_start((uint64_t)recipe->seed, 0),
                      duplicate(lesson->rows.rows, rows, sizeof *run.order),
                      rows,
                      batches,
                      .steps = (double)batches * (double)recipe->epochs,
                      1,
                      1};
    struct snapshot best = {0};
    double least = INFINITY;
    long best_epoch = 0;

    run.backprop->pass.dropout = (float)recipe->dropout;
    for (long epoch = 1; epoch <= recipe->epochs; epoch++) {
        double loss = run_epoch(&run);
        struct marks marks = exam ? exam_take(exam) : (struct marks){NAN, NAN};
        check_finite(network, loss + (exam ? marks.loss : 0), recipe, journal);
        journal_epoch(journal, loss, marks);
        if (marks.loss < least) {
            least = marks.loss;
            best_epoch = epoch;
            snapshot_take(&best, network);
        }
        if (recipe->patience != UNSET && epoch - best_epoch >= recipe->patience)
            break;
    }
    journal_clear(journal);
    snapshot_restore(&best, network);
    backprop_free(run.backprop);
    free(run.order);
}

/* Parts the rows into new subsets. Each class keeps a row to learn from. */
static void hold_out(const struct examples *examples, struct subset all,
                     const struct recipe *recipe, struct subset *kept, struct subset *held)
{
    size_t *folds =
        folds_assign(examples, &all, (struct fold_rules){2, recipe->holdout, recipe->seed});
    const struct labels *labels = examples->columns[examples->target].labels;
    bool *learned = allocate(labels ? labels_count(labels) : 0, sizeof *learned);
    for (size_t pass = 0; pass < 2 && labels; pass++) {
        for (size_t i = 0; i < all.count; i++) {
            bool *class = &learned[(size_t)examples->targets[all.rows[i]]];
            folds[i] |= pass && !*class;
            *class |= folds[i];
        }
    }
    *held = folds_select(folds, &all, all.count, 0, true);
    *kept = folds_select(folds, &all, all.count, 0, false);
    free(learned);
    free(folds);
}

/* The holdout has done its work, and is now learned from too. */
static void go_further(struct model *model, const struct examples *examples, struct subset rows,
                       const struct recipe *recipe, struct journal *journal)
{
    struct recipe further = *recipe;
    struct lesson lesson = lesson_new(model, examples, examples_usable(examples, &rows), recipe);
    further.epochs = recipe->further_epochs;
    further.rate *= FURTHER_RATE;
    descend(&lesson, &model->network, NULL, &further, journal);
    lesson_free(&lesson);
}

/* Smoothed targets make a network unsure, and long training too sure. Returns the factor on its net
 * inputs that sets its probabilities right. */
static float calibrate(struct lesson *test, struct exam *exam)
{
    if (!exam || test->smoothing == 0)
        return 1;
    test->smoothing = 0;
    exam_take(exam);
    return exam_best_sharpness(exam);
}

void fit_model(struct model *model, const struct examples *examples, struct subset rows,
               const struct examples *validation, const struct recipe *recipe,
               struct journal *journal)
{
    struct subset kept, held = validation ? examples_usable(validation, NULL) : (struct subset){0};
    if (recipe->holdout > 0 && !validation)
        hold_out(examples, rows, recipe, &kept, &held);
    else
        kept = examples_usable(examples, &rows);
    struct lesson lesson = lesson_new(model, examples, kept, recipe);
    struct lesson test = lesson_new(model, validation ? validation : examples, held, recipe);
    struct exam *exam = held.count ? exam_new(&test) : NULL;
    if (!exam && recipe->holdout > 0)
        die("there are too few rows to hold any out");

    model->logistic = model->words && lesson.criterion.width == 1 &&
                      recipe->output->shape == SHAPE_SIGMOID && recipe->loss == LOSS_CROSS_ENTROPY;
    journal->epochs = recipe->epochs + recipe->further_epochs;
    if (recipe_is_perceptron(recipe))
        perceptron_fit(&lesson, &model->network, recipe, journal);
    else
        descend(&lesson, &model->network, exam, recipe, journal);
    float sharpness = calibrate(&test, exam);
    if (recipe->further_epochs)
        go_further(model, examples, rows, recipe, journal);
    sharpen(&model->network, sharpness);
    check_finite(&model->network, 0, recipe, journal);
    if (exam)
        exam_free(exam);
    lesson_free(&test);
    lesson_free(&lesson);
}
