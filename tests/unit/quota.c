/* quota MEMBERSHIP ROOT: prints the CPUs that a tree of cgroups allows. */
#include "base/pool.h"

#include <stdint.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    size_t cpus = argc == 3 ? pool_quota(argv[1], argv[2]) : 0;
    if (cpus == SIZE_MAX)
        puts("any");
    else
        printf("%zu\n", cpus);
}
