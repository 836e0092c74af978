/* The steps of train() fill the progress bar exactly, and none is done without need. This program
 * has a bar of its own, in place of the library's. */
#include "base/progress.h"
#include "made.h"
#include "train/train.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double done, steps;

void progress_start(const char *what, double total)
{
    (void)what;
    (void)total;
}

void progress_advance(double amount)
{
    pthread_mutex_lock(&lock);
    EXPECT(amount > -1e-9);
    done += amount;
    steps++;
    pthread_mutex_unlock(&lock);
}

void progress_end(void)
{
}

double progress_seconds(void)
{
    return 0;
}

static void on_planned(struct plan *plan, void *trial_folds)
{
    plan->trial_folds = *(size_t *)trial_folds;
    plan->blend = plan->trial_folds ? BLEND_BEST : plan->blend;
}

/* The level of the last two months is new. */
static struct subset dated_table(void)
{
    FILE *file = start_table("day x y");
    for (int i = 0; i < 336; i++)
        fprintf(file, "2001-%02d-%02d %d %g\n", 1 + i / 28, 1 + i % 28, i % 5,
                i % 5 + (i > 280 ? 20 : 0) + normal() / 10);
    return end_table(file);
}

static bool doubts_later_rows(const struct model *model)
{
    for (size_t i = 0; i < model->intervals->doubt_count; i++)
        if (model->intervals->doubts[i].cause == DOUBT_AFTER)
            return true;
    return false;
}

static struct plan trained(bool ordered, size_t trial_folds, struct train_caller caller)
{
    struct train_request *request = new_request();
    request->ensemble = 10;
    request->ordered = ordered;
    struct plan plan = plan_start(request, dated_table());
    caller.on_planned = on_planned;
    caller.context = &trial_folds;
    caller.log = &(struct train_log){.work = 3};
    done = steps = 0;
    train(&plan, caller);
    EXPECT(done < 3 + 1e-6 && steps > 1000);
    EXPECT(done > 3 - 1e-6 || ordered || trial_folds); /* a trial may leave nothing to fit */
    return plan;
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    struct train_caller all = {.wants_scores = true, .wants_intervals = true};
    struct plan plan = trained(false, 0, all);
    EXPECT(plan.scores.count == 2 && doubts_later_rows(&plan.model));
    plan = trained(true, 0, all);
    EXPECT(doubts_later_rows(&plan.model));

    /* The rows of a random fold are not later than the others, so it needs no backtest. */
    plan = trained(false, 0, (struct train_caller){.wants_intervals = true});
    EXPECT(plan.scores.count == 0 && !doubts_later_rows(&plan.model));
    EXPECT(trained(false, 2, (struct train_caller){0}).model.interval_count == 0);
}
