#undef _XOPEN_SOURCE /* on the BSDs and macOS it hides _SC_NPROCESSORS_ONLN */
#define _GNU_SOURCE  /* sched_getaffinity */
#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A waiting thread spins, then offers its CPU to other processes, and only then sleeps. */
enum { SPINS = 4000, YIELDS = 1000, STACK_BYTES = 2 << 20 };
enum { LINE_BYTES = 64 };

/* The indexes of one thread that nobody has taken: first << 32 | end. */
struct share {
    _Alignas(CACHE_LINE) _Atomic uint64_t range;
};

static struct share shares[POOL_MAX_THREADS];
static _Alignas(CACHE_LINE) _Atomic uint64_t jobs_posted;
static _Alignas(CACHE_LINE) _Atomic uint64_t tasks_done;
static _Alignas(CACHE_LINE) _Atomic size_t thread_limit, sleepers;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t advanced = PTHREAD_COND_INITIALIZER;
static pool_task *job_task;
static void *job_context;
static uint64_t job_goal; /* tasks_done at the end of a job that is not finished; else 0 */
static _Thread_local bool in_task;

/* Whoever starts a job takes share 0 of it. If that is a worker with the last long task, the main
 * thread takes that worker's share. */
static _Thread_local size_t own_share;
static _Atomic size_t vacant_share;

static pool_task *long_task;
static void *long_context;
static _Atomic size_t long_count, long_untaken, long_unfinished;

static struct pool_call *queue[POOL_MAX_QUEUED];
static _Alignas(CACHE_LINE) _Atomic uint64_t calls_queued, calls_taken;

/* The file holds "QUOTA PERIOD", or "max PERIOD". */
size_t pool_quota(const char *path)
{
    char line[LINE_BYTES] = "", *rest;
    FILE *file = fopen(path, "r");
    bool found = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    size_t quota = strtoul(line, &rest, 10), period = strtoul(rest, NULL, 10);
    return found && quota && period ? divide_up(quota, period) : SIZE_MAX;
}

/* Those that the process may run on, or fewer under a container's quota. */
static size_t usable_cpus(void)
{
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0) {
        size_t quota = pool_quota("/sys/fs/cgroup/cpu.max");
        return MIN((size_t)CPU_COUNT(&set), quota);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(online, 1);
}

size_t pool_threads(void)
{
    if (!thread_limit)
        pool_set_threads(usable_cpus());
    return thread_limit;
}

void pool_set_threads(size_t threads)
{
    thread_limit = MIN(threads, POOL_MAX_THREADS);
}

static void await(_Atomic uint64_t *counter, uint64_t goal)
{
    for (int tries = 0; tries < SPINS + YIELDS; tries++) {
        if (*counter >= goal)
            return;
        if (tries >= SPINS)
            sched_yield();
    }
    pthread_mutex_lock(&lock);
    sleepers++;
    while (*counter < goal)
        pthread_cond_wait(&advanced, &lock);
    sleepers--;
    pthread_mutex_unlock(&lock);
}

static void advance(_Atomic uint64_t *counter, uint64_t by)
{
    *counter += by;
    if (sleepers) {
        pthread_mutex_lock(&lock);
        pthread_cond_broadcast(&advanced);
        pthread_mutex_unlock(&lock);
    }
}

/* The owner takes from the front of its share, and a helper from the back. */
static bool take(struct share *share, bool owner, size_t *index)
{
    uint64_t range = share->range;
    while (range >> 32 < (uint32_t)range) {
        uint64_t rest = owner ? range + (UINT64_C(1) << 32) : range - 1;
        *index = owner ? range >> 32 : (uint32_t)rest;
        if (atomic_compare_exchange_weak(&share->range, &range, rest))
            return true;
    }
    return false;
}

/* A job cannot end while a task of it is taken, so even a late thread reads the right job. */
static void work(size_t self)
{
    size_t threads = thread_limit, done = 0, index;
    in_task = true;
    for (size_t i = 0; self < threads && i < threads; i++)
        for (; take(&shares[(self + i) % threads], i == 0, &index); done++)
            job_task(job_context, index);
    in_task = false;
    if (done)
        advance(&tasks_done, done);
}

/* False if the queue was empty. */
static bool take_call(void)
{
    for (uint64_t next = calls_taken; next < calls_queued;) {
        if (!atomic_compare_exchange_weak(&calls_taken, &next, next + 1))
            continue;
        struct pool_call *call = queue[next % POOL_MAX_QUEUED];
        in_task = true;
        call->task(call->context, call->index);
        in_task = false;
        advance(&call->done, 1);
        return true;
    }
    return false;
}

/* False if none was waiting. */
static bool take_long_task(void)
{
    for (size_t untaken = long_untaken; untaken > 0;) {
        if (!atomic_compare_exchange_weak(&long_untaken, &untaken, untaken - 1))
            continue;
        long_task(long_context, long_count - untaken);
        long_unfinished--;
        advance(&jobs_posted, 1); /* the main thread may be waiting for the end */
        return true;
    }
    return false;
}

/* Queued calls come before a job. The thread that started the job will use its results, so they are
 * better off in that thread's cache. */
static void *worker(void *share)
{
    own_share = (size_t)((struct share *)share - shares);
    for (;;) {
        uint64_t seen = jobs_posted;
        if (take_call())
            continue;
        work(own_share);
        if (!take_long_task())
            await(&jobs_posted, seen + 1);
    }
    return NULL;
}

/* Signals are left to the main thread. If a thread cannot start, the others take its share. */
static void start_workers(size_t threads)
{
    static size_t started = 1;
    for (; started < threads; started++) {
        pthread_t thread;
        pthread_attr_t attributes;
        sigset_t all, before;

        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        if (pthread_create(&thread, &attributes, worker, &shares[started]) == 0)
            pthread_detach(thread);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
        pthread_attr_destroy(&attributes);
    }
}

size_t pool_free_threads(void)
{
    return in_task || long_unfinished > 1 ? 1 : pool_threads();
}

void pool_finish(void)
{
    if (in_task || !job_goal)
        return;
    work(0);
    await(&tasks_done, job_goal);
    job_goal = 0;
}

/* Returns false if the job was not worth sharing, and is done. */
static bool post(size_t threads, pool_task *task, void *context, size_t count)
{
    threads = MIN(MIN(threads, pool_free_threads()), count);
    if (threads < 2) {
        for (size_t i = 0; i < count; i++)
            task(context, i);
        return false;
    }
    pool_finish();
    start_workers(threads);
    job_goal = tasks_done + count;
    vacant_share = own_share;
    job_task = task;
    job_context = context;
    for (size_t i = 0; i < threads; i++)
        shares[i].range = (count * i / threads) << 32 | count * (i + 1) / threads;
    advance(&jobs_posted, 1);
    return true;
}

void pool_start(pool_task *task, void *context, size_t count)
{
    post(POOL_MAX_THREADS, task, context, count);
}

void pool_run_on(size_t threads, pool_task *task, void *context, size_t count)
{
    if (post(threads, task, context, count))
        pool_finish();
}

void pool_run(pool_task *task, void *context, size_t count)
{
    pool_run_on(POOL_MAX_THREADS, task, context, count);
}

void pool_run_long(pool_task *task, void *context, size_t count)
{
    if (pool_free_threads() < 2 || long_unfinished) {
        for (size_t i = 0; i < count; i++)
            task(context, i);
        return;
    }
    pool_finish();
    start_workers(MIN(pool_threads(), count));
    long_task = task;
    long_context = context;
    long_count = long_unfinished = count;
    long_untaken = count;
    advance(&jobs_posted, 1);
    while (take_long_task())
        continue;
    for (uint64_t seen = jobs_posted; long_unfinished; seen = jobs_posted) {
        work(vacant_share);
        await(&jobs_posted, seen + 1);
    }
}

void pool_enqueue(struct pool_call *call)
{
    start_workers(MIN(pool_threads(), POOL_MAX_QUEUED));
    call->done = 0;
    queue[calls_queued % POOL_MAX_QUEUED] = call;
    calls_queued++;
    advance(&jobs_posted, 1);
}

void pool_await(struct pool_call *call)
{
    while (!call->done && take_call())
        continue;
    await(&call->done, 1);
}
