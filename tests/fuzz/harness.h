/* Runs library code on a fuzzer's input. The library is compiled with exit and free renamed, and
 * without memory.c, so that an error comes back here and leaks nothing. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <stddef.h>
#include <stdint.h>

/* Calls `target` with the bytes as stdin. */
void harness_run(void target(void), const void *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
