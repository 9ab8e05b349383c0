//===-- ColossusInlining.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A function is inlined into another mode only if it means the same there.
// Outside worker code, floats are computed in software and passed as integers.

#include "ColossusABI.h"
#include "ColossusBuiltins.h"
#include "ColossusTargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

/// Whether an instruction would mean something else outside worker code.
static bool needsWorker(const Instruction &I) {
  auto IsFloat = [](const Value *V) {
    return ColossusABI::isAuxType(V->getType());
  };
  const auto *Call = dyn_cast<CallBase>(&I);
  return (Call && Call->isInlineAsm()) || IsFloat(&I) ||
         any_of(I.operand_values(), IsFloat);
}

/// Whether an instruction is a call whose registers depend on the mode.
static bool passesFloat(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic &&
         ColossusABI::usesAuxRegisters(*Call->getFunctionType());
}

bool ColossusTTIImpl::areInlineCompatible(const Function *Caller,
                                          const Function *Callee) const {
  // A call of a vertex entry has to stay, to be reported.
  if (ColossusABI::isVertex(*Callee))
    return false;
  const ColossusSubtarget &Into = *TM.getSubtargetImpl(*Caller);
  if (any_of(instructions(Callee), [&](const Instruction &I) {
        const ColossusBuiltin *Builtin = ColossusBuiltin::find(I);
        return Builtin && !Builtin->isAllowedIn(Into);
      }))
    return false;
  bool FromWorker = TM.getSubtargetImpl(*Callee)->hasAuxPipeline();
  return Into.hasAuxPipeline() == FromWorker ||
         none_of(instructions(Callee), FromWorker ? needsWorker : passesFloat);
}
