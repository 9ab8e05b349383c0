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
  using TTI = TargetTransformInfo;

public:
  ColossusTTIImpl(const ColossusTargetMachine &TM, const Function &F)
      : BasicTTIImplBase(&TM, F.getDataLayout()), TM(TM),
        ST(TM.getSubtargetImpl(F)) {}

  // ColossusInlining.cpp
  bool areInlineCompatible(const Function *Caller,
                           const Function *Callee) const;

  // ColossusCostModel.cpp
  bool isLoweredToCall(const Function *F) const;
  unsigned getRegisterClassForType(bool Vector, Type *Ty = nullptr) const;
  unsigned getNumberOfRegisters(unsigned ClassID) const;
  unsigned getRegUsageForType(Type *Ty);
  TypeSize getRegisterBitWidth(TTI::RegisterKind Kind) const;
  unsigned getMinVectorRegisterBitWidth() const { return 32; }
  /// A loop of halves and floats can still take four halves at a time.
  bool shouldMaximizeVectorBandwidth(TTI::RegisterKind) const { return true; }
  unsigned getLoadStoreVecRegBitWidth(unsigned) const { return 64; }
  bool isLegalToVectorizeLoad(LoadInst *Load) const;
  bool isLegalToVectorizeStore(StoreInst *Store) const;
  InstructionCost getMemoryOpCost(unsigned Opcode, Type *Ty,
                                  MaybeAlign Alignment, unsigned AddressSpace,
                                  TTI::TargetCostKind Kind,
                                  TTI::OperandValueInfo Info = {},
                                  const Instruction *I = nullptr);
  InstructionCost getAddressComputationCost(Type *Ty, ScalarEvolution *,
                                            const SCEV *);
  InstructionCost getArithmeticInstrCost(unsigned Opcode, Type *Ty,
                                         TTI::TargetCostKind Kind,
                                         TTI::OperandValueInfo Left = {},
                                         TTI::OperandValueInfo Right = {},
                                         ArrayRef<const Value *> Args = {},
                                         const Instruction *I = nullptr);
  InstructionCost getCastInstrCost(unsigned Opcode, Type *To, Type *From,
                                   TTI::CastContextHint Hint,
                                   TTI::TargetCostKind Kind,
                                   const Instruction *I = nullptr);
  InstructionCost getCmpSelInstrCost(unsigned Opcode, Type *Ty,
                                     Type *ConditionTy,
                                     CmpInst::Predicate Predicate,
                                     TTI::TargetCostKind Kind,
                                     const Instruction *I = nullptr);
  InstructionCost getIntrinsicInstrCost(const IntrinsicCostAttributes &Call,
                                        TTI::TargetCostKind Kind);
  InstructionCost getCFInstrCost(unsigned Opcode, TTI::TargetCostKind,
                                 const Instruction * = nullptr) {
    return Opcode == Instruction::PHI ? 0 : 1;
  }
  InstructionCost getShuffleCost(TTI::ShuffleKind Shuffle, VectorType *Ty,
                                 ArrayRef<int> Mask, TTI::TargetCostKind Kind,
                                 int Index, VectorType *PartTy,
                                 ArrayRef<const Value *> Args = {},
                                 const Instruction *I = nullptr);
  using BasicTTIImplBase::getVectorInstrCost;
  InstructionCost getVectorInstrCost(unsigned Opcode, Type *Ty,
                                     TTI::TargetCostKind Kind, unsigned Index,
                                     Value *Vector, Value *Element);

  TTI::PopcntSupportKind getPopcntSupport(unsigned) const {
    return TTI::PSK_FastHardware;
  }

  // ColossusLoopHooks.cpp
  bool isHardwareLoopProfitable(Loop *L, ScalarEvolution &SE, AssumptionCache &,
                                TargetLibraryInfo *,
                                HardwareLoopInfo &Info) const;
  TTI::AddressingModeKind getPreferredAddressingMode(const Loop *,
                                                     ScalarEvolution *) const;
  bool isIndexedLoadLegal(TTI::MemIndexedMode Mode, Type *,
                          const DataLayout &) const;
  bool isIndexedStoreLegal(TTI::MemIndexedMode Mode, Type *,
                           const DataLayout &) const;

private:
  using BaseT = BasicTTIImplBase;
  friend BasicTTIImplBase;
  /// The vectorizers ask about throughput, and work on worker code alone.
  bool isModelled(TTI::TargetCostKind Kind) const {
    return Kind == TTI::TCK_RecipThroughput && ST->hasAuxPipeline();
  }
  const ColossusSubtarget *getST() const { return ST; }
  const ColossusTargetLowering *getTLI() const {
    return ST->getTargetLowering();
  }

  const ColossusTargetMachine &TM;
  const ColossusSubtarget *ST;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETTRANSFORMINFO_H
