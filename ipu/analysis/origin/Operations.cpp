//===-- Operations.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/origin/Operations.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace ipu::origin;
using namespace llvm;

bool RegisterNumber::isNaNOrInfinity() const {
  return Value.Type.Kind == 'f' && !Value.toAPFloat().isFinite();
}

std::optional<unsigned>
origin::findNaNOrInfinity(ArrayRef<RegisterNumber> All) {
  std::optional<unsigned> Infinity;
  for (auto [Index, Operand] : enumerate(All)) {
    if (!Operand.isNaNOrInfinity())
      continue;
    if (Operand.Value.toAPFloat().isNaN())
      return Index;
    Infinity = Infinity.value_or(Index);
  }
  return Infinity;
}

/// A quarter's format is not in the instruction, so it counts as its bits.
static NumberType getLaneType(const OperandInfo &Operand) {
  char Kind = Operand.holdsIntegers()           ? 'i'
              : Operand.Element == LaneType::F8 ? 'u'
                                                : 'f';
  return {Kind, Operand.getElementBits() / 8};
}

static RegisterNumber read(RegisterBits Place, NumberType Type, uint32_t Word) {
  return {Place, Number::truncate(Type, Place.Bits.get(Word))};
}

static RegisterBits locateLane(const Instruction &I, unsigned Operand,
                               unsigned Lane) {
  unsigned Width = I.Form->Operands[Operand].getElementBits();
  return {getRegister(I, Operand) + Lane * Width / 32,
          {uint8_t(Lane * Width % 32), uint8_t(Width)}};
}

void origin::addLanes(const Instruction &I, const History::Registers &Before,
                      std::optional<unsigned> Lane, Hop &To) {
  const InstructionForm &Form = *I.Form;
  for (auto [N, Operand] : enumerate(Form.Operands)) {
    if (!Operand.IsRead || Operand.Element == LaneType::None)
      continue;
    unsigned First = 0;
    unsigned Count = 32 * Operand.numRegisters() / Operand.getElementBits();
    bool HasLimits =
        Form.Computes == Formula::Clamp && N + 1 == Form.Operands.size();
    if (Operand.Kind >= OperandKind::ABroadcast) {
      First = Operand.Kind == OperandKind::ABroadcastHigh;
      Count = 1;
    } else if (Lane && !HasLimits) {
      Count = Form.InputLanes / Form.ResultLanes;
      First = *Lane * Count;
    }
    for (unsigned Each : seq(First, First + Count)) {
      RegisterBits Place = locateLane(I, N, Each);
      To.Operands.push_back(
          read(Place, getLaneType(Operand), Before[Place.Reg]));
    }
  }
}

/// Of several lanes it takes a NaN or an infinity, and otherwise the first.
static RegisterNumber describeLane(WrittenBits Made, Hop &To) {
  const RegisterWrite &W = *Made.By;
  const InstructionForm &Form = *W.I->Form;
  unsigned Width = Form.Operands[0].getElementBits();
  unsigned Begin = 32 * (W.Reg - getRegister(*W.I, 0)) + Made.Bits.Shift;
  SmallVector<RegisterNumber, 4> Lanes;
  for (unsigned Lane = Begin / Width; Lane * Width < Begin + Made.Bits.Width;
       ++Lane)
    Lanes.push_back(read(locateLane(*W.I, 0, Lane),
                         getLaneType(Form.Operands[0]), W.Value));
  unsigned Chosen = findNaNOrInfinity(Lanes).value_or(0);
  // What leaves the accumulators went in earlier. A narrow result is repeated.
  if (!Form.is(InstructionRole::Accumulate))
    addLanes(*W.I, W.Before, (Begin / Width + Chosen) % Form.ResultLanes, To);
  return Lanes[Chosen];
}

static RegisterNumber describeCall(const RegisterWrite &W, Hop &To) {
  auto Read = [](Routine::Argument Argument, uint64_t Bits) {
    uint8_t Width = std::min(8 * Argument.Type.Size, 32u);
    return RegisterNumber{{Argument.getLastRegister(), {0, Width}},
                          Number::truncate(Argument.Type, Bits)};
  };
  const Routine &Callee = W.Returned->Callee;
  To.Routine = Callee.Name;
  To.Event = W.Returned->Site;
  for (Routine::Argument Operand : Callee.Operands)
    To.Operands.push_back(Read(
        Operand, Make_64(W.Before[Operand.Reg + 1], W.Before[Operand.Reg])));
  return Read(Callee.Result, W.Returned->Result);
}

static RegisterNumber describeWords(WrittenBits Made,
                                    std::optional<NumberType> Type, Hop &To) {
  const RegisterWrite &W = *Made.By;
  for (auto [N, Operand] : enumerate(W.I->Form->Operands))
    for (unsigned Word : seq(Operand.IsRead ? Operand.numRegisters() : 0))
      if (unsigned Reg = getRegister(*W.I, N) + Word; !isZeroRegister(Reg))
        To.Operands.push_back(read({Reg}, {}, W.Before[Reg]));
  if (Type && 8 * Type->Size == Made.Bits.Width)
    return read({W.Reg, Made.Bits}, *Type, W.Value);
  return read({W.Reg}, {}, W.Value);
}

/// A float's sign is changed by logic. Of a double, only the high word is.
static void followSignChange(WrittenBits Made, NumberType Type, Hop &To) {
  unsigned Width = Made.Bits.Width, Missing = 8 * Type.Size - Width;
  uint32_t Result = Made.Bits.get(Made.By->Value);
  if (Type.Kind != 'f' || Missing != (Type.Size == 8 ? 32 : 0) ||
      !is_contained({Formula::And, Formula::AndNot, Formula::Or, Formula::Xor},
                    Made.By->I->Form->Computes) ||
      Number{Type, uint64_t(Result) << Missing}.toAPFloat().isFinite())
    return;
  for (auto [Index, Operand] : enumerate(To.Operands)) {
    uint32_t Word = Operand.Value.Bits;
    if ((Made.Bits.get(Word) ^ Result) & maskTrailingOnes<uint32_t>(Width - 1))
      continue;
    if (!Missing)
      Operand = read({Operand.Place.Reg, Made.Bits}, Type, Word);
    To.Followed = Index;
    return;
  }
}

void origin::describeOperation(WrittenBits Made, std::optional<NumberType> Type,
                               Hop &To) {
  const RegisterWrite &W = *Made.By;
  To.Operation = W.I;
  bool HasLanes = W.I && W.I->Form->Operands[0].Element != LaneType::None;
  RegisterNumber Result = !W.I       ? describeCall(W, To)
                          : HasLanes ? describeLane(Made, To)
                                     : describeWords(Made, Type, To);
  To.Register = Result.Place;
  To.Value = Result.Value;
  if (W.I && !HasLanes) {
    if (Type)
      followSignChange(Made, *Type, To);
  } else if (Result.isNaNOrInfinity()) {
    To.Followed = findNaNOrInfinity(To.Operands);
  }
}
