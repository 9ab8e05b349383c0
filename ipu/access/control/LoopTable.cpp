//===-- LoopTable.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/LoopTable.h"

using namespace ipu;
using namespace llvm;

void LoopTable::advance(unsigned Context, uint32_t Iterations) {
  LoopPosition &Where = Entries[Context].Where;
  if (Iterations < Where.left())
    Where.Iteration += Iterations;
  else
    leave(Context);
}

unsigned LoopTable::contexts() const {
  unsigned Mask = 0;
  for (unsigned C = 0; C != NumContexts; ++C)
    Mask |= has(C) << C;
  return Mask;
}

SmallVector<uint32_t> LoopTable::ends(unsigned Mask) const {
  SmallVector<uint32_t> Ends;
  for (unsigned C = 0; C != NumContexts; ++C)
    if ((Mask >> C & 1) && has(C))
      Ends.push_back(loop(C).End);
  return Ends;
}
