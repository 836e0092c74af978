#include "train/log.h"

#include "base/message.h"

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

struct train_log train_log_open(const char *path, const struct writer_config *config)
{
    struct train_log log = {.has_bar = !message_quiet && isatty(STDERR_FILENO), .start = now()};
    if (path) {
        log.out = writer_open(config, path);
        writer_word(&log.out, "epoch\tloss\tvalidation_loss\tvalidation_error\tseconds");
        writer_end_header(&log.out);
        writer_flush(&log.out);
    }
    return log;
}

void train_log_progress(struct train_log *log, double share)
{
    static const char full[] = "##############################";
    if (!log->has_bar || now() - log->drawn < REDRAW_SECONDS)
        return;
    log->drawn = now();
    double done = ((double)log->epoch + share) / (double)log->epochs;
    fprintf(stderr, "\r%s: [%-*.*s] %ld of %ld epochs, %.0f s\033[K", message_program,
            (int)sizeof full - 1, (int)(done * (sizeof full - 1)), full, log->epoch, log->epochs,
            now() - log->start);
}

void train_log_epoch(struct train_log *log, double loss, struct metrics validation)
{
    log->epoch++;
    train_log_progress(log, 0);
    if (!log->out.path)
        return;
    struct writer *out = &log->out;
    writer_count(out, (double)log->epoch);
    writer_number(out, loss);
    writer_number(out, validation.loss);
    writer_number(out, validation.error);
    writer_number(out, now() - log->start);
    writer_end_row(out);
    writer_flush(out);
}

void train_log_clear(struct train_log *log)
{
    if (log->drawn > 0)
        fputs("\r\033[K", stderr);
    log->drawn = 0;
}

void train_log_close(struct train_log *log)
{
    train_log_clear(log);
    if (log->out.path)
        writer_close(&log->out);
}
