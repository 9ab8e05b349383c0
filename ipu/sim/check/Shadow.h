//===-- Shadow.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_SHADOW_H
#define IPU_SIM_CHECK_SHADOW_H

#include "ipu/sim/core/Memory.h"
#include <cstring>

namespace ipu::sim {

/// A value that is made when first changed, and that copies share until then.
template <typename Value> class CopyOnWrite {
public:
  /// Null if it has never been changed.
  const Value *get() const { return Held.get(); }

  /// Null unless it can be changed in place.
  Value *getIfOwned() { return Held.use_count() == 1 ? Held.get() : nullptr; }

  template <typename Function> Value &edit(Function Initialize) {
    if (LLVM_UNLIKELY(Held.use_count() != 1))
      unshare(Initialize);
    return *Held;
  }
  Value &edit() {
    return edit([](Value &) {});
  }

private:
  template <typename Function>
  LLVM_ATTRIBUTE_NOINLINE void unshare(Function Initialize) {
    if (Held)
      Held = std::make_shared<Value>(*Held);
    else
      Initialize(*(Held = std::make_shared<Value>()));
  }

  std::shared_ptr<Value> Held;
};

inline unsigned getShadowBank(uint32_t Address) {
  return (Address - LowestAddress) / BankSize;
}
constexpr unsigned NumShadowBanks = NumPages * PageSize / BankSize;

/// A bit for each word of tile memory, at first clear.
class ShadowBits {
public:
  /// Whether the bits of \p Count words are all set. They must be aligned.
  bool test(uint32_t Address, unsigned Count = 1) const {
    const Bank *B = Banks[getShadowBank(Address)].get();
    uint64_t Mask = getMask(Address, Count);
    return B && ((*B)[Address % BankSize / GroupBytes] & Mask) == Mask;
  }

  /// Sets those bits if that needs no new bank, and returns whether it has.
  bool setQuickly(uint32_t Address, unsigned Count) {
    Bank *B = Banks[getShadowBank(Address)].getIfOwned();
    if (B)
      (*B)[Address % BankSize / GroupBytes] |= getMask(Address, Count);
    return B;
  }

  /// For the words from \p Begin, which is aligned, up to \p End.
  void assign(uint32_t Begin, uint32_t End, bool Value) {
    while (Begin < End) {
      uint32_t Next = std::min(End, (Begin | (GroupBytes - 1)) + 1);
      uint64_t Mask = getMask(Begin, (Next - Begin + 3) / 4);
      uint64_t &Group =
          Banks[getShadowBank(Begin)].edit()[Begin % BankSize / GroupBytes];
      Group = Value ? Group | Mask : Group & ~Mask;
      Begin = Next;
    }
  }

private:
  static constexpr uint32_t GroupBytes = 4 * 64;
  using Bank = std::array<uint64_t, BankSize / GroupBytes>;

  static uint64_t getMask(uint32_t Address, unsigned Count) {
    return ~0ull >> (64 - Count) << Address % GroupBytes / 4;
  }

  std::array<CopyOnWrite<Bank>, NumShadowBanks> Banks;
};

/// A Cell for each of 256 words. A cell is several times the size of its word,
/// but the words of an array have few different ones. So a word has only a
/// byte, which picks its cell from a palette.
template <typename Cell> class ShadowPage {
public:
  static constexpr uint32_t NumWords = 256, Bytes = 4 * NumWords;

  const Cell &get(uint32_t Address) const {
    return Palette[Choices[Address % Bytes / 4]];
  }
  /// Whether the word after \p Address, in this page, has the same cell.
  bool isLikeNext(uint32_t Address) const {
    const Cell &Own = get(Address), &Next = get(Address + 4);
    return &Own == &Next || isSame(Own, Next);
  }

  /// \p HotPagesLeft limits the pages that give up sharing for speed alone.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void set(uint32_t Address, unsigned Count,
                                        const Cell &New,
                                        unsigned &HotPagesLeft) {
    if (IsShared && !isSame(Palette[Latest], New))
      choose(New, HotPagesLeft);
    if (IsShared)
      std::fill_n(&Choices[Address % Bytes / 4], Count, Latest);
    else
      std::fill_n(&Palette[Address % Bytes / 4], Count, New);
  }

  size_t getPaletteSize() const { return Palette.size(); }

private:
  static_assert(std::has_unique_object_representations_v<Cell>);
  static bool isSame(const Cell &A, const Cell &B) {
    return !std::memcmp(&A, &B, sizeof A);
  }

  LLVM_ATTRIBUTE_NOINLINE void choose(Cell New, unsigned &HotPagesLeft);
  void dropUnused();
  void stopSharing();

  std::array<uint8_t, NumWords> Choices{};
  /// If not, each word has a cell of its own, and no search is needed.
  bool IsShared = true;
  uint8_t Latest = 0;
  /// How many cells have been looked at in searches.
  uint32_t Searched = 0;
  llvm::SmallVector<Cell, 4> Palette = {Cell()};
};

/// Points Latest at \p New, or else stops sharing.
template <typename Cell>
void ShadowPage<Cell>::choose(Cell New, unsigned &HotPagesLeft) {
  // A stack has many cells, which change all the time.
  constexpr uint32_t MostCells = 96, MostSearched = 1 << 14;
  if (Searched > MostSearched && HotPagesLeft) {
    --HotPagesLeft;
    return stopSharing();
  }
  Searched += Palette.size();
  for (size_t N = Palette.size(); N--;) {
    if (isSame(Palette[N], New)) {
      Latest = N;
      return;
    }
  }
  if (Palette.size() == std::min<size_t>(Palette.capacity(), 2 * MostCells)) {
    dropUnused();
    if (Palette.size() > MostCells)
      return stopSharing();
    Palette.reserve(2 * Palette.size());
  }
  Latest = Palette.size();
  Palette.push_back(New);
}

template <typename Cell> void ShadowPage<Cell>::dropUnused() {
  std::array<bool, NumWords> IsUsed{};
  for (uint8_t Choice : Choices)
    IsUsed[Choice] = true;
  std::array<uint8_t, NumWords> Moved;
  unsigned Kept = 0;
  for (auto [N, Each] : llvm::enumerate(Palette))
    if (IsUsed[N])
      Palette[Moved[N] = Kept++] = Each;
  Palette.truncate(Kept);
  for (uint8_t &Choice : Choices)
    Choice = Moved[Choice];
}

template <typename Cell> void ShadowPage<Cell>::stopSharing() {
  decltype(Palette) Own(NumWords);
  for (auto [N, Choice] : llvm::enumerate(Choices))
    Own[N] = Palette[std::exchange(Choice, N)];
  Palette = std::move(Own);
  IsShared = false;
}

/// A Cell for each word of tile memory, in pages that are made on demand.
template <typename Cell> class ShadowMemory {
public:
  using Page = ShadowPage<Cell>;

  /// Null if nothing in it has been changed.
  const Page *find(uint32_t Address) const {
    const Bank *B = Banks[getShadowBank(Address)].get();
    return B ? (*B)[Address % BankSize / Page::Bytes].get() : nullptr;
  }

  /// Every cell of a new page is Cell(), until \p Initialize changes it.
  template <typename... Function>
  Page &edit(uint32_t Address, Function... Initialize) {
    Bank &B = Banks[getShadowBank(Address)].edit();
    return B[Address % BankSize / Page::Bytes].edit(Initialize...);
  }

  /// For \p Count words of \p P, which is the page of \p Address.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void set(Page &P, uint32_t Address,
                                        unsigned Count, const Cell &New) {
    P.set(Address, Count, New, HotPagesLeft);
  }

private:
  using Bank = std::array<CopyOnWrite<Page>, BankSize / Page::Bytes>;

  std::array<CopyOnWrite<Bank>, NumShadowBanks> Banks;
  /// Enough for the busy end of each stack, and for some variables.
  unsigned HotPagesLeft = 2 * NumContexts;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_SHADOW_H
