//===-- Expect.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUILTINS_INPUTS_EXPECT_H
#define BUILTINS_INPUTS_EXPECT_H

#include <ipudef.h>
#include <stdio.h>
#include <string.h>

static int failures;

static void expect(int line, int holds) {
  if (!holds)
    printf("line %d is wrong\n", line), ++failures;
}

#define TRUE(...) expect(__LINE__, (__VA_ARGS__))

#ifdef __cplusplus
#define SAME_TYPE __is_same
#else
#define SAME_TYPE __builtin_types_compatible_p
#endif

// The call gives these bits, and has this type.
#define EXPECT(call, type, ...)                                                \
  do {                                                                         \
    _Static_assert(SAME_TYPE(__typeof__(call), type), "");                     \
    type found = call, wanted = {__VA_ARGS__};                                 \
    TRUE(!memcmp(&found, &wanted, sizeof found));                              \
  } while (0)

// A value that the optimiser knows only with -DFOLD.
#ifdef FOLD
#define V(type, ...) ((type){__VA_ARGS__})
#else
#define V(type, ...)                                                           \
  ({                                                                           \
    volatile type hidden = {__VA_ARGS__};                                      \
    hidden;                                                                    \
  })
#endif

#define IPU(name) __builtin_ipu_##name

#endif // BUILTINS_INPUTS_EXPECT_H
