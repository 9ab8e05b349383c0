//===-- Allocation.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Allocation.h"
#include <numeric>

using namespace poplar;
using namespace poplar::core;

/// The gaps to try after each buffer of data. With one, `bounds` sees a vertex
/// run from one of its fields into another.
static constexpr uint32_t Gaps[] = {ipu::ReadAhead, 0};

stored::Memory core::measure(const TilePlan &Tile) {
  uint64_t Tables = 0, Variables = 0, Most = 0;
  llvm::DenseMap<unsigned, uint64_t> Temporaries;
  for (const Buffer &B : Tile.Buffers) {
    uint64_t Size = llvm::alignTo(B.Size, B.Alignment);
    if (B.Kind == Buffer::Temporary)
      Most = std::max(Most, Temporaries[B.Owner] += Size);
    else
      (B.Kind == Buffer::Table ? Tables : Variables) += Size;
  }
  stored::Memory Result;
  Result.set_tables(std::min<uint64_t>(Tables, INT32_MAX));
  Result.set_variables(Variables);
  Result.set_temporaries(std::min<uint64_t>(Most, INT32_MAX));
  return Result;
}

namespace {
class Allocator {
public:
  Allocator(std::vector<Buffer> &Buffers, const ipu::Architecture &Arch,
            uint32_t Begin, uint32_t End, uint32_t Gap)
      : Buffers(Buffers), Arch(Arch), Gap(Gap), Holes{{Begin, End}} {}

  bool place(Buffer &B);

private:
  using Range = std::pair<int64_t, int64_t>;

  int64_t getSize(const Buffer &B) const {
    return llvm::alignTo(B.Size, 4) + (!B.Apart.empty() ? ipu::ReadAhead
                                       : B.Kind == Buffer::Table ? 0
                                                                 : Gap);
  }
  std::optional<int64_t> fit(const Buffer &B, Range Hole) const;

  std::vector<Buffer> &Buffers;
  const ipu::Architecture &Arch;
  uint32_t Gap;
  /// By address. Only constraints leave more than one.
  std::vector<Range> Holes;
};
} // namespace

/// Data rises from the start of a hole, and interleaved data comes down.
std::optional<int64_t> Allocator::fit(const Buffer &B, Range Hole) const {
  auto [Low, High] = Hole;
  if (B.IsHigh)
    Low = std::max<int64_t>(Low, Arch.InterleavedBase);
  if (B.IsLow)
    High = std::min<int64_t>(High, Arch.InterleavedBase);
  const int64_t Size = getSize(B);
  for (;;) {
    int64_t Start = (B.IsHigh ? High - Size : Low + B.Alignment - 1) &
                    -int64_t(B.Alignment);
    if (Start < Low || Start + Size > High)
      return std::nullopt;
    Range Own = ipu::getElementBounds(Arch, Start, Size), Other;
    if (llvm::none_of(B.Apart, [&](unsigned Index) {
          const Buffer &Rival = Buffers[Index];
          Other = ipu::getElementBounds(Arch, Rival.Address, getSize(Rival));
          return Rival.Address && Other.first < Own.second &&
                 Own.first < Other.second;
        }))
      return Start;
    if (B.IsHigh)
      High = Other.first;
    else
      Low = Other.second;
  }
}

bool Allocator::place(Buffer &B) {
  constexpr int64_t SmallestHole = 256;
  for (size_t N = 0; N != Holes.size(); ++N) {
    auto Hole = B.IsHigh ? Holes.end() - 1 - N : Holes.begin() + N;
    std::optional<int64_t> Start = fit(B, *Hole);
    if (!Start)
      continue;
    B.Address = *Start;
    Range Before{Hole->first, *Start}, After{*Start + getSize(B), Hole->second};
    *Hole = B.IsHigh ? Before : After;
    if (Range Rest = B.IsHigh ? After : Before;
        Rest.second - Rest.first >= SmallestHole)
      Holes.insert(Hole + B.IsHigh, Rest);
    return true;
  }
  return false;
}

bool core::allocate(TilePlan &Tile, const ipu::Architecture &Arch,
                    unsigned First, uint32_t Begin, uint32_t End) {
  std::vector<Buffer> &Buffers = Tile.Buffers;
  std::vector<unsigned> Order(Buffers.size());
  std::iota(Order.begin(), Order.end(), 0);
  auto Rank = [&](unsigned Index) {
    const Buffer &B = Buffers[Index];
    return std::tuple(Index != First, B.Kind,
                      B.Kind == Buffer::Temporary ? B.Owner : 0, !B.IsLow,
                      !B.IsHigh);
  };
  llvm::stable_sort(Order,
                    [&](unsigned A, unsigned B) { return Rank(A) < Rank(B); });

  return llvm::any_of(Gaps, [&](uint32_t Gap) {
    for (Buffer &B : Buffers)
      B.Address = 0;
    Allocator Lasting(Buffers, Arch, Begin, End - ipu::ReadAhead, Gap);
    std::optional<Allocator> Passing;
    unsigned Work = None;
    return llvm::all_of(Order, [&](unsigned Index) {
      Buffer &B = Buffers[Index];
      if (B.Kind != Buffer::Temporary)
        return Lasting.place(B);
      if (std::exchange(Work, B.Owner) != B.Owner)
        Passing.emplace(Lasting);
      return Passing->place(B);
    });
  });
}
