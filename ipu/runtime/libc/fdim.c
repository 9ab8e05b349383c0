//===-- fdim.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// newlib's fdim gives infinity whenever its first argument is infinite.

#include <math.h>

double fdim(double x, double y) { return islessequal(x, y) ? 0 : x - y; }

float fdimf(float x, float y) { return islessequal(x, y) ? 0 : x - y; }
