//===-- CardTile.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_CARDTILE_H
#define IPU_ACCESS_CARD_CARDTILE_H

#include "ipu/access/card/CardDriver.h"
#include "ipu/access/control/TileControl.h"

namespace ipu {

/// The control of one tile of a card.
class CardTile final : public TileControl {
public:
  /// Stops the tile.
  explicit CardTile(const TileLink &Link);

  BreakTable &breaks() override { return Breaks; }
  TileRegisters &registers() override { return Registers; }
  FunctionCalls &calls() override { return Calls; }

private:
  TileDriver &driver() override { return Driver; }
  void willLetGo() override;

  CardBreaks Breaks{link()};
  TileRegisters Registers{link(), State};
  FunctionCalls Calls{link(), State, Breaks, Registers};
  CardExaminer Exceptions{link(), State, Breaks};
  CardDriver Driver{link(), State, Breaks, Exceptions, Calls};
};

} // namespace ipu

#endif // IPU_ACCESS_CARD_CARDTILE_H
