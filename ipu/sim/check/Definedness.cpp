//===-- Definedness.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Definedness.h"
#include "ipu/sim/check/Lanes.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

static constexpr Definedness::Cell NeverWritten = {
    ~0u, {Site(), Origin::Unwritten, 0}};

/// Adds \p Offset to an origin that counts bytes.
static Definedness::Cell move(Definedness::Cell Word, uint32_t Offset) {
  if (Word.Undefined &&
      is_contained({Origin::Unwritten, Origin::Frame, Origin::Alloca},
                   Word.From.Kind))
    Word.From.Detail += Offset;
  return Word;
}

Definedness::Cell Definedness::findWord(uint32_t Address) const {
  const auto *Page = Cells.find(Address);
  return move(Page ? Page->get(Address) : NeverWritten, Address);
}

void Definedness::fill(Span Words, Cell First) {
  using Page = ShadowPage<Cell>;
  Defined.assign(Words.Begin, Words.End, false);
  Cell Kept = move(First, -Words.Begin);
  for (uint32_t Address = Words.Begin; Address < Words.End;) {
    uint32_t Start = alignDown(Address, Page::Bytes);
    uint32_t End = std::min(Words.End, Start + Page::Bytes);
    Page &P = Cells.edit(Address, [&](Page &New) {
      Cells.set(New, Start, Page::NumWords, NeverWritten);
    });
    Cells.set(P, Address, divideCeil(End - Address, 4), Kept);
    Address = End;
  }
}

void Definedness::setWord(uint32_t Address, Cell New) {
  Span Word = {Address & ~3, (Address & ~3) + 4};
  if (New.Undefined)
    fill(Word, New);
  else
    defineWords(Word);
}

void Definedness::define(Span Bytes) {
  for (uint32_t At = alignDown(Bytes.Begin, 4); At < Bytes.End; At += 4) {
    if (Defined.test(At))
      continue;
    Cell Word = findWord(At);
    for (uint32_t Byte = 0; Byte != 4; ++Byte)
      if (Bytes.contains(At + Byte))
        Word.Undefined &= ~(0xffu << 8 * Byte);
    setWord(At, Word);
  }
}

void Definedness::poison(Span Words, Origin First) {
  fill({Words.Begin & ~3, Words.End}, {~0u, First});
}

void Definedness::load(unsigned Context, const Access &A) {
  for (unsigned Done = 0; Done < A.Size; Done += 4) {
    Cell Word = getWord(A.Address + Done);
    unsigned Shift = A.Address % 4 * 8, Width = std::min(8 * A.Size, 32);
    uint32_t Undefined =
        BitField{uint8_t(Shift), uint8_t(Width)}.get(Word.Undefined);
    if (!Undefined) {
      defineRegister(Context, A.Place + Done / 4);
      continue;
    }
    Word.From.Detail = (Word.From.Detail & ~3) +
                       (Shift + unsigned(countr_zero(Undefined))) / 8;
    if (A.Widen == Widening::Sign)
      Undefined = SignExtend32(Undefined, Width);
    if (A.Widen == Widening::Broadcast)
      Undefined *= ~0u / maskTrailingOnes<uint32_t>(Width);
    setRegister(Context, A.Place + Done / 4, {Undefined, 0, 0, 0, Word.From});
  }
}

void Definedness::store(unsigned Context, const Access &A) {
  for (unsigned Done = 0; Done < A.Size; Done += 4) {
    const Bits &Stored = getRegister(Context, A.Place + Done / 4);
    setWord(A.Address + Done, {Stored.Undefined, Stored.From});
  }
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

void Definedness::setRegister(unsigned Context, unsigned Place,
                              const Bits &New) {
  if (Place >= Context::Sink)
    return;
  Registers &R = Contexts[Context];
  R.Regs[Place] = New;
  R.Tainted = (R.Tainted & ~(1u << Place)) | unsigned(New.Undefined != 0)
                                                 << Place;
  if (New.Undefined && !New.Copied)
    R.Regs[Place] = {New.Undefined, New.Undefined, ++NumSources, 0, New.From};
}

void Definedness::assign(unsigned Context, const Result &R) {
  for (unsigned N = 0; N != R.Count; ++N)
    setRegister(Context, R.Place + N, R.Words[N]);
}

namespace {
/// Works out the shadows of one instruction's result.
class Evaluator {
public:
  Evaluator(Tile &T, ArrayRef<Bits> Shadows, const Operation &O, const Op &I,
            const RegisterValues &Values)
      : T(T), Shadows(Shadows), O(O), I(I), Values(Values) {}

  void compute(MutableArrayRef<Bits> Words) const;
  void mapLanes(MutableArrayRef<Bits> Words) const;
  void accumulate(MutableArrayRef<Bits> Words, AccumulatorFile &Accumulators,
                  std::optional<Origin> &From) const;

private:
  Operand read(unsigned N, unsigned Word = 0) const;
  Bits getWord(unsigned Word) const;
  Bits select() const;
  void permute(MutableArrayRef<Bits> Words) const;
  /// Gives a context whose registers hold the masks of the operands, and
  /// \p From the origin of the first that is undefined.
  Context &loadMasks(std::optional<Origin> &From) const;

  Tile &T;
  ArrayRef<Bits> Shadows;
  const Operation &O;
  const Op &I;
  const RegisterValues &Values;
};
} // namespace

Operand Evaluator::read(unsigned N, unsigned Word) const {
  if (N >= O.Form->Operands.size())
    return {};
  if (!O.Registers[N])
    return {{}, O.Form->Operands[N].extract(I.Word)};
  return {Shadows[I.Source[N] + Word], Values[I.Source[N] + Word]};
}

Bits Evaluator::getWord(unsigned Word) const {
  Formula F = O.Form->Computes;
  Operand A = read(1, Word), B = read(2, F == Formula::MaskLanes ? 0 : Word);
  if ((F == Formula::Equal || F == Formula::NotEqual) && O.Registers[2] &&
      I.Source[1] != mreg::Zero && I.Source[2] != mreg::Zero &&
      endSameString(A, B))
    return {};
  return combine(F, A, B);
}

Bits Evaluator::select() const {
  Operand Old = read(0), Condition = read(1), New = read(2);
  if (!Condition.Undefined || (Condition.Value & ~Condition.Undefined))
    return Condition.Value ? New : Old;
  return {Old.Undefined | New.Undefined | (Old.Value ^ New.Value), 0, 0, 0,
          Condition.From};
}

Context &Evaluator::loadMasks(std::optional<Origin> &From) const {
  static thread_local Context Scratch;
  Scratch.Id = SupervisorContext + 1;
  for (unsigned N = 0; N != O.Read.size(); ++N)
    for (unsigned W = 0; O.Read[N] >> W; ++W) {
      const Bits &Shadow = Shadows[I.Source[N] + W];
      Scratch.Regs[I.Source[N] + W] = Shadow.Undefined;
      if (Shadow.Undefined && !From)
        From = Shadow.From;
    }
  return Scratch;
}

/// The instruction itself moves the masks.
void Evaluator::permute(MutableArrayRef<Bits> Words) const {
  std::optional<Origin> From;
  Context &Scratch = loadMasks(From);
  std::optional<unsigned> Place = From ? simulate(T, Scratch, I) : std::nullopt;
  if (!Place)
    return;
  for (auto [N, Word] : enumerate(Words))
    Word = {Scratch.Regs[*Place + N], 0, 0, 0, *From};
  // This one is the way to mask a half, so it keeps track of copies.
  if (Operand Low = read(1); O.Form->Op == Opcode::SORT4X16LO_mmm)
    Words[0] = {Words[0].Undefined, Low.Copied & 0xffff, Low.Source, Low.Shift,
                *From};
}

void Evaluator::compute(MutableArrayRef<Bits> Words) const {
  switch (O.Form->Computes) {
  case Formula::None:
  case Formula::Constant:
    return;
  case Formula::Move:
  case Formula::Permute:
  case Formula::PickHalves:
    return permute(Words);
  case Formula::Select:
    Words[0] = select();
    return;
  default:
    for (auto [N, Word] : enumerate(Words))
      Word = getWord(N);
  }
}

void Evaluator::mapLanes(MutableArrayRef<Bits> Words) const {
  unsigned Width = O.Form->Operands[0].getElementBits();
  // Working through an array that was never written spoils every lane.
  for (unsigned N : {1, 2}) {
    ArrayRef<Bits> Input = Shadows.slice(I.Source[N], popcount(O.Registers[N]));
    if (Width == 8 || Input.empty() ||
        any_of(Input, [](const Bits &Word) { return ~Word.Undefined; }))
      continue;
    for (Bits &Word : Words)
      Word = {~0u, 0, 0, 0, Input[0].From};
    return;
  }

  std::optional<Origin> From;
  const RegisterValues &Masks = loadMasks(From).Regs;
  // Spare halves are copies, and spare bytes are 0.
  unsigned Count = Width == 8 ? O.Form->ResultLanes : 32 * Words.size() / Width;
  for (unsigned Lane = 0; From && Lane != Count; ++Lane)
    forEachInput(O, I, Masks, Lane % O.Form->ResultLanes,
                 [&](unsigned, uint32_t Mask) {
                   Bits &Word = Words[Lane * Width / 32];
                   Word.From = *From;
                   if (Mask)
                     Word.Undefined |= maskTrailingOnes<uint32_t>(Width)
                                       << Lane * Width % 32;
                 });
}

/// Sets all of each element of \p Width bits that has a bit of \p Mask.
static uint32_t smear(uint32_t Mask, unsigned Width) {
  if (!Mask || !~Mask)
    return Mask;
  uint32_t Whole = 0;
  for (uint8_t Shift = 0; Shift != 32; Shift += Width)
    if (BitField Element{Shift, uint8_t(Width)}; Element.get(Mask))
      Whole |= Element.mask();
  return Whole;
}

/// The instruction itself does the work, with 0 for each number that is defined
/// and NaN for the others. That follows a pipeline of any depth exactly.
void Evaluator::accumulate(MutableArrayRef<Bits> Words,
                           AccumulatorFile &Accumulators,
                           std::optional<Origin> &From) const {
  Context &Scratch = loadMasks(From);
  for (auto [N, Operand] : enumerate(O.Form->Operands))
    for (unsigned W = 0; O.Read[N] >> W; ++W) {
      uint32_t &Mask = Scratch.Regs[I.Source[N] + W];
      unsigned Width = Operand.getElementBits();
      Mask = smear(Mask, Width) & (Width == 8 ? 0x80808080 : ~0u);
    }
  Scratch.setAccumulators(Accumulators);
  std::optional<unsigned> Place = From ? simulate(T, Scratch, I) : std::nullopt;
  if (!Place)
    return;
  unsigned Width = O.Form->Operands[0].getElementBits();
  uint32_t Signs = Width == 32 ? 0x80000000 : 0x80008000;
  for (auto [N, Word] : enumerate(Words))
    Word = {smear(Scratch.Regs[*Place + N] & ~Signs, Width), 0, 0, 0, *From};
  Accumulators = Scratch.getAccumulators();
  auto IsDefined = [](float X) { return X == 0; };
  if (all_of(Accumulators.Even, IsDefined) &&
      all_of(Accumulators.Odd, IsDefined))
    From.reset();
}

Definedness::Result Definedness::evaluate(Tile &T, unsigned Context,
                                          const Operation &O, const Op &I,
                                          const RegisterValues &Before) {
  Result R;
  ArrayRef<OperandInfo> Operands = O.Form->Operands;
  if (O.Registers[0] && Operands[0].IsWritten) {
    // In a bundle, the destination is a staging place.
    R.Place = I.Destination[0] == Context::Sink ? Context::Sink : I.Source[0];
    R.Count = Operands[0].numRegisters();
  }
  MutableArrayRef<Bits> Words(R.Words.data(), R.Count);
  Registers &Own = Contexts[Context];
  Evaluator E(T, Own.Regs, O, I, Before);
  if (O.Role == InstructionRole::Compute) {
    E.compute(Words);
  } else if (O.Role == InstructionRole::Float) {
    E.mapLanes(Words);
  } else if (O.Role == InstructionRole::Accumulate) {
    E.accumulate(Words, Own.Accumulators, Own.AccumulatorsFrom);
  } else if (O.UsesAccumulators &&
             UpperRegisterBase + Operands[0].extract(I.Word) == wcsr::FP_CLR &&
             wcsr::FP_CLR_ZAACC.get(Before[I.Source[1]])) {
    Own.Accumulators = {};
    Own.AccumulatorsFrom.reset();
  }
  return R;
}
