/* progress [OPTION]...: shows a bar, with a warning when half of the work is done. */
#include "base/progress.h"
#include "base/message.h"
#include "base/pool.h"
#include "cli/options.h"

#include <time.h>

static void advance(void *context, size_t index)
{
    (void)context;
    (void)index;
    progress_advance(1);
}

static void pause_for(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

int main(int argc, char **argv)
{
    options_parse(&(struct command){.name = "progress"}, argc, argv);
    progress_start("working", 2000);
    pool_run(advance, NULL, 1000);
    pause_for(600);
    progress_advance(0);
    warning("halfway");
    pause_for(150);
    progress_advance(1000);
    progress_end();
}
