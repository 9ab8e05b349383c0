//===-- fenv.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// There is one floating-point environment, so keeping and restoring it succeed.

#include <fenv.h>

int fegetround(void) { return FE_TONEAREST; }
int fesetround(int round) { return round != FE_TONEAREST; }

int feclearexcept(int excepts) { return excepts != 0; }
int feraiseexcept(int excepts) { return excepts != 0; }
int fetestexcept(int excepts) { return 0; }
int fegetexceptflag(fexcept_t *flags, int excepts) { return *flags = 0; }
int fesetexceptflag(const fexcept_t *flags, int excepts) { return 0; }

int fegetenv(fenv_t *environment) { return *environment = 0; }
int feholdexcept(fenv_t *environment) { return fegetenv(environment); }
int fesetenv(const fenv_t *environment) { return 0; }
int feupdateenv(const fenv_t *environment) { return 0; }
