#undef _XOPEN_SOURCE /* on the BSDs and macOS it hides _SC_NPROCESSORS_ONLN */
#define _GNU_SOURCE  /* sched_getaffinity */
#include "base/cpus.h"

#include "base/memory.h"

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_BYTES = 4096 };

/* Puts the file's first line that starts with `prefix` in line[LINE_BYTES]. */
static bool find_line(const char *path, const char *prefix, char *line)
{
    FILE *file = fopen(path, "r");
    bool found = false;
    while (file && !found && fgets(line, LINE_BYTES, file))
        found = !strncmp(line, prefix, strlen(prefix));
    if (file)
        fclose(file);
    return found;
}

/* cpu.max holds "QUOTA PERIOD", or "max PERIOD". */
static size_t group_quota(const char *root, const char *group)
{
    char path[2 * LINE_BYTES], line[LINE_BYTES], *rest;
    snprintf(path, sizeof path, "%s%s/cpu.max", root, group);
    if (!find_line(path, "", line))
        return SIZE_MAX;
    size_t quota = strtoul(line, &rest, 10), period = strtoul(rest, NULL, 10);
    return quota && period ? divide_up(quota, period) : SIZE_MAX;
}

size_t cpus_quota(const char *membership, const char *root)
{
    char line[LINE_BYTES], *group = line + strlen("0::");
    if (!find_line(membership, "0::", line))
        return SIZE_MAX;
    group[strcspn(group, "\n")] = '\0';
    size_t cpus = group_quota(root, group);
    for (char *slash; (slash = strrchr(group, '/'));) {
        *slash = '\0';
        size_t above = group_quota(root, group);
        cpus = MIN(cpus, above);
    }
    return cpus;
}

size_t cpus_usable(void)
{
#ifdef __linux__
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0) {
        size_t quota = cpus_quota("/proc/self/cgroup", "/sys/fs/cgroup");
        return MIN((size_t)CPU_COUNT(&set), quota);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(online, 1);
}
