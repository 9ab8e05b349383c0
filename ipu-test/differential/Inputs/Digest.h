//===-- Digest.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_DIFFERENTIAL_INPUTS_DIGEST_H
#define IPU_TEST_DIFFERENTIAL_INPUTS_DIGEST_H

// MIX adds a value's bytes to a digest, and REPORT prints and resets it. Build
// with -DVERBOSE to print every value, and so find the first that differs.

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EACH(index, array)                                                     \
  for (unsigned index = 0; index < COUNT(array); ++index)

#ifdef VERBOSE
#define LABEL(text) printf("%s: ", text)
#else
#define LABEL(text)
#endif

static uint32_t digest;

static NOINLINE void mix_bytes(const void *start, size_t size) {
  const unsigned char *bytes = (const unsigned char *)start;
  for (size_t i = 0; i < size; ++i)
    digest = (digest ^ digest >> 15 ^ bytes[i]) * 16777619u + 1;
#ifdef VERBOSE
  while (size--)
    printf("%02x", bytes[size]);
  printf("\n");
#endif
}

#define MIX(...)                                                               \
  do {                                                                         \
    __typeof__(__VA_ARGS__) mixed = (__VA_ARGS__);                             \
    LABEL(#__VA_ARGS__);                                                       \
    mix_bytes((const void *)&mixed, sizeof mixed);                             \
  } while (0)

// The sign and payload of a computed NaN differ between machines.
#define MIX_REAL(...)                                                          \
  do {                                                                         \
    __typeof__(__VA_ARGS__) real = (__VA_ARGS__);                              \
    LABEL(#__VA_ARGS__);                                                       \
    mix_bytes(&real, real == real ? sizeof real : 0);                          \
  } while (0)

#define REPORT(name) (printf("%s: %08x\n", name, (unsigned)digest), digest = 0)
#define RUN(test) (test(), REPORT(#test))

// The same value, which the optimiser no longer knows.
#define HIDE(...)                                                              \
  ({                                                                           \
    volatile __typeof__(__VA_ARGS__) hidden = (__VA_ARGS__);                   \
    hidden;                                                                    \
  })

static inline void fill(void *start, size_t size, unsigned seed) {
  for (size_t i = 0; i < size; ++i)
    ((unsigned char *)start)[i] = (seed = seed * 1103515245u + 12345u) >> 16;
}

#endif // IPU_TEST_DIFFERENTIAL_INPUTS_DIGEST_H
