/* quota FILE: prints the CPUs that a cgroup's cpu.max allows. */
#include "base/pool.h"

#include <stdint.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    size_t cpus = argc == 2 ? pool_quota(argv[1]) : 0;
    if (cpus == SIZE_MAX)
        puts("any");
    else
        printf("%zu\n", cpus);
}
