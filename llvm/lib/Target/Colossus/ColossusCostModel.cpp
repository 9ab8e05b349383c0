//===-- ColossusCostModel.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What the vectorizers are told about a worker. A cost counts instructions.
//
// Only float and half have vector instructions, and a vector access is one
// instruction only if it is aligned to its size. Anything else is done lane by
// lane, which could at best match the scalar code.

#include "ColossusABI.h"
#include "ColossusAlignment.h"
#include "ColossusBuiltins.h"
#include "ColossusTargetTransformInfo.h"

using namespace llvm;
using ColossusABI::isAuxType;

namespace {
enum RegisterFile : unsigned { MainFile, AuxFile };
} // namespace

/// A vector loop seems to save on counting and branching, which are free in a
/// hardware loop. This outweighs the saving where nothing else is gained.
static constexpr unsigned Penalty = 4;
static constexpr unsigned NarrowStoreCost = 14;
static constexpr unsigned CallCost = 20;

static unsigned countLanes(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

static unsigned countPieces(const Type *Ty, unsigned Bits) {
  return divideCeil(countLanes(Ty) * Ty->getScalarSizeInBits(), Bits);
}

static InstructionCost laneByLane(const Type *Ty, InstructionCost Lane) {
  return Ty->isVectorTy() ? Lane * countLanes(Ty) + Penalty : Lane;
}

/// An operation that has an instruction for every shape. A scalar half is first
/// copied to both lanes.
static InstructionCost getNativeCost(const Type *Ty) {
  return Ty->isHalfTy() ? 2 : countPieces(Ty, 64);
}

/// An operation that has an instruction for one float alone.
static InstructionCost getFloatOnlyCost(const Type *Ty) {
  return countLanes(Ty) * (Ty->getScalarType()->isHalfTy() ? 4 : 1);
}

bool ColossusTTIImpl::isLoweredToCall(const Function *F) const {
  return !ColossusBuiltin::find(*F) && BaseT::isLoweredToCall(F);
}

unsigned ColossusTTIImpl::getRegisterClassForType(bool Vector, Type *Ty) const {
  return (Ty ? isAuxType(Ty) : Vector) ? AuxFile : MainFile;
}

unsigned ColossusTTIImpl::getNumberOfRegisters(unsigned ClassID) const {
  if (ClassID == MainFile)
    return Colossus::MainRegisters;
  return ST->hasAuxPipeline() ? Colossus::AuxRegisters : 0;
}

/// A vector that is wider than a pair is computed one pair at a time.
unsigned ColossusTTIImpl::getRegUsageForType(Type *Ty) {
  return isAuxType(Ty) ? std::min(countPieces(Ty, 32), 2U)
                       : BaseT::getRegUsageForType(Ty);
}

TypeSize ColossusTTIImpl::getRegisterBitWidth(TTI::RegisterKind Kind) const {
  if (Kind == TTI::RGK_ScalableVector)
    return TypeSize::getScalable(0);
  if (Kind == TTI::RGK_Scalar)
    return TypeSize::getFixed(32);
  return TypeSize::getFixed(ST->hasAuxPipeline() ? 64 : 0);
}

bool ColossusTTIImpl::isLegalToVectorizeLoad(LoadInst *Load) const {
  return ST->hasAuxPipeline() && isAuxType(Load->getType());
}

bool ColossusTTIImpl::isLegalToVectorizeStore(StoreInst *Store) const {
  Type *Ty = Store->getAccessType();
  return Ty->isIntegerTy(16) || (ST->hasAuxPipeline() && isAuxType(Ty));
}

InstructionCost ColossusTTIImpl::getMemoryOpCost(unsigned Opcode, Type *Ty,
                                                 MaybeAlign Alignment,
                                                 unsigned AddressSpace,
                                                 TTI::TargetCostKind Kind,
                                                 TTI::OperandValueInfo Info,
                                                 const Instruction *I) {
  if (!isModelled(Kind) || !Ty->getScalarSizeInBits())
    return BaseT::getMemoryOpCost(Opcode, Ty, Alignment, AddressSpace, Kind,
                                  Info, I);

  bool IsNarrowStore =
      Opcode == Instruction::Store && Ty->getScalarSizeInBits() < 32;
  InstructionCost Lane =
      IsNarrowStore ? NarrowStoreCost : countPieces(Ty->getScalarType(), 32);
  if (!Ty->isVectorTy() || !isAuxType(Ty))
    return laneByLane(Ty, Lane);

  Align Known = Alignment.valueOrOne();
  if (I)
    Known = std::max(Known, getColossusLoopAlignment(*I));
  if (Known >= 8)
    return countPieces(Ty, 64);
  if (Known >= 4 && Ty->getScalarType()->isHalfTy())
    return countPieces(Ty, 32);
  return laneByLane(Ty, Lane);
}

/// Only accesses that are not consecutive have a vector of addresses.
InstructionCost ColossusTTIImpl::getAddressComputationCost(Type *Ty,
                                                           ScalarEvolution *,
                                                           const SCEV *) {
  return Ty->isVectorTy() ? Penalty / 2 : 0;
}

InstructionCost ColossusTTIImpl::getArithmeticInstrCost(
    unsigned Opcode, Type *Ty, TTI::TargetCostKind Kind,
    TTI::OperandValueInfo Left, TTI::OperandValueInfo Right,
    ArrayRef<const Value *> Args, const Instruction *I) {
  if (!isModelled(Kind))
    return BaseT::getArithmeticInstrCost(Opcode, Ty, Kind, Left, Right, Args,
                                         I);
  if (!isAuxType(Ty))
    return laneByLane(Ty, BaseT::getArithmeticInstrCost(
                              Opcode, Ty->getScalarType(), Kind, Left, Right));
  switch (Opcode) {
  case Instruction::FNeg:
    return 3 * countPieces(Ty, 64);
  case Instruction::FDiv:
    return getFloatOnlyCost(Ty);
  case Instruction::FRem:
    return laneByLane(Ty, CallCost);
  default:
    return getNativeCost(Ty);
  }
}

InstructionCost ColossusTTIImpl::getCastInstrCost(unsigned Opcode, Type *To,
                                                  Type *From,
                                                  TTI::CastContextHint Hint,
                                                  TTI::TargetCostKind Kind,
                                                  const Instruction *I) {
  if (!isModelled(Kind))
    return BaseT::getCastInstrCost(Opcode, To, From, Hint, Kind, I);
  if (isAuxType(To) && isAuxType(From))
    return Opcode == Instruction::BitCast ? 0 : divideCeil(countLanes(To), 2);
  if (isAuxType(To) || isAuxType(From))
    return laneByLane(To, 3);
  if (Opcode == Instruction::BitCast)
    return 0;
  return laneByLane(To, BaseT::getCastInstrCost(Opcode, To->getScalarType(),
                                                From->getScalarType(), Hint,
                                                Kind, I));
}

InstructionCost ColossusTTIImpl::getCmpSelInstrCost(
    unsigned Opcode, Type *Ty, Type *ConditionTy, CmpInst::Predicate Predicate,
    TTI::TargetCostKind Kind, const Instruction *I) {
  if (!isModelled(Kind))
    return BaseT::getCmpSelInstrCost(Opcode, Ty, ConditionTy, Predicate, Kind,
                                     I);
  if (!isAuxType(Ty))
    return laneByLane(Ty, 1);
  return Opcode == Instruction::Select ? 3 * countPieces(Ty, 64)
                                       : getNativeCost(Ty);
}

InstructionCost
ColossusTTIImpl::getIntrinsicInstrCost(const IntrinsicCostAttributes &Call,
                                       TTI::TargetCostKind Kind) {
  Type *Ty = Call.getReturnType();
  if (!isModelled(Kind))
    return BaseT::getIntrinsicInstrCost(Call, Kind);
  if (!isAuxType(Ty))
    return BaseT::getIntrinsicInstrCost(Call, Kind) +
           (Ty->isVectorTy() ? Penalty : 0);

  switch (Call.getID()) {
  case Intrinsic::fabs:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    return getNativeCost(Ty);
  case Intrinsic::fmuladd:
    return getNativeCost(Ty) * 2;
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::tanh:
    return Ty->isHalfTy() ? 2 : countPieces(Ty, 32);
  case Intrinsic::sqrt:
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::round:
  case Intrinsic::roundeven:
    return getFloatOnlyCost(Ty);
  case Intrinsic::copysign:
    return 3 * countPieces(Ty, 64);
  default:
    // Each lane is a call, across which the other lanes are kept in memory.
    if (Ty->isVectorTy())
      return countLanes(Ty) * (CallCost + Penalty);
    return BaseT::getIntrinsicInstrCost(Call, Kind);
  }
}

InstructionCost ColossusTTIImpl::getShuffleCost(
    TTI::ShuffleKind Shuffle, VectorType *Ty, ArrayRef<int> Mask,
    TTI::TargetCostKind Kind, int Index, VectorType *PartTy,
    ArrayRef<const Value *> Args, const Instruction *I) {
  // Arithmetic broadcasts an operand by itself.
  if (isModelled(Kind) && isAuxType(Ty) &&
      improveShuffleKindFromMask(Shuffle, Mask, Ty, Index, PartTy) ==
          TTI::SK_Broadcast)
    return 0;
  return BaseT::getShuffleCost(Shuffle, Ty, Mask, Kind, Index, PartTy, Args, I);
}

InstructionCost ColossusTTIImpl::getVectorInstrCost(unsigned Opcode, Type *Ty,
                                                    TTI::TargetCostKind Kind,
                                                    unsigned Index,
                                                    Value *Vector,
                                                    Value *Element) {
  if (!isModelled(Kind))
    return BaseT::getVectorInstrCost(Opcode, Ty, Kind, Index, Vector, Element);
  // A lane chosen at run time goes through memory.
  if (Index == -1U)
    return Penalty;
  bool StartsRegister = Index * Ty->getScalarSizeInBits() % 32 == 0;
  return Opcode == Instruction::ExtractElement && StartsRegister ? 0 : 1;
}
