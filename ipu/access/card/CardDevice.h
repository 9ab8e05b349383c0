//===-- CardDevice.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_CARDDEVICE_H
#define IPU_ACCESS_CARD_CARDDEVICE_H

#include "ipu/access/control/LocalDevice.h"

namespace ipu {

/// IPUs that run by themselves, and that something else has loaded. A tile is
/// only read until adopt() names it, and runs on when it is let go.
///
/// This has been run against stand-ins, and never against a card.
class CardDevice final : public LocalDevice {
public:
  /// Takes the first free cards that fit \p Spec, waiting if it says so.
  static llvm::Expected<std::unique_ptr<LocalDevice>>
  open(const DeviceSpec &Spec);

  /// \p Ports has one for each IPU.
  CardDevice(DeviceSpec Spec, std::vector<std::unique_ptr<Port>> Ports);
  ~CardDevice() override { close(); }
  void close() override;

  llvm::Error load(const TileSet &Tiles, std::shared_ptr<const Image> Program,
                   std::vector<std::string> Arguments) override;
  llvm::Error adopt(const TileSet &Tiles,
                    std::shared_ptr<const Image> Program) override;
  llvm::Error unload(const TileSet &Tiles) override;
  void letGo(const TileSet &Tiles) override;

  /// Looks at each running tile once, and pauses if none has stopped.
  llvm::Expected<bool> advance() override;

private:
  Port &port(unsigned Ipu) override { return *Ports[Ipu]; }
  TileState stateWithoutControl(unsigned Tile) override;
  bool mayHaveReleased() override { return true; }

  llvm::Error takeControl(const TileSet &Tiles,
                          const std::shared_ptr<const Image> &Program);
  llvm::Expected<bool> poll();

  std::vector<std::unique_ptr<Port>> Ports;
  /// For each tile, the polls in a row that have found no context active.
  std::vector<unsigned> QuietPolls;
};

} // namespace ipu

#endif // IPU_ACCESS_CARD_CARDDEVICE_H
