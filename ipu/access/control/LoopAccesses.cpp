//===-- LoopAccesses.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Follows a loop's pointers on the host, so that a watch on other memory does
// not cost a trap in every iteration. Only additions are followed: an address
// that comes about in any other way may be any.

#include "ipu/access/control/LoopAccesses.h"
#include "ipu/arch/Registers.h"
#include "llvm/ADT/STLExtras.h"

using namespace ipu;
using namespace llvm;

namespace {

/// The main instruction of a bundle.
struct Action {
  Instruction Inst;
  /// The bytes that a plain or stepping load or store moves, or else 0.
  uint32_t Size = 0;
  bool Steps = false;
};

class Tracer {
public:
  Tracer(ArrayRef<Watch> Watches, function_ref<uint32_t(unsigned)> ReadMain)
      : Watches(Watches), ReadMain(ReadMain) {}

  /// Returns false if \p A may trigger a watch.
  bool passes(const Action &A);

private:
  using Value = std::optional<uint32_t>;

  Value get(const Instruction &Inst, unsigned Operand);
  void set(unsigned M, Value V);

  const ArrayRef<Watch> Watches;
  const function_ref<uint32_t(unsigned)> ReadMain;
  std::array<Value, RegistersPerFile> Registers;
  /// A bit for each register that has been read from the tile, or replaced.
  unsigned Seen = 0;
};

} // namespace

static bool sees(const Watch &W, const InstructionForm &Form) {
  return (W.OnLoads && Form.is(InstructionForm::Load)) ||
         (W.OnStores != Watch::NoStores && Form.is(InstructionForm::Store));
}

static Action makeAction(Instruction Inst) {
  StringRef Name = Inst.Form->Mnemonic;
  bool Steps = Name.consume_back("step");
  unsigned Bits;
  if ((!Name.consume_front("ld") && !Name.consume_front("st")) ||
      Name.ltrim("bsz").getAsInteger(10, Bits))
    return {Inst};
  return {Inst, Bits / 8, Steps};
}

static SmallVector<Action> decodeBody(const Image &Program,
                                      const RepeatLoop &Loop) {
  SmallVector<Action> Body;
  for (uint32_t At = Loop.First; At != Loop.End; At += BundleSize)
    Body.push_back(makeAction(*decode(getCodeWord(Program, At))));
  return Body;
}

Tracer::Value Tracer::get(const Instruction &Inst, unsigned Operand) {
  uint32_t Field = Inst.Operands[Operand];
  if (!Inst.Form->Operands[Operand].isMain())
    return Field;
  if (!(Seen >> Field & 1))
    Registers[Field] = ReadMain(Field);
  Seen |= 1u << Field;
  return Registers[Field];
}

void Tracer::set(unsigned M, Value V) {
  if (!getGeneralRegisters(RegisterFile::Main)[M].Writable)
    return;
  Registers[M] = V;
  Seen |= 1u << M;
}

bool Tracer::passes(const Action &A) {
  const Instruction &Inst = A.Inst;
  auto Add = [](Value X, Value Y, uint32_t Scale = 1) {
    return X && Y ? Value(*X + *Y * Scale) : std::nullopt;
  };
  Value Address, Result;
  if (A.Size) {
    Address = Add(get(Inst, 1), get(Inst, 2));
    if (A.Steps)
      Result = Add(get(Inst, 2), get(Inst, 3), A.Size);
    else
      Address = Add(Address, get(Inst, 3), A.Size);
  } else if (Inst.Form->Mnemonic == "add") {
    Result = Add(get(Inst, 1), get(Inst, 2));
  }

  // A load into its own pointer leaves that unknown.
  unsigned ResultOperand = A.Steps ? 2 : 0;
  if (Result)
    set(Inst.Operands[ResultOperand], Result);
  for (auto [Index, Operand] : enumerate(Inst.Form->Operands))
    if (Operand.isMain() && Operand.IsWritten &&
        !(Result && Index == ResultOperand))
      for (unsigned Part = 0; Part != Operand.numRegisters(); ++Part)
        set(Inst.Operands[Index] + Part, std::nullopt);

  return none_of(Watches, [&](const Watch &W) {
    return sees(W, *Inst.Form) &&
           (!Address || (*Address < W.Address + W.Size &&
                         W.Address < uint64_t(*Address) + A.Size));
  });
}

bool ipu::writesMain(const Image &Program, const RepeatLoop &Loop, unsigned M) {
  for (const Action &A : decodeBody(Program, Loop))
    for (auto [Operand, Field] : zip(A.Inst.Form->Operands, A.Inst.Operands))
      if (Operand.isMain() && Operand.IsWritten &&
          M - Field < Operand.numRegisters())
        return true;
  return false;
}

bool ipu::mayTrigger(const Image &Program, const RepeatLoop &Loop,
                     ArrayRef<Watch> Watches) {
  return any_of(decodeBody(Program, Loop), [&](const Action &A) {
    return any_of(Watches,
                  [&](const Watch &W) { return sees(W, *A.Inst.Form); });
  });
}

uint32_t
ipu::countIterationsBeforeAccess(const Image &Program, const RepeatLoop &Loop,
                                 uint32_t Count, ArrayRef<Watch> Watches,
                                 function_ref<uint32_t(unsigned)> ReadMain) {
  if (!mayTrigger(Program, Loop, Watches))
    return Count;
  SmallVector<Action> Body = decodeBody(Program, Loop);
  Tracer Pointers(Watches, ReadMain);
  for (uint32_t Done = 0; Done != Count; ++Done)
    for (const Action &A : Body)
      if (!Pointers.passes(A))
        return Done;
  return Count;
}
