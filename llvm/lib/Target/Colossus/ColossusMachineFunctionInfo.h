//===-- ColossusMachineFunctionInfo.h ---------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSMACHINEFUNCTIONINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSMACHINEFUNCTIONINFO_H

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <optional>

namespace llvm {

class ColossusMachineFunctionInfo : public MachineFunctionInfo {
public:
  ColossusMachineFunctionInfo(const Function &, const TargetSubtargetInfo *) {}

  MachineFunctionInfo *
  clone(BumpPtrAllocator &, MachineFunction &DestMF,
        const DenseMap<MachineBasicBlock *, MachineBasicBlock *> &)
      const override {
    return DestMF.cloneInfo<ColossusMachineFunctionInfo>(*this);
  }

  /// Where the unnamed arguments of a variadic function begin.
  int getVarArgsFrameIndex() const { return VarArgsFrameIndex; }
  void setVarArgsFrameIndex(int Index) { VarArgsFrameIndex = Index; }

  /// The word through which every move to an auxiliary register passes.
  int getMoveFrameIndex(MachineFrameInfo &MFI) {
    if (!MoveFrameIndex)
      MoveFrameIndex = MFI.CreateStackObject(4, Align(4), false);
    return *MoveFrameIndex;
  }

  /// Where a part of an argument arrives: in Reg, or else in the frame.
  struct ArgumentPart {
    unsigned Argument;
    unsigned Bits;
    MCRegister Reg;
    int FrameIndex;
  };
  SmallVectorImpl<ArgumentPart> &getArgumentParts() { return ArgumentParts; }

private:
  SmallVector<ArgumentPart, 0> ArgumentParts;
  int VarArgsFrameIndex = 0;
  std::optional<int> MoveFrameIndex;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSMACHINEFUNCTIONINFO_H
