//===-- LocalDevice.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_LOCALDEVICE_H
#define IPU_ACCESS_CONTROL_LOCALDEVICE_H

#include "ipu/access/Host.h"
#include "ipu/access/Ranks.h"
#include "ipu/access/control/TileControl.h"
#include "ipu/support/FairMutex.h"

namespace ipu {

/// A device in this process, debugged through the TDI of its tiles. Subclasses
/// say how programs get there, and how time passes.
///
/// Ranks may share a simulated one. All must then make each call that changes
/// anything, with the same tiles, of which each acts on its own. A call that
/// reads is given only those.
class LocalDevice : public Device {
public:
  static llvm::Expected<std::unique_ptr<LocalDevice>>
  open(const DeviceSpec &Spec);

  Ranks &ranks() const { return Team; }
  Shares shares() const {
    return {Team.count(), spec().IPUs, spec().TilesPerIPU};
  }
  const TileSet &ownTiles() const { return Own; }

  /// Undoes a debugger that has left: removes every break and watch from the
  /// tiles, takes them out of its calls, and lets those that can run on.
  virtual void letGo(const TileSet &Tiles);
  /// The same for one that has vanished, whose stopped tiles wait for the next.
  virtual void abandon(const TileSet &Tiles);

  /// Adds to the tiles' inboxes, as a reply of the host does.
  virtual llvm::Error deliver(std::vector<HostMessage> Messages);

  void setLog(Log NewLog) override;

  llvm::Error kill(const TileSet &Tiles) override;
  std::shared_ptr<const Image> program(unsigned Tile) override;

  llvm::Error resume(const TileSet &Tiles, RunPlan Plan) override;
  llvm::Error interrupt(const TileSet &Tiles) override;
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
  llvm::Expected<Dump> dump(const TileSet &Tiles) override;
  llvm::Error beginCall(unsigned Tile, unsigned Context) override;
  llvm::Error endCall(unsigned Tile, unsigned Context, bool Undo) override;

  llvm::Error addBreak(const TileSet &Tiles, uint64_t Address,
                       const Break &What) override;
  llvm::Error removeBreak(const TileSet &Tiles, uint64_t Address,
                          const Break &What) override;
  llvm::Error addWatch(const TileSet &Tiles, const Watch &New) override;
  llvm::Error removeWatch(const TileSet &Tiles, unsigned Id) override;

protected:
  using Check = llvm::function_ref<llvm::Error(TileControl &)>;
  using Action = llvm::function_ref<void(TileControl &)>;

  explicit LocalDevice(DeviceSpec Spec, Ranks &Team = Ranks::alone());

  std::unique_lock<FairMutex> lock() { return std::unique_lock(Mutex); }
  /// For advance(), which is called in a loop.
  void giveWay() const { Mutex.giveWay(); }

  // The rest need the lock.

  virtual Port &port(unsigned Ipu) = 0;
  virtual TileState stateWithoutControl(unsigned Tile) = 0;
  /// Whether it is worth looking for stopped tiles that a barrier has let
  /// through.
  virtual bool mayHaveReleased() = 0;
  /// These precede a resume, and a change to what a program can see.
  virtual void willResume() {}
  virtual void willChange(bool Warn = true) {}
  /// Fails if such a change would drop a future that cannot be had again.
  virtual llvm::Error checkMayChange() { return llvm::Error::success(); }
  /// Follows each call that changes anything. An edit changes only what
  /// tiles hold, which no other tile waits for.
  virtual void didChange(bool IsEdit) {}

  TileLink makeLink(unsigned Tile, std::shared_ptr<const Image> Program,
                    TileLink::ArgumentList Arguments);
  /// Fails if the tile did not answer while \p Control was made.
  llvm::Error addControl(std::unique_ptr<TileControl> Control);
  void dropControls(const TileSet &Tiles);
  llvm::Error act(TileControl &Control, Action Act);
  llvm::Error actOnEach(const TileSet &Tiles, Action Act);
  void noticeReleases();

  Ranks &Team;
  const TileSet Own;
  Log Logger;
  DeviceEvents Events;
  /// Null for a tile that is idle, or on a card has not been adopted.
  std::vector<std::unique_ptr<TileControl>> Controls;
  /// The running tiles whose plan has StopIfStalled.
  TileSet Awaited;
  /// Whether a change might have a recorded future to drop.
  bool MayHaveFuture = false;

private:
  /// Fails unless all have a program and pass \p CanAct.
  llvm::Error checkEach(const TileSet &Tiles, Check CanAct);
  llvm::Error inspect(const TileSet &Tiles, Action Read);
  /// Once all tiles have passed \p CanAct, every rank calls \p Prepare.
  llvm::Error change(const TileSet &Tiles, Check CanAct, Action Act,
                     llvm::function_ref<llvm::Error()> Prepare = nullptr,
                     bool IsEdit = false);
  llvm::Error edit(const TileSet &Tiles, Check CanAct, Action Act) {
    return change(Tiles, CanAct, Act, nullptr, /*IsEdit=*/true);
  }
  /// A write that \p IsIdle on every tile leaves a recorded future alone.
  llvm::Error write(const TileSet &Tiles, Check CanWrite,
                    llvm::function_ref<bool(TileControl &)> IsIdle,
                    Action Write);
  void dismiss(const TileSet &Tiles, Action Act);

  FairMutex Mutex;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_LOCALDEVICE_H
