//===-- Overruns.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Overruns.h"
#include "ipu/arch/Syntax.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

namespace {
/// Undoes the steps that have brought a pointer to the faulting access.
class PointerTrail {
public:
  PointerTrail(const LoadedInstruction &I, const Access &A,
               const Image &Program, ContextReader &Context)
      : Register(I.Operands[*A.Pointer]), Slot(A.Slot), Program(Program),
        Context(Context), Address(A.Address) {}

  /// The earliest address that the pointer is known to have been used at.
  uint32_t findStart(const ContextStatus &Status);

private:
  bool undo(uint32_t Begin, uint32_t End);
  bool undo(const LoadedInstruction &I);

  const unsigned Register, Slot;
  const Image &Program;
  ContextReader &Context;
  uint32_t Address;
  /// A bit for each main register that has had another value since.
  unsigned Changed = 0;
};
} // namespace

/// A bit for each main register of an operand.
static unsigned getRegisters(const Instruction &I, unsigned N) {
  const OperandInfo &Operand = I.Form->Operands[N];
  return Operand.isMain() && I.Operands[N] != mreg::Zero
             ? maskTrailingOnes<unsigned>(Operand.numRegisters())
                   << I.Operands[N]
             : 0;
}

/// Returns false if the pointer's earlier value cannot be known.
bool PointerTrail::undo(const LoadedInstruction &I) {
  SmallVector<Access, 3> Accesses = getAccesses(I);
  std::optional<unsigned> Stepped;
  for (const Access &A : Accesses)
    if (A.Pointer && I.Operands[*A.Pointer] == Register)
      Stepped = A.Pointer;
  for (auto [N, Operand] : enumerate(I.Form->Operands))
    if (Operand.IsWritten && N != Stepped)
      Changed |= getRegisters(I, N);
  if (Changed >> Register & 1 || I.opcode() == Opcode::CALL_mt ||
      I.opcode() == Opcode::BRI_t || I.opcode() == Opcode::BR_m)
    return false;
  if (!Stepped)
    return true;
  if (Changed & getRegisters(I, *Stepped + 1))
    return false;
  for (const Access &A : Accesses)
    if (A.Pointer && A.Slot == Slot)
      Address -= A.Step;
  return true;
}

bool PointerTrail::undo(uint32_t Begin, uint32_t End) {
  for (uint32_t PC = End; PC > Begin;) {
    PC -= 4;
    std::optional<Instruction> I = decode(getCodeWord(Program, PC));
    if (!holdsCode(Program, PC) || !I || !undo(LoadedInstruction(*I, Context)))
      return false;
  }
  return true;
}

uint32_t PointerTrail::findStart(const ContextStatus &Status) {
  std::optional<RepeatLoop> Loop = findLoopAround(Program, Status.PC);
  if (!Loop || Status.Loop.Iteration <= 1) {
    constexpr uint32_t MostBytes = 256;
    undo(Status.PC - std::min(Status.PC, MostBytes), Status.PC);
    return Address;
  }
  if (!undo(Loop->First, Status.PC))
    return Address;
  // An iteration is alike in all others only if it changes no stride.
  uint32_t Start = Address;
  if (!undo(Loop->First, Loop->End))
    return Start;
  uint32_t Round = Start - Address;
  if (!undo(Loop->First, Loop->End))
    return Start - Round;
  return Start - Round * (Status.Loop.Iteration - 1);
}

static bool holds(const MemoryLayout::Area &Array, uint32_t Address) {
  return Address - Array.Begin < Array.size();
}

/// Such as `8 bytes past the end of src`.
static std::string describeDistance(const MemoryLayout::Area &Array,
                                    uint32_t Address) {
  if (int32_t(Address - Array.Begin) < 0)
    return formatv("{0} bytes before the start of {1}", Array.Begin - Address,
                   Array.Name);
  if (Address == Array.End)
    return "past the end of " + Array.Name;
  return formatv("{0} bytes past the end of {1}", Address - Array.End,
                 Array.Name);
}

std::optional<Overrun>
diagnosis::findOverrun(const LoadedInstruction &I, const Access &A,
                       const ContextStatus &Status, const Image &Program,
                       const MemoryLayout &Layout, ContextReader &Context) {
  auto FindOther = [&](uint32_t Address) {
    std::optional<MemoryLayout::Area> Array = Layout.findVariable(Address);
    return Array && !holds(*Array, A.Address) ? Array : std::nullopt;
  };
  if (!A.Pointer) {
    for (auto [N, Operand] : enumerate(I.Form->Operands))
      if (N && Operand.Kind == OperandKind::M && Operand.IsRead &&
          getRole(I, N) == OperandRole::Other)
        if (auto Array = FindOther(I.Values[N][0]))
          return Overrun{Array->Name,
                         formatv("is {0}, which {1} points into",
                                 describeDistance(*Array, A.Address),
                                 printOperand(Operand, I.Operands[N])),
                         true};
    return std::nullopt;
  }

  uint32_t Start = PointerTrail(I, A, Program, Context).findStart(Status);
  if (auto Array = FindOther(Start))
    return Overrun{Array->Name,
                   formatv("has run {0}, in steps of {1} bytes from {2}",
                           describeDistance(*Array, A.Address), A.Step,
                           Layout.describe(Start)),
                   true};
  // Only a `rpt` counts the rounds of its loop.
  if (auto Array = FindOther(A.Address - A.Step);
      Array && Start == A.Address && !Status.Loop)
    return Overrun{Array->Name,
                   formatv("has run {0}, if it took a step of {1} bytes from "
                           "{2}",
                           describeDistance(*Array, A.Address), A.Step,
                           Layout.describe(A.Address - A.Step)),
                   !Layout.findVariable(A.Address)};
  return std::nullopt;
}
