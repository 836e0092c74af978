#include "train/journal.h"

#include "base/file.h"
#include "base/message.h"
#include "data/load.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.1

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void journal_announce(const struct model *model, const struct examples *examples, size_t rows,
                      const struct recipe *recipe)
{
    const struct network *network = &model->network;
    struct buffer shape = {0};
    char task[64] = "regress";
    if (model_classes(model))
        snprintf(task, sizeof task, "classify into %zu classes", model_classes(model));
    format_count(&shape, (double)network->layers[0].inputs);
    for (size_t i = 0; i < network->depth; i++) {
        buffer_add_byte(&shape, '-');
        format_count(&shape, (double)network->layers[i].width);
    }
    note("%s; target %s; %zu rows; network %s, %s%s%s; %s%ld epoch%s", task,
         examples_describe(examples, model->target), rows, buffer_text(&shape),
         recipe->depth ? network->layers[0].activation->name : "", recipe->depth ? " and " : "",
         recipe->output->name, recipe_is_perceptron(recipe) ? "at most " : "",
         recipe->epochs + recipe->further_epochs, plural((double)recipe->epochs));
    buffer_free(&shape);
}

struct journal journal_open(const char *path)
{
    struct journal journal = {path, -1, !message_quiet && isatty(STDERR_FILENO), .start = now()};
    if (path) {
        struct writer out = {.config = &load_settings.output};
        journal.descriptor = file_create(path);
        writer_word(&out, "epoch\tloss\tvalidation_loss\tvalidation_error\tseconds");
        writer_end_header(&out);
        file_write(journal.descriptor, path, &out.text);
        buffer_free(&out.text);
    }
    return journal;
}

void journal_progress(struct journal *journal, double share)
{
    static const char full[] = "##############################";
    if (!journal->has_bar || now() - journal->drawn < REDRAW_SECONDS)
        return;
    journal->drawn = now();
    double done = ((double)journal->epoch + share) / (double)journal->epochs;
    fprintf(stderr, "\r%s: [%-*.*s] %ld of %ld epochs, %.0f s\033[K", message_program,
            (int)sizeof full - 1, (int)(done * (sizeof full - 1)), full, journal->epoch,
            journal->epochs, now() - journal->start);
}

void journal_epoch(struct journal *journal, double loss, struct marks validation)
{
    journal->epoch++;
    journal_progress(journal, 0);
    if (!journal->path)
        return;
    struct writer out = {.config = &load_settings.output};
    writer_count(&out, (double)journal->epoch);
    writer_number(&out, loss);
    writer_number(&out, validation.loss);
    writer_number(&out, validation.error);
    writer_number(&out, now() - journal->start);
    writer_end_row(&out);
    file_write(journal->descriptor, journal->path, &out.text);
    buffer_free(&out.text);
}

void journal_clear(struct journal *journal)
{
    if (journal->drawn > 0)
        fputs("\r\033[K", stderr);
    journal->drawn = 0;
}

void journal_close(struct journal *journal)
{
    journal_clear(journal);
    if (journal->path)
        file_close(journal->descriptor, journal->path);
}
