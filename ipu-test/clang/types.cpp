// RUN: clang++ -march=ipu1 -fsyntax-only %s -DMOST=4095
// RUN: clang++ -march=ipu21 -fsyntax-only %s -DMOST=65535

// RUN: not clang++ -fsyntax-only -include iostream %s 2>&1 | FileCheck %s
// CHECK: error: "a tile has no C++ streams; use <cstdio> instead of <iostream>"

#include <ipudef.h>

static_assert(__cplusplus == 201703);
static_assert(sizeof(1.5_h) == 2 && 1.5_h + 2_h == 3.5f);
static_assert(sizeof(1.5_h * 1.5_h) == 2, "workers compute in half");
static_assert(rptsize_t(-1) == MOST);

using Limits = std::numeric_limits<half>;
static_assert(Limits::max() == 65504 && Limits::lowest() == -65504);
static_assert(Limits::min() == 0 && Limits::denorm_min() == 0x1p-24f);
static_assert(Limits::epsilon() == 0x1p-10f && Limits::digits == 11);
static_assert(!Limits::has_infinity && Limits::quiet_NaN() != Limits::quiet_NaN());
static_assert(std::numeric_limits<const half>::is_specialized);

#if defined(__cpp_exceptions) || defined(__cpp_rtti)
#error "a tile has neither"
#endif
