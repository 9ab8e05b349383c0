//===-- Culprits.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Culprits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

namespace {
class CulpritFinder {
public:
  explicit CulpritFinder(ChipState &Chip)
      : Chip(Chip), Sim(Chip.Dev.simulation()) {}

  Expected<TileDetours> compare(const TileSet &Tiles, const TileSet &Others);
  Expected<TileSet> findInnocent(const TileSet &Tiles);

private:
  DetourFinder &getFinder(unsigned Tile);

  ChipState &Chip;
  Simulation *const Sim;
  std::map<const Image *, DetourFinder> Finders;
};
} // namespace

DetourFinder &CulpritFinder::getFinder(unsigned Tile) {
  const Image *Program = Chip.Dev.program(Tile).get();
  return Finders
      .try_emplace(Program, *Program, Chip.getUnwinder(Tile)->getSymbolizer())
      .first->second;
}

/// Where each of \p Tiles parted from all the \p Others.
Expected<TileDetours> CulpritFinder::compare(const TileSet &Tiles,
                                             const TileSet &Others) {
  std::vector<std::vector<BranchOutcome>> Own(Tiles.size());
  if (Sim)
    if (Error E = Sim->divergences(Tiles, Others).moveInto(Own))
      return E;
  DenseSet<const Image *> Shared;
  for (unsigned Tile : Others)
    Shared.insert(Chip.Dev.program(Tile).get());

  TileDetours Detours;
  for (auto [Tile, Outcomes] : zip(Tiles, Own)) {
    bool HasPeers = Shared.contains(Chip.Dev.program(Tile).get());
    if (std::optional<Detour> D = Sim ? getFinder(Tile).find(Outcomes, HasPeers)
                                      : getFinder(Tile).findAnySans())
      Detours.emplace(Tile, *D);
  }
  return Detours;
}

/// Those of \p Tiles that went round no barrier but those which all with their
/// program went round. There are none if each role skips barriers of its own.
Expected<TileSet> CulpritFinder::findInnocent(const TileSet &Tiles) {
  std::map<const Image *, std::map<std::vector<BranchOutcome>, TileSet>> Roles;
  // Each tile has hundreds of outcomes, so they are fetched an IPU at a time.
  for (TileSet Left = Tiles; !Left.empty();) {
    TileSet Some =
        Left & TileSet::range(Left.front(),
                              Left.front() + Chip.Dev.spec().TilesPerIPU);
    Left -= Some;
    auto All = Sim->divergences(Some, {});
    if (!All)
      return All.takeError();
    for (auto [Tile, Outcomes] : zip(Some, *All))
      Roles[Chip.Dev.program(Tile).get()][getFinder(Tile).findSkips(Outcomes)]
          .insert(Tile);
  }

  TileSet Innocent;
  for (const auto &BySkips : make_second_range(Roles)) {
    const auto &Fewest = *min_element(BySkips, [](auto &A, auto &B) {
      return A.first.size() < B.first.size();
    });
    if (all_of(make_first_range(BySkips), [&](ArrayRef<BranchOutcome> Skips) {
          return std::includes(Skips.begin(), Skips.end(), Fewest.first.begin(),
                               Fewest.first.end());
        }))
      Innocent |= Fewest.second;
  }
  return Innocent;
}

Expected<TileDetours> diagnosis::findDetours(ChipState &Chip,
                                             const WaitGraph &Waits) {
  TileSet Suspects = Waits.Deserters | Waits.Strays | Waits.LeftBehind;
  if (Suspects.empty())
    return TileDetours();
  CulpritFinder Finder(Chip);
  Expected<TileDetours> Detours = Finder.compare(Suspects, Waits.Majority);
  if (!Detours || !Chip.Dev.simulation())
    return Detours;

  // A skip is hidden if some of the tiles that wait have made it too, though
  // less often. Then the suspects are compared with the others alone.
  TileSet Unexplained = Suspects - Waits.LeftBehind;
  for (const auto &[Tile, D] : *Detours)
    if (D.isSkip() || D.Kind == Detour::SatOut)
      Unexplained.erase(Tile);
  if (Unexplained.empty())
    return Detours;
  Expected<TileSet> Innocent = Finder.findInnocent(Waits.Majority);
  if (!Innocent)
    return Innocent.takeError();
  Expected<TileDetours> Hidden =
      Finder.compare(Unexplained | (Waits.Majority - *Innocent), *Innocent);
  if (!Hidden)
    return Hidden;

  StringSet<> Causes;
  for (const auto &[Tile, D] : *Hidden)
    if (Unexplained.contains(Tile) && D.isSkip())
      Causes.insert(D.getKey());
  for (const auto &[Tile, D] : *Hidden)
    if (Causes.contains(D.getKey()))
      Detours->insert_or_assign(Tile, D);
  return Detours;
}
