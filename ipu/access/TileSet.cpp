//===-- TileSet.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/TileSet.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

TileSet TileSet::range(unsigned Begin, unsigned End) {
  TileSet Result;
  if (Begin < End)
    Result.add({Begin, End});
  return Result;
}

Expected<TileSet> TileSet::parse(StringRef Text, unsigned TileCount) {
  TileSet Result;
  for (StringRef Item : split(Text, ',')) {
    auto [Low, High] = Item.split('-');
    if (!Item.contains('-'))
      High = Low;
    uint64_t First, Last;
    if (Low.trim().getAsInteger(10, First) ||
        High.trim().getAsInteger(10, Last))
      return makeError("'{0}' is not a set of tiles, such as 7 or 0-3,7", Text);
    if (Last < First)
      return makeError("the range '{0}' runs backwards", Item);
    if (Last >= TileCount)
      return makeError("there is no tile {0}: this device has {1}", Last,
                       range(0, TileCount).describe());
    Result.add({unsigned(First), unsigned(Last + 1)});
  }
  return Result;
}

unsigned TileSet::size() const {
  unsigned Size = 0;
  for (Range R : Ranges)
    Size += R.End - R.Begin;
  return Size;
}

bool TileSet::contains(unsigned Tile) const {
  const Range *R =
      partition_point(Ranges, [&](Range R) { return R.End <= Tile; });
  return R != Ranges.end() && R->Begin <= Tile;
}

void TileSet::add(Range New) {
  Range *First =
      partition_point(Ranges, [&](Range R) { return R.End < New.Begin; });
  Range *Last = First;
  for (; Last != Ranges.end() && Last->Begin <= New.End; ++Last)
    New = {std::min(New.Begin, Last->Begin), std::max(New.End, Last->End)};
  Ranges.insert(Ranges.erase(First, Last), New);
}

void TileSet::remove(Range Gone) {
  Range *First =
      partition_point(Ranges, [&](Range R) { return R.End <= Gone.Begin; });
  Range *Last = First;
  SmallVector<Range, 2> Kept;
  for (; Last != Ranges.end() && Last->Begin < Gone.End; ++Last) {
    if (Last->Begin < Gone.Begin)
      Kept.push_back({Last->Begin, Gone.Begin});
    if (Gone.End < Last->End)
      Kept.push_back({Gone.End, Last->End});
  }
  Ranges.insert(Ranges.erase(First, Last), Kept.begin(), Kept.end());
}

TileSet &TileSet::operator|=(const TileSet &Other) {
  if (this != &Other)
    for (Range R : Other.Ranges)
      add(R);
  return *this;
}

TileSet &TileSet::operator-=(const TileSet &Other) {
  if (this == &Other)
    Ranges.clear();
  for (Range R : Other.Ranges)
    remove(R);
  return *this;
}

std::string TileSet::str() const {
  std::string Text;
  for (Range R : Ranges) {
    Text += (Text.empty() ? "" : ",") + utostr(R.Begin);
    if (R.End - R.Begin > 1)
      Text += "-" + utostr(R.End - 1);
  }
  return Text;
}

std::string TileSet::describe() const {
  if (empty())
    return "no tiles";
  return (size() == 1 ? "tile " : "tiles ") + str();
}

std::string TileSet::describeBriefly() const {
  constexpr size_t MostRanges = 5;
  if (Ranges.size() <= MostRanges)
    return describe();
  TileSet Start = *this;
  Start.Ranges.truncate(MostRanges - 1);
  return Start.describe() + ",...," + utostr(Ranges.back().End - 1);
}
