/* Prints the GFLOP/s that all threads reach together on bare fused multiply-adds. */
#include "peak.h"

#include "base/pool.h"

#include <stdio.h>
#include <time.h>

static double operations[POOL_MAX_THREADS];

static void spin(void *context, size_t thread)
{
    const struct peak_kernels *kernels = ISA_CHOICE(peak_kernels);
    (void)context;
    operations[thread] = kernels->spin(200000000);
}

int main(void)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    pool_run(spin, NULL, pool_threads());
    clock_gettime(CLOCK_MONOTONIC, &end);
    double nanoseconds =
        (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
    printf("%.1f\n", operations[0] * (double)pool_threads() / nanoseconds);
}
