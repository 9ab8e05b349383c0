//===-- Warnings.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_POD_WARNINGS_H
#define IPU_SIM_POD_WARNINGS_H

#include "ipu/access/Ranks.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"
#include <memory>
#include <optional>
#include <set>

namespace ipu::sim {

class Tile;

/// What the user should know about a run: what tiles say for themselves, and
/// that words were meant for someone and reached nobody.
class Warnings {
public:
  Warnings(llvm::ArrayRef<std::unique_ptr<Tile>> Tiles, Ranks &Team,
           Shares Deal)
      : Tiles(Tiles), Team(Team), Deal(Deal), Addressing(Tiles.size()),
        Heard(Tiles.size()) {}

  void add(llvm::StringRef Text);
  /// Must follow any change to the tile.
  void update(unsigned Number, Tile &T);
  /// The tile starts afresh.
  void reset(unsigned Number) { Addressing[Number] = Heard[Number] = false; }
  /// Must follow each barrier that the tile passes, and share() if that is one
  /// of the device.
  void checkDelivery(unsigned Number);

  bool empty() const { return Texts.empty() && !Unheard; }
  bool hasAddressedWords() const { return Addressing.any(); }

  /// \name Collective
  /// @{
  /// Tells other ranks which of their tiles have been heard, if that \p Matters
  /// to any.
  void share(bool Matters);
  /// The first rank gets those of all, each only once. Their order does not
  /// depend on that in which the tiles have run.
  std::vector<std::string> take();
  /// @}

private:
  void endDelivery(unsigned Number);
  void checkLastDeliveries();

  const llvm::ArrayRef<std::unique_ptr<Tile>> Tiles;
  Ranks &Team;
  const Shares Deal;

  /// The tiles that have addressed words to someone since their last barrier,
  /// and those from which any tile has received one.
  llvm::BitVector Addressing, Heard;

  std::set<std::string> Texts;
  /// The first tile speaks for all, which may be thousands.
  std::optional<unsigned> Unheard;
  llvm::StringSet<> Given;
  bool HasGivenUnheard = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_POD_WARNINGS_H
