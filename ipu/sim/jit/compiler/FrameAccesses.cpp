//===-- FrameAccesses.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/compiler/FrameAccesses.h"
#include "ipu/arch/Accesses.h"

using namespace ipu;
using namespace ipu::sim;
using namespace ipu::sim::jit;
using namespace llvm;

static const InstructionForm &getMainForm(const Step &S) {
  return getForm(Opcode(S.Ops[0].Form));
}

std::optional<uint32_t> jit::getFrameOffset(const Step &S) {
  const Op &I = S.Ops[0];
  const InstructionForm &Form = getMainForm(S);
  const AccessInfo *Access = Form.getSimpleAccess();
  if (!Access || Access->Size > StackAlignment)
    return std::nullopt;
  uint32_t Offset = 0, Bases = 0;
  for (const OperandPart &Term : ArrayRef(Access->Terms, Access->NumTerms)) {
    const OperandInfo &Operand = Form.Operands[Term.Operand];
    if (!Operand.numRegisters())
      Offset += Term.get(Operand.extract(I.Word));
    else if (I.Source[Term.Operand] == mreg::SP && Term.isWhole())
      ++Bases;
    else if (!(Context::ZeroPlaces >> I.Source[Term.Operand] & 1))
      return std::nullopt;
  }
  if (Bases != 1 || Offset >= PageSize || Offset % Access->Size)
    return std::nullopt;
  return Offset;
}

static bool writesSP(const Step &S) {
  return any_of(enumerate(getMainForm(S).Operands), [&](const auto &Operand) {
    return Operand.value().IsWritten &&
           mreg::SP - unsigned(S.Ops[0].Destination[Operand.index()]) <
               Operand.value().numRegisters();
  });
}

std::optional<FrameAccesses> jit::findFrameAccesses(ArrayRef<Step> Steps) {
  if (!getFrameOffset(Steps.front()))
    return std::nullopt;
  FrameAccesses Found;
  for (auto [Index, S] : enumerate(Steps)) {
    if (std::optional<uint32_t> Offset = getFrameOffset(S)) {
      const AccessInfo &Access = *getMainForm(S).getSimpleAccess();
      if (*Offset + Access.Size > S.RoomAboveSP)
        break;
      Found.Length = Index + 1;
      Found.Size = std::max<uint32_t>(Found.Size, *Offset + Access.Size);
      Found.HasStore |= Access.IsStore;
    }
    if (writesSP(S))
      break;
  }
  return Found.Length > 1 ? std::optional(Found) : std::nullopt;
}

bool jit::repeatsFrameAccess(const Step &S, ArrayRef<Step> Earlier) {
  const AccessInfo &Access = *getMainForm(S).getSimpleAccess();
  const uint32_t Begin = *getFrameOffset(S);
  return any_of(Earlier, [&](const Step &Before) {
    std::optional<uint32_t> Offset = getFrameOffset(Before);
    const AccessInfo *Old = getMainForm(Before).getSimpleAccess();
    return Offset && (Old->IsStore || !Access.IsStore) && *Offset <= Begin &&
           Begin + Access.Size <= *Offset + Old->Size;
  });
}
