#include "train/cross.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "data/folds.h"
#include "data/load.h"
#include "net/answer.h"
#include "text/writer.h"
#include "train/build.h"
#include "train/fit.h"

#include <stdlib.h>

enum { SMALL_CELLS = 20000, MUCH = 1 << 18 };

struct job {
    const struct examples *examples;
    const struct recipe *asked;
    size_t *folds; /* of each row */
    size_t *classes, class_count;
    struct writer header;
    struct writer *answers; /* for each fold, the lines of its rows */
};

/* Then whole folds run side by side; otherwise the threads share each one. */
static bool is_small(const struct examples *examples)
{
    return examples->rows * examples->width <= SMALL_CELLS;
}

static void write_row(const struct job *job, struct answerer *answerer, size_t place, size_t row,
                      const struct answer_style *style)
{
    const struct examples *examples = job->examples;
    const struct labels *labels = examples->columns[examples->target].labels;
    struct writer *out = &job->answers[job->folds[row]];
    double truth = examples->targets[row];
    if (isnan(truth))
        writer_word(out, "NA");
    else if (labels)
        writer_label(out, labels_text(labels, (size_t)truth));
    else
        writer_exact(out, truth);
    if (!answerer_write(answerer, place, style, out))
        die("data row %zu has values so large that the network overflowed", row + 1);
    if (examples->kept_ends) {
        size_t start = row ? examples->kept_ends[row - 1] : 0;
        writer_copy(out, examples->kept.text.data + start, examples->kept_ends[row] - start);
    }
    writer_count(out, (double)job->folds[row] + 1);
    writer_end_row(out);
}

static void answer_fold(struct job *job, const struct model *model, size_t fold)
{
    const struct examples *examples = job->examples;
    struct subset rows = folds_select(job->folds, NULL, examples->rows, fold, true);
    struct encoder encoder = encoder_new(model, examples);
    struct answerer answerer = answerer_new(model, &encoder);
    struct answer_style style = answer_usual_style(model);
    style.classes = job->classes;
    style.class_count = job->class_count;
    if (fold == 0) {
        writer_word(&job->header, "truth");
        answer_write_names(model, &style, &job->header);
    }
    for (size_t first = 0, count; first < rows.count; first += count) {
        count = MIN(ANSWER_ROWS, rows.count - first);
        for (size_t i = 0; i < count; i++)
            answerer_put(&answerer, i, grid_row(&examples->inputs, rows.rows[first + i]));
        pass_forward(&answerer.pass, 0, count);
        for (size_t i = 0; i < count; i++)
            write_row(job, &answerer, i, rows.rows[first + i], &style);
    }
    answerer_free(&answerer);
    encoder_free(&encoder);
    free(rows.rows);
}

static void run_fold(void *context, size_t fold)
{
    struct job *job = context;
    const struct examples *examples = job->examples;
    struct subset others = folds_select(job->folds, NULL, examples->rows, fold, false);
    struct subset rows = examples_usable(examples, &others);
    struct recipe recipe = *job->asked;
    if (!rows.count)
        die("fold %zu leaves no rows to train on", fold + 1);

    recipe_plan_network(&recipe, examples, rows.count);
    struct model model = build_model(examples, rows, &recipe, fold > 0);
    recipe_plan_training(&recipe, &model, rows.count);
    if (fold == 0)
        journal_announce(&model, examples, rows.count, &recipe);
    struct journal journal = is_small(examples) ? (struct journal){0} : journal_open(NULL);
    fit_model(&model, examples, rows, NULL, &recipe, &journal);
    answer_fold(job, &model, fold);
    model_free(&model);
    free(rows.rows);
    free(others.rows);
}

static void write_in_order(struct job *job, size_t folds)
{
    struct writer *out = &job->header;
    size_t *written = allocate(folds, sizeof *written);
    if (job->examples->kept_ends)
        writer_copy(out, job->examples->kept_names.text.data,
                    job->examples->kept_names.text.length);
    writer_word(out, "fold");
    writer_end_header(out);
    for (size_t row = 0; row < job->examples->rows; row++) {
        size_t fold = job->folds[row];
        const char *line = buffer_text(&job->answers[fold].text) + written[fold];
        size_t length = strcspn(line, "\n") + 1;
        writer_copy(out, line, length);
        written[fold] += length;
        if (out->text.length >= MUCH)
            writer_flush(out);
    }
    writer_close(out);
    free(written);
}

void cross_validate(const struct examples *examples, const struct recipe *asked)
{
    const struct labels *labels = examples->columns[examples->target].labels;
    size_t folds = (size_t)fold_settings.folds;
    struct job job = {examples, asked, folds_assign(examples, NULL, fold_settings)};
    job.answers = allocate(folds, sizeof *job.answers);
    job.header = writer_open(&load_settings.output, NULL);
    for (size_t i = 0; i < folds; i++)
        job.answers[i].config = &load_settings.output;
    job.classes = labels ? labels_sorted(labels, NULL, &job.class_count) : NULL;
    pool_run_on(is_small(examples) ? folds : 1, run_fold, &job, folds);
    write_in_order(&job, folds);
    for (size_t i = 0; i < folds; i++)
        buffer_free(&job.answers[i].text);
    free(job.answers);
    free(job.classes);
    free(job.folds);
}
