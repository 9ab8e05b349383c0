//===-- ColossusTargetTransformInfo.h ---------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETTRANSFORMINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETTRANSFORMINFO_H

#include "ColossusTargetMachine.h"
#include "llvm/CodeGen/BasicTTIImpl.h"

namespace llvm {

class ColossusTTIImpl : public BasicTTIImplBase<ColossusTTIImpl> {
public:
  ColossusTTIImpl(const ColossusTargetMachine &TM, const Function &F)
      : BasicTTIImplBase(&TM, F.getDataLayout()), TM(TM),
        ST(TM.getSubtargetImpl(F)) {}

  bool areInlineCompatible(const Function *Caller,
                           const Function *Callee) const;

  /// With no registers of the vector class, the vectorizers stay away.
  unsigned getNumberOfRegisters(unsigned ClassID) const {
    return ClassID == getRegisterClassForType(/*Vector=*/true) ? 0 : 11;
  }

  TargetTransformInfo::PopcntSupportKind getPopcntSupport(unsigned) const {
    return TargetTransformInfo::PSK_FastHardware;
  }

  // ColossusLoopHooks.cpp
  bool isHardwareLoopProfitable(Loop *L, ScalarEvolution &SE, AssumptionCache &,
                                TargetLibraryInfo *,
                                HardwareLoopInfo &Info) const;
  TargetTransformInfo::AddressingModeKind
  getPreferredAddressingMode(const Loop *, ScalarEvolution *) const;
  bool isIndexedLoadLegal(TargetTransformInfo::MemIndexedMode Mode, Type *,
                          const DataLayout &) const;
  bool isIndexedStoreLegal(TargetTransformInfo::MemIndexedMode Mode, Type *,
                           const DataLayout &) const;

private:
  friend BasicTTIImplBase;
  const ColossusSubtarget *getST() const { return ST; }
  const ColossusTargetLowering *getTLI() const {
    return ST->getTargetLowering();
  }

  const ColossusTargetMachine &TM;
  const ColossusSubtarget *ST;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETTRANSFORMINFO_H
