//===-- RemoteDevice.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_REMOTEDEVICE_H
#define IPU_ACCESS_REMOTE_REMOTEDEVICE_H

#include "ipu/access/Host.h"
#include "ipu/access/remote/Channel.h"
#include "ipu/access/remote/ReadCache.h"
#include "ipu/access/remote/WireHistory.h"
#include "ipu/support/FairMutex.h"
#include <chrono>

namespace ipu {

/// A device of an ipu-server. It gives the results that the device itself
/// would, in few round trips:
///
/// - It keeps every tile's status and program, which replies bring up to date.
/// - A call that cannot be refused is posted: it waits for the next that needs
///   an answer.
/// - Reads come in blocks, and a stop brings those that the last one needed.
/// - The server runs epochs ahead, which advanceAhead() hands out one by one.
class RemoteDevice final : public Device, private Simulation {
public:
  RemoteDevice(DeviceSpec Spec, std::unique_ptr<Channel> Link,
               bool RunsAhead = true);
  ~RemoteDevice() override { close(); }
  void close() override;

  /// Takes in the reply to the hello.
  llvm::Error start(const wire::Reply &Welcome);

  Simulation *simulation() override;
  History *history() override { return simulation() ? &Hist : nullptr; }
  void setLog(Log NewLog) override;

  llvm::Error load(const TileSet &Tiles, std::shared_ptr<const Image> Program,
                   std::vector<std::string> Arguments) override;
  llvm::Error adopt(const TileSet &Tiles,
                    std::shared_ptr<const Image> Program) override;
  llvm::Error kill(const TileSet &Tiles) override;
  llvm::Error unload(const TileSet &Tiles) override;
  std::shared_ptr<const Image> program(unsigned Tile) override;

  llvm::Error resume(const TileSet &Tiles, RunPlan Plan) override;
  llvm::Error interrupt(const TileSet &Tiles) override;
  llvm::Expected<bool> advance() override { return advanceAhead(1); }
  llvm::Expected<bool> advanceAhead(uint64_t Epochs) override;
  void setHost(std::shared_ptr<Host> New) override;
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
  llvm::Expected<std::vector<uint32_t>>
  readConfigurations(unsigned Ipu, llvm::ArrayRef<uint32_t> Offsets) override;
  llvm::Expected<Dump> dump(const TileSet &Tiles) override;
  llvm::Error beginCall(unsigned Tile, unsigned Context) override;
  llvm::Error endCall(unsigned Tile, unsigned Context, bool Undo) override;

  llvm::Error addBreak(const TileSet &Tiles, uint64_t Address,
                       const Break &What) override;
  llvm::Error removeBreak(const TileSet &Tiles, uint64_t Address,
                          const Break &What) override;
  llvm::Error addWatch(const TileSet &Tiles, const Watch &New) override;
  llvm::Error removeWatch(const TileSet &Tiles, unsigned Id) override;

private:
  /// What a call may change of that which is kept here.
  enum class Effect {
    Nothing,
    Contents, ///< The registers and memory of its tiles.
    Anything, ///< Their status too, and the contents of any tile.
  };
  struct Fetch {
    TileSet Tiles;
    Block What;
  };
  struct Epoch {
    DeviceEvents Events;
    bool More;
  };
  using Clock = std::chrono::steady_clock;

  Counts counts(const TileSet &Tiles) override;
  std::vector<Barrier> barriers(const TileSet &Tiles) override;
  llvm::Expected<std::vector<TileProfile>>
  profiles(const TileSet &Tiles, ProfileRequest Request) override;
  llvm::Error resetProfiles(const TileSet &Tiles) override;
  llvm::Expected<std::vector<std::vector<BranchOutcome>>>
  divergences(const TileSet &Tiles, const TileSet &Others) override;
  llvm::Error changeChecks(const TileSet &Tiles, CheckChange Change) override;
  llvm::Expected<std::vector<TileChecks>> checks(const TileSet &Tiles) override;

  // RemoteDevice.cpp: the calls, and what they are known to do.
  bool haveProgram(const TileSet &Tiles) const;
  bool areHeld(const TileSet &Tiles) const;
  bool mayCache(const TileSet &Tiles);
  void setPrograms(const TileSet &Tiles, std::shared_ptr<const Image> Program);
  void dropEvents(const TileSet &Tiles);
  llvm::Error runAhead(uint64_t Epochs);
  llvm::Expected<bool> runTiles(uint64_t Epochs);
  llvm::Error deliver(llvm::ArrayRef<HostMessage> Messages);
  llvm::Expected<wire::HistoryResult> askHistory(const TileSet &Tiles,
                                                 const wire::HistoryCall &Call);

  // RemoteTraffic.cpp: requests and replies.

  /// Makes a call that changes something, posting it if it \p IsSure to
  /// succeed.
  llvm::Error change(const TileSet &Tiles, wire::Call Call, bool IsSure,
                     Effect E);
  llvm::Expected<wire::Result> ask(const TileSet &Tiles, wire::Call Call,
                                   Effect E = Effect::Nothing);
  /// The \p Size bytes that \p Call reads from each tile, in order.
  llvm::Expected<std::vector<uint8_t>> askRows(const TileSet &Tiles,
                                               wire::Call Call, size_t Size);
  /// Null if the server has a reason to refuse, or has gone.
  const std::string *findOrFetch(unsigned Tile, const Block &B);
  void add(const TileSet &Tiles, wire::Call Call, Effect E);
  void send(llvm::ArrayRef<Fetch> Fetches = {}, wire::Result *Answer = nullptr);
  std::vector<Fetch> guessReads() const;
  void takeNews(const wire::Reply &Reply);
  void takeEpoch();
  void update(const TileSet &Tiles);
  void expire();
  void lose(llvm::Error E);
  llvm::Error takeFailure();

  FairMutex Mutex;
  /// Null once closed, which counts as lost.
  std::unique_ptr<Channel> Link;
  const bool RunsAhead;
  WireReader Reader;
  Log Logger;
  /// Why the server cannot be used any more.
  std::string Lost;
  /// The failure of a posted call, which only failing hardware can cause.
  std::string Unreported;

  wire::Request Posted;
  size_t PostedBytes = 0;
  /// Tiles whose status the posted calls may change.
  TileSet Stale;

  std::vector<std::shared_ptr<const TileStatus>> Statuses;
  std::map<TileState, TileSet> ByState;
  TileSet Held;
  std::vector<std::shared_ptr<const Image>> Programs;
  TileSet Programmed;
  ReadCache Cache;
  Clock::time_point Refreshed = Clock::now();

  RemoteHistory Hist{spec().tileCount(), [this](auto &Tiles, auto &Call) {
                       return askHistory(Tiles, Call);
                     }};
  /// Whether a write may drop a future, which the user is to hear of at once.
  bool HasRewound = false;

  DeviceEvents Events;
  /// Epochs that the server has run, and the caller has yet to ask for.
  std::deque<Epoch> Ahead;
  /// Whether another epoch is known to change nothing.
  bool Settled = false;
  /// For how long the server may run ahead.
  unsigned SliceMilliseconds = 0;

  std::shared_ptr<Host> TheHost;
  /// What the tiles have sent up to the last of Ahead.
  std::vector<HostMessage> ForHost;
  /// Whether the server's last epoch has called the host.
  bool IsHostDue = false;
  /// Keeps the pipes in order when several threads advance.
  std::mutex Serving;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_REMOTEDEVICE_H
