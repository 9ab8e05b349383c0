//===-- Region.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/Region.h"
#include "ipu/sim/guard/Guards.h"

using namespace ipu;
using namespace ipu::sim;
using namespace ipu::sim::jit;

/// Whether \p Check only ever stops a context for what another has done.
static bool needsRival(GuardCheck Check) {
  return llvm::is_contained({guard::MergeLoad::check, guard::MergeStore::check,
                             guard::RoutineLoad::check},
                            Check);
}

Step::Step(Place Where, const Op *I)
    : Where(Where), Ops{I[0], I[1], I[2]}, Guard(findGuard(*I)),
      CountSlowly(InstructionCounter::jumpSlowly) {
  if (Guard && Where.has(Place::IsAlone) && needsRival(Guard->Check))
    Guard.reset();
  Halves[0] = getDefinition(Opcode(I[0].Form));
  if (isBundle())
    Halves[1] = getDefinition(Opcode(I[1].Form));
}

bool Step::matches(Memory &Mem) const {
  const Op *I = Mem.peek(Where.getPC());
  // The handler tells a guard, and an instruction that has been forgotten.
  return I->Run == Ops[0].Run && I->Word == Ops[0].Word &&
         (!isBundle() || I[1].Word == Ops[1].Word);
}
