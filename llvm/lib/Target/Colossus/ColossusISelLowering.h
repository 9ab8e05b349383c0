//===-- ColossusISelLowering.h ----------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSISELLOWERING_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSISELLOWERING_H

#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Support/StringSaver.h"

namespace llvm {

class ColossusSubtarget;

namespace ColossusISD {
enum NodeType : unsigned {
  FIRST_NUMBER = ISD::BUILTIN_OP_END,
  /// The absolute address of a symbol.
  ADDRESS,
  CALL,
  RETURN,
  /// Ends a vertex, whose status is whether the operand is non-zero.
  EXIT,
  /// Stops the program unless the stack has room for so many more bytes.
  CHECK_STACK,
  /// A half to or from the low bits of a word. The other bits are undefined.
  HALF_TO_BITS,
  HALF_FROM_BITS,
};
} // namespace ColossusISD

class ColossusTargetLowering : public TargetLowering {
public:
  ColossusTargetLowering(const TargetMachine &TM,
                         const ColossusSubtarget &Subtarget);

  // ColossusISelActions.cpp
  EVT getSetCCResultType(const DataLayout &, LLVMContext &,
                         EVT VT) const override;
  bool shouldSinkOperands(Instruction *I,
                          SmallVectorImpl<Use *> &Operands) const override;
  bool softPromoteHalfType() const override { return true; }
  bool isFPImmLegal(const APFloat &, EVT VT, bool) const override {
    return isTypeLegal(VT);
  }
  bool isCheapToSpeculateCtlz(Type *) const override { return true; }
  bool isCheapToSpeculateCttz(Type *) const override { return true; }
  /// The call is shorter than a multiplication by the reciprocal.
  bool isIntDivCheap(EVT VT, AttributeList Attributes) const override {
    return !VT.isVector() && Attributes.hasFnAttr(Attribute::MinSize);
  }
  bool isShuffleMaskLegal(ArrayRef<int>, EVT) const override { return false; }
  using TargetLowering::isZExtFree;
  bool isZExtFree(SDValue Value, EVT VT) const override {
    const auto *Load = dyn_cast<LoadSDNode>(Value);
    return Load && Load->getExtensionType() != ISD::SEXTLOAD && VT == MVT::i32;
  }
  bool isLegalAddImmediate(int64_t Value) const override {
    return isInt<16>(Value) || isUInt<16>(Value);
  }
  bool isLegalICmpImmediate(int64_t Value) const override {
    return isInt<16>(Value);
  }
  /// A symbol plus an offset may be negative, which no relocation can hold.
  bool isOffsetFoldingLegal(const GlobalAddressSDNode *) const override {
    return false;
  }

  // ColossusISelLowering.cpp
  const char *getTargetNodeName(unsigned Opcode) const override;
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  void ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                          SelectionDAG &DAG) const override;
  MachineBasicBlock *
  EmitInstrWithCustomInserter(MachineInstr &MI,
                              MachineBasicBlock *MBB) const override;
  void finalizeLowering(MachineFunction &MF) const override;

  // ColossusISelLoweringCall.cpp
  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID Convention,
                               bool IsVarArg,
                               const SmallVectorImpl<ISD::InputArg> &Ins,
                               const SDLoc &DL, SelectionDAG &DAG,
                               SmallVectorImpl<SDValue> &InVals) const override;
  SDValue LowerCall(CallLoweringInfo &CLI,
                    SmallVectorImpl<SDValue> &InVals) const override;
  bool CanLowerReturn(CallingConv::ID Convention, MachineFunction &MF,
                      bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs,
                      LLVMContext &Context) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID Convention, bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs,
                      const SmallVectorImpl<SDValue> &OutVals, const SDLoc &DL,
                      SelectionDAG &DAG) const override;

  // ColossusISelLoweringMemory.cpp
  bool isLegalAddressingMode(const DataLayout &DL, const AddrMode &AM, Type *Ty,
                             unsigned AddrSpace, Instruction *I) const override;
  MachineMemOperand::Flags
  getTargetMMOFlags(const Instruction &I) const override;
  bool canMergeStoresTo(unsigned, EVT VT,
                        const MachineFunction &) const override;
  bool findOptimalMemOpLowering(std::vector<EVT> &MemOps, unsigned Limit,
                                const MemOp &Op, unsigned DstAS, unsigned SrcAS,
                                const AttributeList &Attributes) const override;

  // ColossusISelLoweringAsm.cpp
  std::pair<unsigned, const TargetRegisterClass *>
  getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI,
                               StringRef Constraint, MVT VT) const override;
  bool
  splitValueIntoRegisterParts(SelectionDAG &DAG, const SDLoc &DL, SDValue Value,
                              SDValue *Parts, unsigned NumParts, MVT PartVT,
                              std::optional<CallingConv::ID>) const override;
  SDValue
  joinRegisterPartsIntoValue(SelectionDAG &DAG, const SDLoc &DL,
                             const SDValue *Parts, unsigned NumParts,
                             MVT PartVT, EVT ValueVT,
                             std::optional<CallingConv::ID>) const override;
  const char *LowerXConstraint(EVT) const override { return "r"; }
  Register getRegisterByName(const char *Name, LLT Ty,
                             const MachineFunction &MF) const override;

private:
  void setIntegerActions();
  void setControlActions();
  void setFloatActions();
  void setVectorActions();
  void setLibcalls();

  /// Returns the chain, or null if the callee is no builtin.
  SDValue lowerBuiltin(CallLoweringInfo &CLI,
                       SmallVectorImpl<SDValue> &InVals) const;
  SDValue lowerLoad(LoadSDNode *Load, SelectionDAG &DAG) const;
  SDValue lowerStore(StoreSDNode *Store, SelectionDAG &DAG) const;
  SDValue lowerStoreToCall(StoreSDNode *Store, SDValue Word,
                           SelectionDAG &DAG) const;

  const ColossusSubtarget &Subtarget;
  BumpPtrAllocator LibcallNames;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSISELLOWERING_H
