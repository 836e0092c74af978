#include "base/progress.h"

#include "base/message.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define DELAY_SECONDS 0.5
#define REDRAW_SECONDS 0.1
#define MAX_SECONDS_SHOWN 120

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool active;
static struct bar {
    const char *what;
    double done, total;
    double started, next_drawing; /* in seconds */
} bar;

double progress_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void progress_start(const char *what, double total)
{
    double time = progress_seconds();
    pthread_mutex_lock(&lock);
    bar = (struct bar){
        .what = what, .total = total, .started = time, .next_drawing = time + DELAY_SECONDS};
    active = !message_quiet && isatty(STDERR_FILENO);
    pthread_mutex_unlock(&lock);
}

static void draw(double time)
{
    static const char full[] = "##############################";
    const int width = sizeof full - 1;
    double share = fmin(fmax(bar.done / bar.total, 0), 1);
    double seconds_left = (time - bar.started) * (1 - share) / share;
    bool minutes = seconds_left > MAX_SECONDS_SHOWN;
    char line[MESSAGE_SIZE], left[64] = "";
    if (share > 0)
        snprintf(left, sizeof left, ", about %.0f %s left",
                 ceil(minutes ? seconds_left / 60 : seconds_left), minutes ? "min" : "s");
    snprintf(line, sizeof line, "%s: %s [%-*.*s] %.0f%%%s", message_program, bar.what, width,
             (int)(share * width), full, floor(100 * share), left);
    message_set_status(line);
    bar.next_drawing = time + REDRAW_SECONDS;
}

void progress_advance(double amount)
{
    if (!active)
        return;
    double time = progress_seconds();
    pthread_mutex_lock(&lock);
    bar.done += amount;
    if (active && time >= bar.next_drawing)
        draw(time);
    pthread_mutex_unlock(&lock);
}

void progress_end(void)
{
    pthread_mutex_lock(&lock);
    active = false;
    message_clear_status();
    pthread_mutex_unlock(&lock);
}
