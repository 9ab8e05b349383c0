//===-- LoopAccesses.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Follows a loop's pointers on the host, so that a watch on other memory does
// not cost a trap in every iteration. Only additions are followed: an address
// that comes about in any other way may be any.

#include "ipu/access/card/LoopAccesses.h"
#include "ipu/arch/Registers.h"
#include "llvm/ADT/STLExtras.h"

using namespace ipu;
using namespace llvm;

namespace {

class Tracer {
public:
  Tracer(ArrayRef<Watch> Watches, function_ref<uint32_t(unsigned)> ReadMain)
      : Watches(Watches), ReadMain(ReadMain) {}

  /// Returns false if \p Inst may trigger a watch.
  bool passes(const Instruction &Inst);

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

/// The main instruction of each bundle.
static SmallVector<Instruction> decodeBody(const Image &Program,
                                           const RepeatLoop &Loop) {
  SmallVector<Instruction> Body;
  for (uint32_t At = Loop.First; At != Loop.End; At += BundleSize)
    Body.push_back(*decode(getCodeWord(Program, At)));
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

bool Tracer::passes(const Instruction &Inst) {
  bool AreKnown = true;
  auto Read = [&](const OperandPart &Part, unsigned = 0) {
    Value V = get(Inst, Part.Operand);
    AreKnown &= V.has_value();
    return V.value_or(0);
  };
  auto IfKnown = [&](uint32_t Sum) {
    return std::exchange(AreKnown, true) ? Value(Sum) : std::nullopt;
  };

  const AccessInfo *Access = Inst.Form->getSimpleAccess();
  Value Address, Result;
  unsigned ResultOperand = 0;
  if (Access)
    Address = IfKnown(Access->getAddress(Read));
  if (Access && Access->steps()) {
    ResultOperand = Access->Pointer;
    Result = IfKnown(Read({Access->Pointer}) + Access->getStep(Read));
  } else if (Inst.Form->Computes == Formula::Add) {
    Result = IfKnown(Read({1}) + Read({2}));
  }

  // A load into its own pointer leaves that unknown.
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
                         W.Address < uint64_t(*Address) + Access->Size));
  });
}

bool ipu::writesMain(const Image &Program, const RepeatLoop &Loop, unsigned M) {
  for (const Instruction &Inst : decodeBody(Program, Loop))
    for (auto [Operand, Field] : zip(Inst.Form->Operands, Inst.Operands))
      if (Operand.isMain() && Operand.IsWritten &&
          M - Field < Operand.numRegisters())
        return true;
  return false;
}

bool ipu::mayTrigger(const Image &Program, const RepeatLoop &Loop,
                     ArrayRef<Watch> Watches) {
  return any_of(decodeBody(Program, Loop), [&](const Instruction &Inst) {
    return any_of(Watches, [&](const Watch &W) { return sees(W, *Inst.Form); });
  });
}

uint32_t
ipu::countIterationsBeforeAccess(const Image &Program, const RepeatLoop &Loop,
                                 uint32_t Count, ArrayRef<Watch> Watches,
                                 function_ref<uint32_t(unsigned)> ReadMain) {
  if (!mayTrigger(Program, Loop, Watches))
    return Count;
  SmallVector<Instruction> Body = decodeBody(Program, Loop);
  Tracer Pointers(Watches, ReadMain);
  for (uint32_t Done = 0; Done != Count; ++Done)
    for (const Instruction &Inst : Body)
      if (!Pointers.passes(Inst))
        return Done;
  return Count;
}
