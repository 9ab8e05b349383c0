//===-- BitFlow.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/origin/BitFlow.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace ipu::origin;
using namespace llvm;

/// How many instructions it may take to make a mask, and to merge a value.
static constexpr unsigned MaskDepth = 8, MergeDepth = 32;

static Formula getFormula(const RegisterWrite &W) {
  return W.I && W.I->Form->is(InstructionRole::Compute) &&
                 !W.I->Form->is(InstructionForm::State)
             ? W.I->Form->Computes
             : Formula::None;
}

static bool isLogic(Formula F) {
  return is_contained(
      {Formula::And, Formula::AndNot, Formula::Or, Formula::Xor}, F);
}

/// The bits with which one side of a logical operation lets the other through.
static uint32_t getNeutral(Formula F, unsigned Side, uint32_t Value) {
  if (F == Formula::AndNot)
    return Side ? ~Value : 0;
  return F == Formula::And ? Value : ~Value;
}

/// Those with which it decides the result by itself.
static uint32_t getDecisive(Formula F, unsigned Side, uint32_t Value) {
  if (F == Formula::Xor)
    return 0;
  return F == Formula::Or || (F == Formula::AndNot && Side) ? Value : ~Value;
}

/// For each byte of the result, a byte of the first operand in digits, or of
/// the second in letters. Empty for an instruction that moves no whole bytes.
static StringRef getPermutation(Opcode Op) {
  switch (Op) {
  case Opcode::SWAP8_mm:
  case Opcode::SWAP8_aa:
    return "1032";
  case Opcode::SORT8_mm:
  case Opcode::SORT8_aa:
    return "0213";
  case Opcode::SORT8X8LO_mmm:
  case Opcode::SORT8X8LO_aaa:
    return "02ac";
  case Opcode::SORT8X8HI_mmm:
  case Opcode::SORT8X8HI_aaa:
    return "13bd";
  case Opcode::SHUF8X8LO_mmm:
  case Opcode::SHUF8X8LO_aaa:
    return "0a1b";
  case Opcode::SHUF8X8HI_mmm:
  case Opcode::SHUF8X8HI_aaa:
    return "2c3d";
  case Opcode::ROLL8L_mmm:
  case Opcode::ROLL8L_aaa:
    return "3abc";
  case Opcode::ROLL8R_mmm:
  case Opcode::ROLL8R_aaa:
    return "123a";
  case Opcode::ROLL16_mmm:
  case Opcode::ROLL16_aaa:
  case Opcode::SORT4X16LO_aua:
    return "23ab";
  case Opcode::SORT4X16LO_mmm:
  case Opcode::SORT4X16LO_aaa:
    return "01ab";
  case Opcode::SORT4X16HI_mmm:
  case Opcode::SORT4X16HI_aaa:
    return "23cd";
  case Opcode::SORT4X16HI_ala:
    return "01cd";
  case Opcode::ROLL32_ppp:
    return "4567abcd";
  case Opcode::SORT4X32LO_ppp:
    return "0123abcd";
  case Opcode::SORT4X32HI_ppp:
    return "4567efgh";
  default:
    return "";
  }
}

/// Which register of its instruction's result \p W is.
static unsigned getWord(const RegisterWrite &W) {
  return W.Reg - getRegister(*W.I, 0);
}

BitFlow::Input BitFlow::getInput(const RegisterWrite &W, unsigned Operand,
                                 unsigned Word) {
  if (!W.I->Form->Operands[Operand].numRegisters())
    return {std::nullopt, W.I->Operands[Operand]};
  unsigned Reg = getRegister(*W.I, Operand) + Word;
  return isZeroRegister(Reg) ? Input{std::nullopt, 0}
                             : Input{Reg, W.Before[Reg]};
}

std::array<BitFlow::Input, 2> BitFlow::getSides(const RegisterWrite &W) {
  return {getInput(W, 1, getWord(W)), getInput(W, 2, getWord(W))};
}

/// The bit that an instruction puts at \p Index, if the values that it moves
/// make no difference to that.
std::optional<std::pair<BitFlow::Input, unsigned>>
BitFlow::findMove(const RegisterWrite &W, unsigned Index) {
  auto Of = [&](unsigned Operand, unsigned From) {
    return std::pair(getInput(W, Operand, From / 32), From % 32);
  };
  auto Shifted = [&](int From) {
    return From < 0 || From > 31 ? std::pair(Input{std::nullopt, 0}, 0u)
                                 : Of(1, From);
  };
  auto Count = [&] { return int(getInput(W, 2, 0).Value % 32); };
  switch (getFormula(W)) {
  case Formula::Move:
    return Of(1, Index);
  case Formula::Select:
    return Of(getInput(W, 1, 0).Value ? 2 : 0, Index);
  case Formula::ShiftLeft:
    return Shifted(int(Index) - Count());
  case Formula::ShiftRight:
    return Shifted(int(Index) + Count());
  case Formula::ShiftSigned:
    return Shifted(std::min(int(Index) + Count(), 31));
  case Formula::Add:
    for (auto [Side, In] : enumerate(getSides(W)))
      if (!In.Reg && !In.Value)
        return Of(2 - Side, Index);
    return std::nullopt;
  case Formula::Permute:
  case Formula::PickHalves: {
    StringRef Bytes = getPermutation(W.I->opcode());
    if (Bytes.empty())
      return std::nullopt;
    char Byte = Bytes[4 * getWord(W) + Index / 8];
    return Byte < 'a' ? Of(1, 8 * (Byte - '0') + Index % 8)
                      : Of(2, 8 * (Byte - 'a') + Index % 8);
  }
  default:
    return std::nullopt;
  }
}

// Masks

/// How much \p Value looks like a mask of bytes.
static unsigned rankAsMask(uint32_t Value) {
  if (Value != (Value & 0x01010101) * 0xff)
    return 0;
  return Value == 0 ? 1 : Value == UINT32_MAX ? 2 : 3;
}

uint32_t BitFlow::getFixed(const RegisterWrite &Reader, Input In,
                           unsigned Depth) {
  if (!In.Reg)
    return UINT32_MAX;
  return Depth ? getFixed(Registers.findInput(Reader, *In.Reg), Depth - 1) : 0;
}

std::array<uint32_t, 2> BitFlow::getFixedSides(const RegisterWrite &W,
                                               unsigned Depth) {
  auto [A, B] = getSides(W);
  std::array<uint32_t, 2> Masks = {getFixed(W, A, Depth),
                                   getFixed(W, B, Depth)};
  // A mask that was loaded, or made by a comparison, is known by its looks.
  if (is_contained({Formula::And, Formula::AndNot}, getFormula(W)) &&
      !is_contained(Masks, UINT32_MAX) &&
      rankAsMask(A.Value) != rankAsMask(B.Value))
    Masks[rankAsMask(A.Value) < rankAsMask(B.Value)] = UINT32_MAX;
  return Masks;
}

/// The bits of \p W that no data have gone into. Like an address, the count of
/// a shift is not data.
uint32_t BitFlow::getFixed(const RegisterWrite &W, unsigned Depth) {
  if (const AccessInfo *Load = W.getLoad())
    return Load->Size < 4 && Load->Widen == Widening::Zero
               ? UINT32_MAX << 8 * Load->Size
               : 0;
  Formula F = getFormula(W);
  if (F == Formula::None)
    return 0;
  auto [Entry, IsNew] = Fixed.try_emplace({&W, Depth}, 0);
  uint32_t &Mask = Entry->second;
  if (!IsNew)
    return Mask;
  if (isLogic(F)) {
    auto [A, B] = getSides(W);
    auto [OfA, OfB] = getFixedSides(W, Depth);
    Mask = (OfA & OfB) | (OfA & getDecisive(F, 0, A.Value)) |
           (OfB & getDecisive(F, 1, B.Value));
  } else if (findMove(W, 0)) {
    for (unsigned Index : seq(32u)) {
      auto [In, From] = *findMove(W, Index);
      Mask |= (getFixed(W, In, Depth) >> From & 1) << Index;
    }
  } else if (all_of(seq<unsigned>(1, W.I->Form->Operands.size()),
                    [&](unsigned N) {
                      bool IsPair = W.I->Form->Operands[N].numRegisters() > 1;
                      Input In = getInput(W, N, IsPair ? getWord(W) : 0);
                      return getFixed(W, In, Depth) == UINT32_MAX;
                    })) {
    Mask = UINT32_MAX;
  }
  return Mask;
}

bool BitFlow::isConstant(const RegisterWrite &W, uint32_t Mask,
                         unsigned Depth) {
  Formula F = getFormula(W);
  if (F == Formula::None)
    return false;
  if (!isLogic(F))
    return none_of(seq<unsigned>(1, W.I->Form->Operands.size()),
                   [&](unsigned N) { return getInput(W, N, 0).Reg; });
  unsigned Constants = 0;
  for (auto [Side, In] : enumerate(getSides(W))) {
    if (In.Reg && !(Depth && isConstant(Registers.findInput(W, *In.Reg),
                                        UINT32_MAX, Depth - 1)))
      continue;
    if (++Constants == 2 || !(Mask & ~getDecisive(F, Side, In.Value)))
      return true;
  }
  return false;
}

bool BitFlow::isConstant(WrittenBits Wanted) {
  return all_of(seq<unsigned>(Wanted.Bits.Width), [&](unsigned N) {
    Bit Root = findRoot({Wanted.By, Wanted.Bits.Shift + N});
    return isConstant(*Root.By, 1u << Root.Index, /*Depth=*/2);
  });
}

// Single bits

std::optional<BitFlow::Bit> BitFlow::findPlainSource(Bit B) {
  const RegisterWrite &W = *B.By;
  auto Of = [&](Input In, unsigned Index) -> std::optional<Bit> {
    if (!In.Reg)
      return std::nullopt;
    return Bit{&Registers.findInput(W, *In.Reg), Index};
  };
  if (auto Move = findMove(W, B.Index))
    return Of(Move->first, Move->second);
  Formula F = getFormula(W);
  if (!isLogic(F))
    return std::nullopt;
  std::array<Input, 2> Sides = getSides(W);
  // A constant in the instruction saves looking for a mask.
  std::array<uint32_t, 2> Masks =
      Sides[0].Reg && Sides[1].Reg
          ? getFixedSides(W, MaskDepth)
          : std::array{Sides[0].Reg ? 0 : ~0u, Sides[1].Reg ? 0 : ~0u};
  for (unsigned Side : {1, 0})
    if ((Masks[Side] & getNeutral(F, Side, Sides[Side].Value)) >> B.Index & 1)
      return Of(Sides[1 - Side], B.Index);
  return std::nullopt;
}

/// Takes an exclusive or apart, latest term first, until one term is left.
std::optional<BitFlow::Bit> BitFlow::cancelTerms(Bit B) {
  SmallVector<Bit, 4> Terms = {B}, Whole;
  auto Toggle = [&](Bit Term) {
    if (auto *Same = find(Terms, Term); Same != Terms.end())
      Terms.erase(Same);
    else
      Terms.push_back(Term);
  };
  for (unsigned Step = 0; Step != MergeDepth && !Terms.empty(); ++Step) {
    auto *Latest = max_element(
        Terms, [](Bit X, Bit Y) { return X.By->Event.At < Y.By->Event.At; });
    Bit Term = *Latest;
    Terms.erase(Latest);
    if (getFormula(*Term.By) == Formula::Xor) {
      for (Input In : getSides(*Term.By))
        if (In.Reg)
          Toggle({&Registers.findInput(*Term.By, *In.Reg), Term.Index});
    } else if (std::optional<Bit> Source = findPlainSource(Term)) {
      Toggle(*Source);
    } else if (Term.isSet() ||
               !(getFixed(*Term.By, MaskDepth) >> Term.Index & 1) ||
               isConstant(*Term.By, UINT32_MAX, /*Depth=*/2)) {
      // Anything but the zeros that a shift or a mask has brought in.
      Whole.push_back(Term);
    }
    if (Whole.size() > 1)
      break;
    if (Terms.size() + Whole.size() == 1) {
      Bit Last = Terms.empty() ? Whole.front() : Terms.front();
      return Last.isSet() == B.isSet() ? std::optional(Last) : std::nullopt;
    }
  }
  return std::nullopt;
}

std::optional<BitFlow::Bit> BitFlow::findSource(Bit B) {
  if (getFormula(*B.By) != Formula::Xor)
    return findPlainSource(B);
  return cancelTerms(B);
}

BitFlow::Bit BitFlow::findRoot(Bit B) {
  for (unsigned Step = 0; Step != MergeDepth; ++Step) {
    std::optional<Bit> Source = findSource(B);
    if (!Source)
      break;
    B = *Source;
  }
  return B;
}

std::optional<std::pair<const RegisterWrite *, uint32_t>>
BitFlow::findLoaded(const RegisterWrite &By, unsigned Index) {
  Bit Root = findRoot({&By, Index});
  std::optional<uint32_t> Loaded = Root.By->findLoadedBit(Root.Index);
  return Loaded ? std::optional(std::pair(Root.By, *Loaded)) : std::nullopt;
}

// Runs of bits

/// The run that \p Each makes, which has the source of each bit of \p Wanted.
std::optional<WrittenBits> BitFlow::join(WrittenBits Wanted,
                                         const Sources &Each) {
  if (!Each.front())
    return std::nullopt;
  const Bit First = *Each.front();
  unsigned Width = 1;
  while (Width != Each.size() &&
         Each[Width] == Bit{First.By, First.Index + Width})
    ++Width;
  bool IsWidened =
      (Width == 8 || Width == 16) &&
      all_of(seq<unsigned>(Width, Each.size()), [&](unsigned N) {
        return Each[N] ? Each[N] == Each[Width - 1]
                       : !Bit{Wanted.By, Wanted.Bits.Shift + N}.isSet();
      });
  if (Width != Each.size() && !IsWidened)
    return std::nullopt;
  return WrittenBits{First.By, {uint8_t(First.Index), uint8_t(Width)}};
}

/// The last piece, if \p Roots were loaded in pieces from neighbouring bytes.
std::optional<WrittenBits> BitFlow::joinLoads(const Sources &Roots) {
  std::optional<uint32_t> Next;
  WrittenBits Last = {};
  for (const std::optional<Bit> &Root : Roots) {
    std::optional<uint32_t> Loaded = Root->By->findLoadedBit(Root->Index);
    if (!Loaded || (Next && Next != Loaded))
      return std::nullopt;
    Next = *Loaded + 1;
    if (Root->By != Last.By ||
        Root->Index != unsigned(Last.Bits.Shift + Last.Bits.Width))
      Last = {Root->By, {uint8_t(Root->Index), 0}};
    ++Last.Bits.Width;
  }
  return Last;
}

WrittenBits BitFlow::findMaker(WrittenBits Wanted) {
  while (true) {
    Sources Each;
    for (unsigned N = 0; N != Wanted.Bits.Width; ++N)
      Each.push_back(findSource({Wanted.By, Wanted.Bits.Shift + N}));
    std::optional<WrittenBits> Next = join(Wanted, Each);
    // The pieces of a value may have come by different ways.
    if (!Next && !is_contained(Each, std::nullopt)) {
      for (std::optional<Bit> &Source : Each)
        Source = findRoot(*Source);
      Next = join(Wanted, Each);
      if (!Next)
        Next = joinLoads(Each);
    }
    if (!Next)
      return Wanted;
    Wanted = *Next;
  }
}
