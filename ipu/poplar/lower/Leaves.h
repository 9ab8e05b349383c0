//===-- Leaves.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The steps of a program that have no others inside, but for compute sets. Each
// is added to the present work.

#ifndef IPU_POPLAR_LOWER_LEAVES_H
#define IPU_POPLAR_LOWER_LEAVES_H

#include "ipu/poplar/graph/Step.h"
#include "ipu/poplar/lower/CompiledGraph.pb.h"
#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// The lead tile sends this between runs, and before host step N sends N + 1.
constexpr uint32_t ReadyNotice = 0;

void planCopy(Plan &P, const Step &Copy);

/// A Transfer or a Print. What the host is to do is added to \p Compiled.
void planHostStep(Plan &P, const Step &S, stored::Graph &Compiled);

/// Any other leaf.
void planSmallStep(Plan &P, const Step &S);

/// Gives every tile the one element of \p Value as its flag.
void planFlag(Plan &P, const Step &User, const Tensor &Value);

/// The same for the number of the program that the host asks for next.
void planNextProgram(Plan &P);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_LEAVES_H
