//===-- LocalDevice.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_LOCALDEVICE_H
#define IPU_ACCESS_LOCALDEVICE_H

#include "ipu/access/TileControl.h"
#include "ipu/sim/Simulator.h"
#include <atomic>
#include <mutex>

namespace ipu {

/// A device in this process, debugged through the TDI of its tiles.
class LocalDevice final : public Device, private Simulation {
public:
  LocalDevice(DeviceSpec Spec, std::unique_ptr<Simulator> Sim);

  Simulation *simulation() override { return this; }
  void setLog(Log NewLog) override;

  llvm::Error load(const TileSet &Tiles, std::shared_ptr<const Image> Program,
                   std::vector<std::string> Arguments) override;
  llvm::Error kill(const TileSet &Tiles) override;
  llvm::Error unload(const TileSet &Tiles) override;
  std::shared_ptr<const Image> program(unsigned Tile) override;

  llvm::Error resume(const TileSet &Tiles, RunPlan Plan) override;
  llvm::Error interrupt(const TileSet &Tiles) override;
  llvm::Expected<bool> advance() override;
  DeviceEvents takeEvents() override;
  TileSet tilesIn(TileState State) override;
  llvm::Expected<std::vector<TileStatus>> status(const TileSet &Tiles) override;

  llvm::Expected<std::vector<uint32_t>>
  readRegister(const TileSet &Tiles, unsigned Context, RegisterId Reg) override;
  llvm::Error writeRegister(const TileSet &Tiles, unsigned Context,
                            RegisterId Reg, uint32_t Value) override;
  llvm::Expected<std::vector<uint8_t>>
  readMemory(const TileSet &Tiles, uint64_t Address, uint64_t Size) override;
  llvm::Error writeMemory(const TileSet &Tiles, uint64_t Address,
                          llvm::ArrayRef<uint8_t> Bytes) override;
  llvm::Expected<uint32_t> readConfiguration(unsigned Ipu,
                                             uint32_t Offset) override;

  llvm::Error addBreak(const TileSet &Tiles, uint64_t Address,
                       BreakKind Kind) override;
  llvm::Error removeBreak(const TileSet &Tiles, uint64_t Address,
                          BreakKind Kind) override;
  llvm::Error addWatch(const TileSet &Tiles, const Watch &New) override;
  llvm::Error removeWatch(const TileSet &Tiles, unsigned Id) override;

private:
  using Check = llvm::function_ref<llvm::Error(TileControl &)>;
  using Action = llvm::function_ref<void(TileControl &)>;

  Counts counts(const TileSet &Tiles) override;
  std::vector<Barrier> barriers(const TileSet &Tiles) override;

  std::unique_lock<std::mutex> lock();
  llvm::Error checkExist(const TileSet &Tiles) const;
  llvm::Error checkRange(uint64_t Address, uint64_t Size) const;

  /// Acts on every tile, provided that all have a program and pass \p CanAct.
  llvm::Error forEach(const TileSet &Tiles, Check CanAct, Action Act);
  llvm::Error act(TileControl &Control, Action Act);
  llvm::Error handleStalls();
  bool mayOpen(unsigned Tile) const;
  void noticeReleases();

  std::mutex Mutex;
  /// Callers that wait for the lock, to which advance() gives way.
  std::atomic<unsigned> Contenders = 0;

  const std::unique_ptr<Simulator> Sim;
  Log Logger;
  Host TheHost;
  /// Null for an idle tile.
  std::vector<std::unique_ptr<TileControl>> Controls;
  /// The running tiles whose plan has StopIfStalled.
  TileSet Awaited;
};

} // namespace ipu

#endif // IPU_ACCESS_LOCALDEVICE_H
