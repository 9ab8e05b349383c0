//===-- Device.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_DEVICE_H
#define IPU_ACCESS_DEVICE_H

// The stand-in for Graphcore's device-access library. A Device runs, stops and
// inspects sets of tiles; its users cannot tell how it reaches them.

#include "ipu/access/Condition.h"
#include "ipu/access/DeviceSpec.h"
#include "ipu/access/RegisterId.h"
#include "ipu/access/TileProfile.h"
#include "ipu/access/TileSet.h"
#include "ipu/access/TileStatus.h"
#include "ipu/support/FairMutex.h"
#include "ipu/support/Log.h"
#include <memory>
#include <vector>

namespace ipu {

class History;
class Host;
class Image;
struct Dump;
struct TileChecks;

/// Which contexts a resume lets go, a bit for each.
struct RunPlan {
  unsigned Run = AllContexts;
  /// These retire one instruction or bundle, and then the tile stops.
  unsigned Step = 0;
  /// Workers that may run after all, should the supervisor wait for them.
  unsigned Spare = 0;
  /// Stop the tile once it cannot go on by itself, and do not leave it waiting.
  bool StopIfStalled = false;
  /// Stop at each system call, and serve it on the next resume.
  bool StopAtSystemCalls = false;
  /// Those of Step for which a `rpt` loop, or the rest of one, is a single
  /// step.
  unsigned WholeLoops = 0;
  /// It runs a function for the debugger, which going back in time passes over.
  bool IsCall = false;
};

enum class BreakKind { Trap, Hardware };

struct Break {
  Break(BreakKind Kind) : Kind(Kind) {}
  /// A trap that need not stop a context for which \p When is false.
  explicit Break(Condition When) : When(std::move(When)) {}

  BreakKind Kind = BreakKind::Trap;
  Condition When;

  bool operator==(const Break &Other) const {
    return Kind == Other.Kind && When == Other.When;
  }
};

struct Watch {
  enum Stores { NoStores, ChangingStores, AllStores };

  /// The caller's choice, which a stop reports.
  unsigned Id = 0;
  uint64_t Address = 0;
  uint64_t Size = 0;
  Stores OnStores = AllStores;
  bool OnLoads = false;
};

struct TileOutput {
  unsigned Tile;
  bool IsError; ///< Descriptor 2, and not 1.
  std::string Bytes;
  /// Orders the output of the ranks that share a device.
  uint64_t Turn = 0;
};

struct DeviceEvents {
  /// Tiles that were running, and have stopped or ended.
  TileSet Stopped;
  /// Stopped tiles that a barrier has let through, or that have gone back.
  TileSet Moved;
  std::vector<TileOutput> Output;
};

/// What only a simulator can tell.
class Simulation {
public:
  struct Counts {
    uint64_t Instructions = 0; ///< Of all the tiles together.
    uint64_t Cycles = 0;       ///< Of the tile that has run longest.
  };
  struct Barrier {
    SyncZone Zone;
    TileSet Waiting;
    TileSet Missing;
  };

  /// The checkers to turn on and off, as masks of CheckKind.
  struct CheckChange {
    unsigned Enable = 0, Disable = 0;
    /// Whether a finding stops its tile. It is recorded in any case.
    bool Stops = true;
  };

  virtual Counts counts(const TileSet &Tiles) = 0;

  /// The barriers at which any of \p Tiles wait.
  virtual std::vector<Barrier> barriers(const TileSet &Tiles) = 0;

  /// One for each tile, in order.
  virtual llvm::Expected<std::vector<TileProfile>>
  profiles(const TileSet &Tiles, ProfileRequest Request) = 0;
  /// Starts the profiles afresh, and exact from here on. On a device that keeps
  /// no history, the programs that are loaded later are counted too.
  virtual llvm::Error resetProfiles(const TileSet &Tiles) = 0;

  /// For each of \p Tiles, the ways that its supervisor has gone and that none
  /// of \p Others with its program has, by when it first did.
  virtual llvm::Expected<std::vector<std::vector<BranchOutcome>>>
  divergences(const TileSet &Tiles, const TileSet &Others) = 0;

  /// The change also holds for the programs that are loaded later.
  virtual llvm::Error changeChecks(const TileSet &Tiles,
                                   CheckChange Change) = 0;
  /// One for each tile, in order.
  virtual llvm::Expected<std::vector<TileChecks>>
  checks(const TileSet &Tiles) = 0;

protected:
  ~Simulation() = default;
};

/// Any thread may make any call. A call that is refused changes nothing.
class Device {
public:
  static llvm::Expected<std::unique_ptr<Device>> open(const DeviceSpec &Spec);
  virtual ~Device() = default;

  /// Frees a card or a server's device for the next debugger, as destroying
  /// this would: its breaks are removed, and its tiles run on. Later calls may
  /// fail.
  virtual void close() {}

  const DeviceSpec &spec() const { return Spec; }
  TileSet tiles() const { return TileSet::range(0, Spec.tileCount()); }

  /// Null unless the device is simulated.
  virtual Simulation *simulation() { return nullptr; }
  /// Null unless the device can go back in time.
  virtual History *history() { return nullptr; }

  virtual void setLog(Log NewLog) = 0;

  /// \name Programs
  /// @{

  /// Resets the tiles, and leaves them stopped at the entry of \p Program.
  virtual llvm::Error load(const TileSet &Tiles,
                           std::shared_ptr<const Image> Program,
                           std::vector<std::string> Arguments) = 0;

  /// Takes control of the tiles of a card, which something else has loaded with
  /// \p Program, and stops them. It skips those whose program is known.
  virtual llvm::Error adopt(const TileSet &Tiles,
                            std::shared_ptr<const Image> Program) {
    return llvm::Error::success();
  }

  /// Ends the tiles' programs. Like any that ended, they hold up barriers.
  virtual llvm::Error kill(const TileSet &Tiles) = 0;

  /// Makes the tiles idle, so that they hold up no barrier.
  virtual llvm::Error unload(const TileSet &Tiles) = 0;

  /// What the tile was loaded with, or null.
  virtual std::shared_ptr<const Image> program(unsigned Tile) = 0;

  /// @}
  /// \name Run control
  /// @{

  /// Lets stopped tiles go, past any break that they have reported.
  virtual llvm::Error resume(const TileSet &Tiles, RunPlan Plan = {}) = 0;

  /// Stops every context of the tiles.
  virtual llvm::Error interrupt(const TileSet &Tiles) = 0;

  /// Moves the running tiles on by an epoch, serving their system calls. Time
  /// passes only here. Then it calls the host, unless a tile is in the past.
  /// Returns whether any of them can go further, or the host has sent bytes or
  /// may yet.
  virtual llvm::Expected<bool> advance() = 0;

  /// As advance(), by a caller that will ask for \p Epochs in all before it
  /// changes anything, unless a tile stops. A server runs them in one go.
  ///
  /// With no count, a simulator's epochs grow while nothing happens, and a call
  /// may run just a slice of one, so that it returns in about 50 ms.
  virtual llvm::Expected<bool> advanceAhead(uint64_t Epochs = UINT64_MAX) {
    return advance();
  }

  /// Connects the program that tiles reach by their host calls, or with null
  /// disconnects it. Only a simulator can have one.
  virtual void setHost(std::shared_ptr<Host> New) {}

  /// What has happened since the last call.
  virtual DeviceEvents takeEvents() = 0;

  virtual TileSet tilesIn(TileState State) = 0;

  /// One entry for each tile, in order.
  virtual llvm::Expected<std::vector<TileStatus>>
  status(const TileSet &Tiles) = 0;

  /// @}
  /// \name The state of stopped tiles
  /// @{

  /// One value for each tile, in order.
  virtual llvm::Expected<std::vector<uint32_t>>
  readRegister(const TileSet &Tiles, unsigned Context, RegisterId Reg) = 0;

  virtual llvm::Error writeRegister(const TileSet &Tiles, unsigned Context,
                                    RegisterId Reg, uint32_t Value) = 0;

  /// \p Size bytes for each tile, in order. Traps are hidden.
  virtual llvm::Expected<std::vector<uint8_t>>
  readMemory(const TileSet &Tiles, uint64_t Address, uint64_t Size) = 0;

  virtual llvm::Error writeMemory(const TileSet &Tiles, uint64_t Address,
                                  llvm::ArrayRef<uint8_t> Bytes) = 0;

  /// Reads a register of an IPU's configuration BAR.
  virtual llvm::Expected<uint32_t> readConfiguration(unsigned Ipu,
                                                     uint32_t Offset) = 0;
  /// Reads several, in one round trip.
  virtual llvm::Expected<std::vector<uint32_t>>
  readConfigurations(unsigned Ipu, llvm::ArrayRef<uint32_t> Offsets);

  /// Reads all of each tile. One that runs is held meanwhile, and goes on.
  virtual llvm::Expected<Dump> dump(const TileSet &Tiles) = 0;

  /// Must precede pointing \p Context at a function, which the debugger then
  /// runs with RunPlan::IsCall. Should the debugger go before endCall, the
  /// device gives the context its registers back.
  virtual llvm::Error beginCall(unsigned Tile, unsigned Context) = 0;

  /// Ends the latest call, if it is that of \p Context. With \p Undo, a
  /// simulated tile becomes as it was at beginCall, even after a fault, unless
  /// it has been resumed without IsCall meanwhile.
  virtual llvm::Error endCall(unsigned Tile, unsigned Context, bool Undo) = 0;

  /// No simulated time passes while this is held.
  std::unique_lock<FairMutex> stopTime() {
    Time.giveWay();
    return std::unique_lock<FairMutex>(Time);
  }

  /// @}
  /// \name Breaks, which may change while a tile runs
  /// @{

  /// The place must be one that findBreakPlace gives. Traps are counted, and
  /// stay until each has been removed. A tile has one hardware break.
  ///
  /// A condition only saves stops. A hit may be reported although it is false,
  /// as it is during a step, or together with another reason to stop.
  virtual llvm::Error addBreak(const TileSet &Tiles, uint64_t Address,
                               const Break &What) = 0;
  virtual llvm::Error removeBreak(const TileSet &Tiles, uint64_t Address,
                                  const Break &What) = 0;

  /// A watch stops its tile after the access. A tile has one, for stores; a
  /// simulator has any number, and for loads.
  virtual llvm::Error addWatch(const TileSet &Tiles, const Watch &New) = 0;
  virtual llvm::Error removeWatch(const TileSet &Tiles, unsigned Id) = 0;

  /// @}

protected:
  explicit Device(DeviceSpec Spec) : Spec(std::move(Spec)) {}

private:
  const DeviceSpec Spec;
  FairMutex Time;
};

} // namespace ipu

#endif // IPU_ACCESS_DEVICE_H
