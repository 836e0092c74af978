/* How many CPUs the process may keep busy. */
#ifndef BASE_CPUS_H
#define BASE_CPUS_H

#include <stddef.h>

/* Those that it may run on, or fewer under a container's quota. */
size_t cpus_usable(void);

/* The tightest cpu.max, in CPUs rounded up, of a cgroup (v2) and those above it; SIZE_MAX if there
 * is none. `membership` is a file like /proc/self/cgroup, and `root` is where cgroups are mounted.
 */
size_t cpus_quota(const char *membership, const char *root);

#endif
