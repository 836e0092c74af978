/* The process's one pool of threads. They start at the first job that can use them. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stddef.h>
#include <stdint.h>

enum { POOL_MAX_THREADS = 256, POOL_MAX_QUEUED = 16 };

typedef void pool_task(void *context, size_t index);

/* How many threads work on a job, the caller included; at first, the CPUs that we may use. */
size_t pool_threads(void);
void pool_set_threads(size_t threads);

/* The CPUs that a cgroup's file cpu.max allows, rounded up; SIZE_MAX if there is no limit. */
size_t pool_quota(const char *path);

/* Calls task(context, i) for each i below `count`, and returns when all are done. A thread takes
 * the same share of the indexes each time, which keeps its cache warm, and then helps the others.
 * Called from within a task, it runs on that task's thread alone. */
void pool_run(pool_task *task, void *context, size_t count);

/* The same, in at most this many shares. */
void pool_run_on(size_t threads, pool_task *task, void *context, size_t count);

/* The same in two halves, between which the other threads work and the caller may do something
 * else. A job that is shared first finishes the one before it. */
void pool_start(pool_task *task, void *context, size_t count);
void pool_finish(void);

/* For long tasks, which start jobs of their own. The threads take them in rising order. When only
 * one is left unfinished, the idle threads share its jobs. */
void pool_run_long(pool_task *task, void *context, size_t count);

/* How many threads would share a job that started here and now. */
size_t pool_free_threads(void);

/* A single call, task(context, index), that waits in a queue for a free thread. */
struct pool_call {
    pool_task *task;
    void *context;
    size_t index;
    _Atomic uint64_t done; /* private */
};

/* Only the main thread may use the queue. It awaits the calls in their order, and may have
 * POOL_MAX_QUEUED that it has not awaited yet. While it waits, it takes calls itself. */
void pool_enqueue(struct pool_call *call);
void pool_await(struct pool_call *call);

#endif
