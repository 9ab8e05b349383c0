//===-- HostRun.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Every barrier and exchange passes through here, which is what shows a
// deadlock and puts the output in a repeatable order.

#include "ipu/host/HostRun.h"
#include "ipu/host/TileProcess.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/Sequence.h"
#include <chrono>
#include <deque>
#include <map>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

using namespace ipu;
using namespace llvm;

static constexpr unsigned MostTiles = 4096;
static constexpr size_t MostHeldBytes = 64 << 20;
/// After a fault, the time in which other tiles may end or reach a barrier.
static constexpr std::chrono::seconds SettleTime(1);

namespace {
class HostRun {
public:
  HostRun(const DeviceSpec &Spec, function_ref<void(const TileOutput &)> Write)
      : Spec(Spec), Write(Write) {}

  Error start(const std::string &Executable, ArrayRef<std::string> Arguments);
  HostRunResult run(function_ref<bool()> IsCancelled);

private:
  void collect();
  void passOutput(bool All);
  bool release(unsigned Begin, unsigned End, IpuHostWait Wait);
  bool releaseAny();
  HostRunResult summarise(bool Cancelled);

  const DeviceSpec &Spec;
  const function_ref<void(const TileOutput &)> Write;
  std::deque<TileProcess> Tiles;
  std::map<unsigned, std::string> Faults;
};
} // namespace

Error HostRun::start(const std::string &Executable,
                     ArrayRef<std::string> Arguments) {
  if (Spec.tileCount() > MostTiles)
    return makeError("the Cpu device has a process for each tile, and at most "
                     "{0} of them",
                     MostTiles);
  if (rlimit Files; getrlimit(RLIMIT_NOFILE, &Files) == 0) {
    Files.rlim_cur = Files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &Files);
  }
  for (unsigned Tile = 0; Tile != Spec.tileCount(); ++Tile)
    if (Error E = Tiles.emplace_back(Tile).start(Spec, Executable, Arguments))
      return E;
  return Error::success();
}

/// Waits a little for any tile to do something.
void HostRun::collect() {
  constexpr unsigned PerTile = TileProcess::NumDescriptors;
  std::vector<pollfd> Polled;
  // A process closes its link just before it can be waited for.
  auto IsEnding = [](const TileProcess &T) {
    return !T.endStatus() && T.descriptor(TileProcess::Link) < 0;
  };
  for (const TileProcess &T : Tiles)
    for (auto D : {TileProcess::Out, TileProcess::Err, TileProcess::Link})
      Polled.push_back({T.descriptor(D), POLLIN, 0});
  bool IsQuiet =
      poll(Polled.data(), Polled.size(), any_of(Tiles, IsEnding) ? 1 : 50) == 0;

  for (auto [Tile, T] : enumerate(Tiles)) {
    if (IsQuiet || IsEnding(T) ||
        any_of(ArrayRef(Polled).slice(Tile * PerTile, PerTile),
               [](const pollfd &P) { return P.revents; }))
      T.collect();
    if (std::optional<int> Status = T.endStatus();
        Status && WIFSIGNALED(*Status) && !Faults.count(Tile))
      Faults[Tile] =
          formatv("SIG{0}: {1}", StringRef(sigabbrev_np(WTERMSIG(*Status))),
                  strsignal(WTERMSIG(*Status)));
  }
}

/// A tile's output is held until those before it wait or have ended.
void HostRun::passOutput(bool All) {
  size_t Held = 0;
  for (const TileProcess &T : Tiles)
    Held += T.outputSize();
  for (TileProcess &T : Tiles) {
    T.takeOutput(Write);
    if (T.isRunning() && !All && Held < MostHeldBytes)
      return;
  }
}

static std::string getFunctionName(uint32_t Wait) {
  return Wait == IPU_HOST_SYNC       ? "ipu_sync"
         : Wait == IPU_HOST_EXCHANGE ? "ipu_exchange"
                                     : "ipu_global_exchange";
}

/// Ends the wait of the tiles in the range, if they all are in it.
bool HostRun::release(unsigned Begin, unsigned End, IpuHostWait Wait) {
  for (unsigned Tile : seq(Begin, End))
    if (auto Request = Tiles[Tile].request(); !Request || Request->Wait != Wait)
      return false;
  std::vector<std::string> Answers;
  for (unsigned Tile : seq(Begin, End)) {
    IpuHostRequest Request = *Tiles[Tile].request();
    if (Request.Source < Begin || Request.Source >= End ||
        Tiles[Request.Source].offer().size() != Request.Bytes)
      Faults[Tile] = getFunctionName(Wait) +
                     ": the source tile did not offer the same number of bytes";
    else
      Answers.push_back(Tiles[Request.Source].offer().str());
  }
  if (Answers.size() != End - Begin)
    return false;
  for (auto [Index, Answer] : enumerate(Answers))
    Tiles[Begin + Index].answer(Answer);
  return true;
}

bool HostRun::releaseAny() {
  if (release(0, Spec.tileCount(), IPU_HOST_SYNC) ||
      release(0, Spec.tileCount(), IPU_HOST_GLOBAL_EXCHANGE))
    return true;
  bool Any = false;
  for (unsigned Begin = 0; Begin != Spec.tileCount(); Begin += Spec.TilesPerIPU)
    Any |= release(Begin, Begin + Spec.TilesPerIPU, IPU_HOST_EXCHANGE);
  return Any;
}

HostRunResult HostRun::summarise(bool Cancelled) {
  HostRunResult End;
  ChipRun::Result &Result = End.Result;
  auto Add = [&](unsigned Tile, StringRef What) {
    auto Group = find_if(End.Unfinished,
                         [&](const auto &G) { return G.second == What; });
    if (Group == End.Unfinished.end())
      End.Unfinished.emplace_back(Tile, What);
    else
      Group->first.insert(Tile);
  };
  // A signal to the process group, such as Ctrl-C, reaches the tiles too.
  TileSet Signalled;
  for (auto [Tile, T] : enumerate(Tiles))
    if (std::optional<int> Status = T.endStatus();
        Cancelled && Status && WIFSIGNALED(*Status) &&
        is_contained({SIGINT, SIGTERM, SIGHUP}, WTERMSIG(*Status))) {
      Signalled.insert(Tile);
      Faults.erase(Tile);
    }
  for (const auto &[Tile, Why] : Faults) {
    Result.Causes.insert(Tile);
    Add(Tile, Why);
  }
  TileSet Exited;
  for (auto [Tile, T] : enumerate(Tiles)) {
    if (!T.endStatus() || Faults.count(Tile) || Signalled.contains(Tile))
      continue;
    Exited.insert(Tile);
    if (!End.ExitStatus)
      End.ExitStatus = WEXITSTATUS(*T.endStatus());
  }
  std::string Lacking =
      Exited.empty() ? "" : "; " + Exited.describe() + " exited";
  for (unsigned Tile :
       TileSet::range(0, Tiles.size()) - Exited - Result.Causes) {
    std::optional<IpuHostRequest> Request = Tiles[Tile].request();
    Add(Tile, !Request
                  ? "still running"
                  : "waiting in " + getFunctionName(Request->Wait) + Lacking);
  }
  if (!End.Unfinished.empty())
    Result.Kind = !Faults.empty() ? ChipRun::Result::Stopped
                  : Cancelled     ? ChipRun::Result::Cancelled
                                  : ChipRun::Result::Stalled;
  return End;
}

HostRunResult HostRun::run(function_ref<bool()> IsCancelled) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point Limit = Clock::time_point::max();
  bool Cancelled = false;
  while (!Cancelled && Clock::now() < Limit) {
    collect();
    passOutput(/*All=*/false);
    Cancelled = IsCancelled();
    if (none_of(Tiles, [](const TileProcess &T) { return T.isRunning(); }) &&
        !releaseAny())
      break;
    if (!Faults.empty())
      Limit = std::min(Limit, Clock::now() + SettleTime);
  }
  passOutput(/*All=*/true);
  return summarise(Cancelled);
}

Expected<HostRunResult>
ipu::runOnHost(const DeviceSpec &Spec, const std::string &Executable,
               ArrayRef<std::string> Arguments,
               function_ref<bool()> IsCancelled,
               function_ref<void(const TileOutput &)> Write) {
  HostRun Run(Spec, Write);
  if (Error E = Run.start(Executable, Arguments))
    return E;
  return Run.run(IsCancelled);
}
