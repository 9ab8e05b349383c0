//===-- ColossusISelLoweringMemory.cpp ------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Loads and stores that no one instruction can do. Every access must be aligned
// to its size, main registers move a word at a time, and the narrowest store is
// a word.

#include "ColossusISelLowering.h"
#include "ColossusSubtarget.h"

using namespace llvm;

static bool isNaturallyAligned(const MemSDNode *Access) {
  return Access->getAlign() >= Access->getMemoryVT().getStoreSize();
}

/// Whether an access to a register pair has to be done as two words.
static bool mustSplit(const MemSDNode *Access) {
  return Access->getMemoryVT().isInteger() || !isNaturallyAligned(Access);
}

/// The vector of two words that lives in the same registers as VT.
static MVT getWordPairType(EVT VT) {
  return VT.isInteger() ? MVT::v2i32 : MVT::v2f32;
}

SDValue ColossusTargetLowering::lowerLoad(LoadSDNode *Load,
                                          SelectionDAG &DAG) const {
  if (!mustSplit(Load))
    return SDValue();

  SDLoc DL(Load);
  EVT VT = Load->getValueType(0);
  if (VT.getScalarType() == MVT::f16 && Load->getAlign() < 4) {
    auto [Value, Chain] = scalarizeVectorLoad(Load, DAG);
    return DAG.getMergeValues({Value, Chain}, DL);
  }

  MVT PairVT = getWordPairType(VT);
  SmallVector<SDValue, 2> Words, Chains;
  for (unsigned Offset : {0, 4}) {
    Words.push_back(DAG.getLoad(
        PairVT.getVectorElementType(), DL, Load->getChain(),
        DAG.getObjectPtrOffset(DL, Load->getBasePtr(),
                               TypeSize::getFixed(Offset)),
        Load->getPointerInfo().getWithOffset(Offset), Load->getOriginalAlign(),
        Load->getMemOperand()->getFlags(), Load->getAAInfo()));
    Chains.push_back(Words.back().getValue(1));
  }
  return DAG.getMergeValues(
      {DAG.getBitcast(VT, DAG.getBuildVector(PairVT, DL, Words)),
       DAG.getTokenFactor(DL, Chains)},
      DL);
}

static SDValue splitStore(StoreSDNode *Store, SelectionDAG &DAG) {
  SDLoc DL(Store);
  SmallVector<SDValue, 2> Words, Chains;
  DAG.ExtractVectorElements(
      DAG.getBitcast(getWordPairType(Store->getMemoryVT()), Store->getValue()),
      Words);
  for (unsigned Offset : {0, 4})
    Chains.push_back(
        DAG.getStore(Store->getChain(), DL, Words[Offset / 4],
                     DAG.getObjectPtrOffset(DL, Store->getBasePtr(),
                                            TypeSize::getFixed(Offset)),
                     Store->getPointerInfo().getWithOffset(Offset),
                     Store->getOriginalAlign(),
                     Store->getMemOperand()->getFlags(), Store->getAAInfo()));
  return DAG.getTokenFactor(DL, Chains);
}

static const char *getStoreRoutine(unsigned Size, Align Alignment,
                                   bool ForWorker) {
  if (Size == 1)
    return "__st8";
  if (Size == 2 && Alignment >= 2)
    return "__st16";
  if (Size == 2)
    return ForWorker ? "__st16_misaligned" : "__supervisor_st16_misaligned";
  if (Alignment == 2)
    return ForWorker ? "__st32_align2" : "__supervisor_st32_align2";
  return ForWorker ? "__st32_align1" : "__supervisor_st32_align1";
}

SDValue ColossusTargetLowering::lowerStoreToCall(StoreSDNode *Store,
                                                 SDValue Word,
                                                 SelectionDAG &DAG) const {
  LLVMContext &Context = *DAG.getContext();
  ArgListTy Arguments(2);
  Arguments[0].Node = Store->getBasePtr();
  Arguments[1].Node = Word;
  Arguments[0].Ty = Arguments[1].Ty = Type::getInt32Ty(Context);
  const char *Routine =
      getStoreRoutine(Store->getMemoryVT().getStoreSize(), Store->getAlign(),
                      Subtarget.runsOnWorker());

  CallLoweringInfo CLI(DAG);
  CLI.setDebugLoc(SDLoc(Store))
      .setChain(Store->getChain())
      .setLibCallee(CallingConv::C, Type::getVoidTy(Context),
                    DAG.getExternalSymbol(Routine, MVT::i32),
                    std::move(Arguments));
  return LowerCallTo(CLI).second;
}

SDValue ColossusTargetLowering::lowerStore(StoreSDNode *Store,
                                           SelectionDAG &DAG) const {
  unsigned Size = Store->getMemoryVT().getStoreSize();
  if (Size == 8)
    return mustSplit(Store) ? splitStore(Store, DAG) : SDValue();
  if (Size == 4 && isNaturallyAligned(Store))
    return SDValue();

  SDValue Value = Store->getValue();
  SDValue Word = Value.getValueType() == MVT::f16
                     ? DAG.getNode(ColossusISD::HALF_TO_BITS, SDLoc(Store),
                                   MVT::i32, Value)
                     : DAG.getBitcast(MVT::i32, Value);
  return lowerStoreToCall(Store, Word, DAG);
}

bool ColossusTargetLowering::isLegalAddressingMode(const DataLayout &DL,
                                                   const AddrMode &AM, Type *Ty,
                                                   unsigned,
                                                   Instruction *) const {
  if (AM.BaseGV || AM.ScalableOffset)
    return false;
  int64_t Size = 4;
  if (Ty->isSized())
    Size = std::clamp<int64_t>(DL.getTypeStoreSize(Ty).getKnownMinValue(), 1,
                               Ty->isVectorTy() ? 8 : 4);
  if (AM.Scale == 0 || AM.Scale == 1)
    return AM.BaseOffs % Size == 0 && isUInt<12>(AM.BaseOffs / Size);
  return AM.Scale == Size && AM.BaseOffs == 0;
}

MachineMemOperand::Flags
ColossusTargetLowering::getTargetMMOFlags(const Instruction &I) const {
  return I.hasMetadata(ColossusInstrInfo::EarlyLoadMetadata)
             ? ColossusInstrInfo::MOEarlyLoad
             : MachineMemOperand::MONone;
}

/// Anything wider than a word might only be split again.
bool ColossusTargetLowering::canMergeStoresTo(unsigned, EVT VT,
                                              const MachineFunction &) const {
  return VT.getFixedSizeInBits() <= 32 && !VT.isVector();
}

/// One call of memcpy is better than several of the narrow store routines.
bool ColossusTargetLowering::findOptimalMemOpLowering(
    std::vector<EVT> &MemOps, unsigned Limit, const MemOp &Op, unsigned DstAS,
    unsigned SrcAS, const AttributeList &Attributes) const {
  if (!TargetLowering::findOptimalMemOpLowering(MemOps, Limit, Op, DstAS, SrcAS,
                                                Attributes))
    return false;
  bool MustInline = Limit == ~0U;
  return MustInline ||
         count_if(MemOps, [](EVT VT) { return VT.bitsLT(MVT::i32); }) <= 1;
}
