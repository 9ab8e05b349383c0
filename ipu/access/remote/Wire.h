//===-- Wire.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_WIRE_H
#define IPU_ACCESS_REMOTE_WIRE_H

// Conversions to and from the messages of Protocol.proto.

#include "ipu/access/Dump.h"
#include "ipu/access/HistoryEvents.h"
#include "ipu/access/remote/Protocol.pb.h"
#include <chrono>

namespace ipu {

constexpr const char *TokenMetadataKey = "ipu-token-bin";

/// A server sends something this often, and a client that waits for it gives up
/// after so many beats of silence. gRPC's own pings would not do: they queue
/// behind a transfer, and a suspended process answers none.
constexpr std::chrono::seconds Heartbeat(1);
constexpr unsigned MostSilentBeats = 15;
/// Even a slow link carries this much of a reply within that time.
constexpr size_t LargestPiece = 64 << 10;

constexpr int LargestMessage = 1 << 30;

#define ENUM(Ours, Theirs, What) wire::Theirs toWire(Ours Value);
#define VALUE(Ours, Theirs)
#define END_ENUM
#include "ipu/access/remote/WireEnums.def"

wire::Spec toWire(const DeviceSpec &Spec);
wire::Program toWire(const Image &Program);
wire::Call::Plan toWire(const RunPlan &Plan);
wire::Call::Break toWire(uint64_t Address, const Break &What);
wire::Call::Watch toWire(const Watch &W);
wire::Events toWire(const DeviceEvents &Events);
wire::Status toWire(const TileStatus &Status);
wire::Result::Barrier toWire(const Simulation::Barrier &Barrier);
wire::Result::Profile toWire(const TileProfile &Profile);
wire::Result::Branches toWire(llvm::ArrayRef<BranchOutcome> Outcomes);
wire::Result::TileDump toWire(const TileDump &Tile);
wire::Result::Checks toWire(const TileChecks &Checks);

/// Whether toWire would give the same for both.
bool isSameOnWire(const TileStatus &A, const TileStatus &B);

/// Reads messages, of which nothing is taken on trust. A bad field gives a
/// harmless value, and the first is kept for takeError().
class WireReader {
public:
  explicit WireReader(unsigned TileCount) : TileCount(TileCount) {}

  bool failed() const { return Bad; }
  llvm::Error takeError();

#define ENUM(Ours, Theirs, What) Ours read(wire::Theirs Value);
#define VALUE(Ours, Theirs)
#define END_ENUM
#include "ipu/access/remote/WireEnums.def"

  TileSet tiles(llvm::StringRef Text);
  DeviceSpec read(const wire::Spec &Spec);
  RunPlan read(const wire::Call::Plan &Plan);
  std::vector<RegisterId> read(const wire::Call::Registers &Registers);
  Break read(const wire::Call::Break &What);
  Watch read(const wire::Call::Watch &W);
  DeviceEvents read(const wire::Events &Events);
  StopCause read(const wire::Status::Cause &Cause);
  TileStatus read(const wire::Status &Status);
  Simulation::Barrier read(const wire::Result::Barrier &Barrier);
  TileProfile read(const wire::Result::Profile &Profile);
  std::vector<BranchOutcome> read(const wire::Result::Branches &Outcomes);
  /// The caller must check the numbers of its pages.
  TileDump read(const wire::Result::TileDump &Tile, const Architecture &Arch);
  TileChecks read(const wire::Result::Checks &Checks);

  uint32_t atMost(uint32_t Value, uint32_t Most, const char *What) {
    return check(Value <= Most, What) ? Value : 0;
  }

  /// Returns \p IsGood.
  bool check(bool IsGood, const char *What);

private:
  const unsigned TileCount;
  const char *Bad = nullptr;
};

llvm::Expected<std::shared_ptr<const Image>>
readImage(const wire::Program &Program);

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_WIRE_H
