//===-- Provenance.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Provenance.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

// A tag is a referent's bits, scrambled in a way that can be undone.
static constexpr uint32_t First = 0x85ebca6b, FirstInverse = 0xa5cb9243;
static constexpr uint32_t Second = 0xc2b2ae35, SecondInverse = 0x7ed1b41d;
static_assert(First * FirstInverse == 1 && Second * SecondInverse == 1);

static uint32_t fold(uint32_t Bits) { return Bits ^ Bits >> 16; }

Tag Referent::getTag() const {
  return fold(fold(fold(Kind << NumberBits | Number) * First) * Second);
}

Referent Referent::of(Tag Pointer) {
  uint32_t Bits = fold(fold(fold(Pointer) * SecondInverse) * FirstInverse);
  if (Bits >> NumberBits > Block)
    return {};
  return {ReferentKind(Bits >> NumberBits),
          Bits & maskTrailingOnes<uint32_t>(NumberBits)};
}

static Flow::FlowRule findRule(const InstructionForm &Form, Flow F) {
  bool HasConstant =
      Form.Operands.size() == 3 && !Form.Operands[2].numRegisters();
  switch (Form.Computes) {
  case Formula::Add:
  case Formula::Move:
    return Flow::Add;
  case Formula::Subtract:
    return Flow::Subtract;
  case Formula::Select:
    return Flow::Select;
  case Formula::Or:
    // It is also the way to move, and to add to an aligned address.
    if (HasConstant)
      return Form.Operands[2].Kind == OperandKind::High12 ? Flow::Mix
                                                          : Flow::Add;
    return F.Left == mreg::Zero || F.Right == mreg::Zero ? Flow::Add
                                                         : Flow::Mix;
  // A constant has few bits. One keeps an offset, and the other aligns.
  case Formula::And:
    return HasConstant ? Flow::Constant : Flow::Mix;
  case Formula::AndNot:
    return HasConstant ? Flow::Add : Flow::Mix;
  case Formula::None:
  case Formula::Constant:
  case Formula::Equal:
  case Formula::NotEqual:
  case Formula::LessSigned:
  case Formula::LessUnsigned:
  case Formula::LeadingZeros:
  case Formula::CountBits:
    return Flow::Constant;
  default:
    return Form.Op == Opcode::TAPACK_tmmm ? Flow::Pack : Flow::Mix;
  }
}

Flow Flow::of(const Operation &O, const Op &I) {
  Flow F;
  if (!O.Written[0] || O.Form->Lane != Lane::Main ||
      O.Role == InstructionRole::Memory || O.Role == InstructionRole::Branch ||
      I.Destination[0] == Context::Sink)
    return F;
  F.To = I.Destination[0];
  F.Left = O.Registers[1] ? I.Source[1] : F.Left;
  F.Right = O.Registers[2] ? I.Source[2] : F.Right;
  F.Rule = findRule(*O.Form, F);
  if (F.Rule == Add && F.Left == F.To && F.Right == mreg::Zero)
    F.Rule = Keep;
  return F;
}

Tag RegisterTags::getPointer(const Operation &O, const Op &I,
                             const AccessInfo &Info) const {
  if (Info.isPacked()) {
    const Tag *Pair = &Tags[I.Source[Info.Pointer]];
    for (const Packed &P : Packs)
      if (P.Key && P.Key == Pair[0] && P.Key == Pair[1])
        return P.Addresses[Info.Slot];
    // Two plain pointers make a pair that can load.
    return Info.Slot == PackedAddresses::Store ? 0 : Pair[Info.Slot];
  }
  Tag Sum = 0;
  for (const OperandPart &Term : ArrayRef(Info.Terms, Info.NumTerms)) {
    if (!O.Registers[Term.Operand])
      continue;
    Tag Own = Tags[I.Source[Term.Operand]];
    Sum += Term.Bits.Width == 32 ? scale(Own, Term.Scale) : mix(Own, 0);
  }
  return Sum;
}

void RegisterTags::step(const Operation &O, const Op &I,
                        const AccessInfo &Info) {
  if (Info.steps() && !Info.isPacked() && Info.Stride != NoOperand &&
      O.Registers[Info.Stride])
    Tags[I.Destination[Info.Pointer]] +=
        scale(Tags[I.Source[Info.Stride]], Info.Size);
}

void RegisterTags::pack(const Op &I) {
  Packed New = {0, {Tags[I.Source[1]], Tags[I.Source[2]], Tags[I.Source[3]]}};
  for (Tag Address : New.Addresses)
    New.Key = mix(New.Key, Address);
  if (none_of(Packs, [&](const Packed &P) { return P.Key == New.Key; }))
    Packs[NextPack++ % Packs.size()] = New;
  Tags[I.Destination[0]] = Tags[I.Destination[0] + 1] = New.Key;
}
