//===-- FrameState.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/FrameState.h"
#include "llvm/ADT/STLExtras.h"

using namespace ipu;
using namespace llvm;
using Value = FrameState::Value;

static Value add(Value A, Value B) {
  if (A.isConstant())
    std::swap(A, B);
  return A.isKnown() && B.isConstant() ? Value{A.Origin, A.Offset + B.Offset}
                                       : Value();
}

static Value scale(Value V, int Factor) {
  return V.isConstant() ? Value::constant(V.Offset * Factor) : Value();
}

static Value bitwiseOr(Value A, Value B) {
  if (A.isConstant() && B.isConstant())
    return Value::constant(A.Offset | B.Offset);
  return A == Value::constant(0) || B == Value::constant(0) ? add(A, B)
                                                            : Value();
}

/// The first register that operand \p Index names.
static unsigned getRegister(const Instruction &I, unsigned Index) {
  return I.Operands[Index] +
         (I.Form->Operands[Index].isMain() ? 0 : FirstAuxFrameRegister);
}

static Value getOperand(const FrameState &State, const Instruction &I,
                        unsigned Index, unsigned Lane = 0) {
  if (!I.Form->Operands[Index].numRegisters())
    return Value::constant(I.Operands[Index]);
  unsigned Reg = getRegister(I, Index) + Lane;
  return Reg < NumFrameRegisters ? State.get(Reg) : Value::constant(0);
}

FrameState::FrameState(unsigned Link) : Link(Link) {
  for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg)
    Registers[Reg] = Value::onEntry(Reg);
}

void FrameState::set(unsigned Reg, Value New) {
  if (Reg < NumFrameRegisters && getFrameRegister(Reg).Writable)
    Registers[Reg] = New;
}

// The origin cannot be confused with that of an earlier turn of a loop: the
// path that first reaches an instruction lacks it, so merging removes it there.
void FrameState::redefine(unsigned Reg, uint32_t Address) {
  set(Reg, {Address * NumFrameRegisters + Reg, 0});
}

void FrameState::clobber(const Instruction &I, uint32_t Address) {
  for (auto [Index, Info] : enumerate(I.Form->Operands))
    for (unsigned N = 0; Info.IsWritten && N != Info.numRegisters(); ++N)
      redefine(getRegister(I, Index) + N, Address);
}

/// The result of the arithmetic that moves registers and makes frames.
Value FrameState::evaluate(const Instruction &I) const {
  auto Operand = [&](unsigned Index) { return getOperand(*this, I, Index); };
  if (I.Form->Operands[0].numRegisters() != 1)
    return {};
  switch (I.Form->Computes) {
  case Formula::Constant:
  case Formula::Move:
    return Operand(1);
  case Formula::Add:
    return add(Operand(1), Operand(2));
  case Formula::Subtract:
    return add(Operand(1), scale(Operand(2), -1));
  case Formula::Or:
    return bitwiseOr(Operand(1), Operand(2));
  default:
    return {};
  }
}

/// The value of a sum that \p Compute makes from parts of the operands of \p I.
/// It is known if at most one is no constant, and that one is taken whole.
template <typename Function>
static Value evaluateSum(const FrameState &State, const Instruction &I,
                         Function Compute) {
  Value Origin = Value::constant(0);
  uint32_t Offset = Compute([&](const OperandPart &Part, unsigned Register) {
    Value V = getOperand(State, I, Part.Operand, Register);
    if (!V.isConstant())
      Origin = Part.isWhole() ? add(Origin, {V.Origin, 0}) : Value();
    return V.Offset;
  });
  return add(Origin, Value::constant(Offset));
}

Value FrameState::load(Value Address) const {
  for (const Slot &S : Slots)
    if (S.Address == Address)
      return S.Content;
  return {};
}

// A store through an unknown pointer is taken to miss the saved registers.
void FrameState::store(Value Address, Value Content) {
  erase_if(Slots, [&](const Slot &S) { return S.Address == Address; });
  if (Address.isKnown() && Content.Origin < NumFrameRegisters &&
      !Content.isConstant())
    Slots.push_back({Address, Content});
}

void FrameState::execute(const Instruction &I, uint32_t Address) {
  const AccessInfo *Access = I.Form->getSimpleAccess();
  if (!Access || Access->Size < 4) {
    Value Result = evaluate(I);
    clobber(I, Address);
    if (Result.isKnown())
      set(getRegister(I, 0), Result);
    return;
  }

  unsigned Words = Access->Size / 4;
  Value First = evaluateSum(
      *this, I, [&](auto Read) { return Access->getAddress(Read); });
  Value Stepped;
  if (Access->steps())
    Stepped = add(getOperand(*this, I, Access->Pointer),
                  evaluateSum(*this, I, [&](auto Read) {
                    return Access->getStep(Read);
                  }));
  auto Word = [&](unsigned N) { return add(First, Value::constant(4 * N)); };
  for (unsigned N = 0; Access->IsStore && N != Words; ++N)
    store(Word(N), getOperand(*this, I, Access->Data, N));
  clobber(I, Address);
  if (Stepped.isKnown())
    set(getRegister(I, Access->Pointer), Stepped);
  for (unsigned N = 0; !Access->IsStore && N != Words; ++N)
    if (Value Loaded = load(Word(N)); Loaded.isKnown())
      set(getRegister(I, Access->Data) + N, Loaded);
}

// Assembly often keeps its return address in a temporary that it knows the
// callee leaves alone, so only the link and the result are given up.
void FrameState::call(unsigned Through, uint32_t Address) {
  if (!holdsReturnAddress(0))
    redefine(0, Address);
  redefine(Through, Address);
}

bool FrameState::merge(const FrameState &Other) {
  size_t SlotsBefore = Slots.size();
  erase_if(Slots, [&](const Slot &S) { return !is_contained(Other.Slots, S); });
  bool Changed = Slots.size() != SlotsBefore;
  for (auto [Mine, Theirs] : zip(Registers, Other.Registers)) {
    if (Mine.isKnown() && !(Mine == Theirs)) {
      Mine = Value();
      Changed = true;
    }
  }
  return Changed;
}

static FrameRule locateIn(const FrameState &State, Value Wanted,
                          ArrayRef<unsigned> Candidates) {
  for (unsigned Reg : Candidates)
    if (Wanted.isKnown() && State.get(Reg).Origin == Wanted.Origin)
      return {FrameRule::Value, uint8_t(Reg),
              int32_t(Wanted.Offset - State.get(Reg).Offset)};
  return {};
}

FrameRule FrameState::locateAfterCall(Value Wanted) const {
  using namespace mreg;
  return locateIn(*this, Wanted, {Zero, WorkerBase, VertexBase, SP, FP, BP, 7});
}

FrameRule FrameState::locate(Value Wanted) const {
  FrameRule Rule = locateAfterCall(Wanted);
  for (unsigned Reg = NumFrameRegisters; !Rule.Kind && Reg--;)
    Rule = locateIn(*this, Wanted, Reg);
  return Rule;
}

bool FrameState::isInFrame(Value Address) const {
  Value SP = get(mreg::SP);
  return Address.Origin == mreg::SP &&
         (SP.Origin != mreg::SP || int32_t(Address.Offset - SP.Offset) >= 0);
}

/// Finds the value that \p Reg had on entry.
FrameRule FrameState::locateSaved(unsigned Reg) const {
  Value Wanted = Value::onEntry(Reg);
  if (FrameRule Rule = locateAfterCall(Wanted); Rule.Kind && Reg == mreg::SP)
    return Rule;

  // Once a register has been saved, the caller gets the saved copy back, so
  // that is the one for a debugger to change.
  FrameRule InPlace = locateIn(*this, Wanted, Reg);
  for (const Slot &S : Slots)
    if (S.Content == Wanted && (!InPlace.Kind || isInFrame(S.Address)))
      if (FrameRule Rule = locate(S.Address); Rule.Kind)
        return {FrameRule::Memory, Rule.Base, Rule.Offset};
  return InPlace.Kind ? InPlace : locate(Wanted);
}

FrameRules FrameState::getRules() const {
  FrameRules Rules;
  for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg)
    (Reg == Link ? Rules.ReturnAddress : Rules.Registers[Reg]) =
        locateSaved(Reg);
  return Rules;
}
