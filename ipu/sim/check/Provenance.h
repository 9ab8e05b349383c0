//===-- Provenance.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_PROVENANCE_H
#define IPU_SIM_CHECK_PROVENANCE_H

// Follows which object each pointer was made for. Objects have no red zones
// between them, so an address alone cannot tell an overrun from a neighbour.
//
// Each object has a tag that looks random, and a number has the tag 0. Tags are
// added and subtracted with their values. So `a + (b - a)` has the tag of `b`,
// however an optimiser has arranged the sum. Any other arithmetic gives a tag
// that no object has, and an access with such a tag is judged by its address.

#include "ipu/sim/check/Operations.h"
#include "ipu/sim/check/Shadow.h"
#include "ipu/sim/check/Span.h"

namespace ipu::sim {

/// What a tag stands for. Most tags that stand for nothing give a Number that
/// no object has.
struct Referent {
  enum ReferentKind : uint8_t {
    None,
    /// Number is the address of a global variable.
    Variable,
    /// The same, but the pointer may also be the end of what comes before.
    Boundary,
    /// Number is the address of a row of a vertex's field.
    Row,
    /// Number is the serial number of a heap block.
    Block,
  };

  static constexpr unsigned NumberBits = 28;

  static Referent of(Tag Pointer);
  Tag getTag() const;

  ReferentKind Kind = None;
  uint32_t Number = 0;
};

/// How an instruction of the main lane, other than a load, makes a tag.
struct Flow {
  enum FlowRule : uint8_t { Keep, Constant, Add, Subtract, Select, Mix, Pack };

  static Flow of(const Operation &O, const Op &I);

  FlowRule Rule = Keep;
  /// In Context::Regs.
  uint8_t To = Context::Sink, Left = mreg::Zero, Right = mreg::Zero;
};

class RegisterTags {
public:
  Tag &operator[](unsigned Place) { return Tags[Place]; }
  Tag operator[](unsigned Place) const { return Tags[Place]; }

  /// The tag of the result of \p F, whose rule is \p Rule, from \p Regs.
  /// Pointers into \p Stack have no tag.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Tag evaluate(Flow::FlowRule Rule, const Flow &F,
                                            const RegisterValues &Regs,
                                            const Span &Stack) const {
    Tag Left = Tags[F.Left], Right = Tags[F.Right];
    switch (Rule) {
    case Flow::Add:
      return Left + Right;
    case Flow::Subtract:
      // A pointer that has lost its tag must not leave the other's on a number.
      if (!Right && LLVM_UNLIKELY(AnyMemory.contains(Regs[F.Right])) &&
          !Stack.contains(Regs[F.Right]))
        return Left + Unknown;
      return Left - Right;
    case Flow::Select:
      return Regs[F.Left] ? Right : Tags[F.To];
    case Flow::Mix:
      return mix(Left, Right);
    default:
      return Tags[F.To];
    }
  }

  /// What an index or a stride with the tag \p Index adds to an address's.
  static Tag scale(Tag Index, unsigned Scale) { return Index * (Scale | 1); }

  /// The tag of the address of the access \p Info of \p I.
  Tag getPointer(const Operation &O, const Op &I, const AccessInfo &Info) const;
  /// Follows the pointer of that access, if it steps.
  void step(const Operation &O, const Op &I, const AccessInfo &Info);
  /// Follows the `tapack` \p I.
  void pack(const Op &I);

private:
  static constexpr Span AnyMemory = {LowestAddress, HighestAddress};
  static constexpr Tag Unknown = 0x6a09e667;

  static Tag mix(Tag Left, Tag Right) {
    return Left * 0x9e3779b1 + Right * 0x7feb352d;
  }

  /// Two registers hold three addresses, so they have a key to the tags.
  struct Packed {
    Tag Key = 0;
    std::array<Tag, 3> Addresses{};
  };

  RegisterValues Tags{};
  std::array<Packed, 4> Packs;
  uint8_t NextPack = 0;
};

/// A tag for each word of tile memory. Only a page with a pointer takes room.
class MemoryTags {
public:
  Tag get(uint32_t Address) const {
    const Words *Page = Pages[getPage(Address)].get();
    return Page ? (*Page)[Address % PageSize / 4] : 0;
  }

  void set(uint32_t Address, Tag New) {
    if (get(Address) != New)
      Pages[getPage(Address)].edit()[Address % PageSize / 4] = New;
  }

  /// Does the same if that needs no new page, and returns whether it has.
  bool setQuickly(uint32_t Address, Tag New) {
    if (get(Address) == New)
      return true;
    Words *Page = Pages[getPage(Address)].getIfOwned();
    if (Page)
      (*Page)[Address % PageSize / 4] = New;
    return Page;
  }

private:
  using Words = std::array<Tag, PageSize / 4>;

  static unsigned getPage(uint32_t Address) {
    return (Address - LowestAddress) / PageSize;
  }

  std::array<CopyOnWrite<Words>, NumPages> Pages;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_PROVENANCE_H
