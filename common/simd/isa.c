#include "simd/isa.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>
#include <string.h>

size_t isa_chosen(void)
{
    const struct {
        const char *name;
        bool present;
    } sets[] = {
        {"baseline", true},
#if defined __x86_64__
        {"baseline", __builtin_cpu_supports("fma")},
        {"avx2", __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                     __builtin_cpu_supports("bmi")},
        {"avx512", __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("bmi")},
#elif defined __aarch64__
        {"neon", true}, /* which is the baseline */
#endif
    };
    const char *asked = getenv("NN_ISA");
    for (size_t i = COUNT(sets); i-- > 0;)
        if (sets[i].present && (!asked || !*asked || !strcmp(asked, sets[i].name)))
            return i;
    die_usage("NN_ISA: this processor has no \"%s\"; the names are baseline, avx2, avx512 and neon",
              asked);
}
