//===-- Profile.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/Profile.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/MapVector.h"
#include <cmath>

using namespace ipu;
using namespace llvm;

Error ipu::checkCanProfile(Device &Dev) {
  if (!Dev.simulation())
    return makeError("only a simulated device keeps a profile");
  return Error::success();
}

Expected<Profile> Profile::gather(Device &Dev, UnwinderCache &Unwinders,
                                  const TileSet &Tiles, TileMonitor Monitor) {
  if (Error E = checkCanProfile(Dev))
    return E;
  Profile P;
  P.Tiles = Tiles - Dev.tilesIn(TileState::Idle);
  Expected<std::vector<TileProfile>> All =
      Dev.simulation()->profiles(P.Tiles, /*WithSpans=*/false);
  if (!All)
    return All.takeError();

  // Each address of each image is looked up once.
  MapVector<std::shared_ptr<const Image>, std::map<uint32_t, double>,
            std::map<std::shared_ptr<const Image>, unsigned>>
      ByImage;
  std::map<std::array<uint64_t, 5>, size_t> Seen;
  for (auto [Tile, One] : zip(P.Tiles, *All)) {
    if (Error E = Monitor(Tile))
      return E;
    std::map<uint32_t, double> &ByAddress = ByImage[Dev.program(Tile)];
    for (auto [PC, Cycles] : std::exchange(One.Samples, {}))
      ByAddress[PC] += Cycles;
    P.Longest = std::max(P.Longest, One.Cycles);
    P.Total.Cycles += One.Cycles;
    P.Total.SyncCycles += One.SyncCycles;
    P.Total.ExchangeCycles += One.ExchangeCycles;
    P.Total.WorkerCycles += One.WorkerCycles;
    auto [Entry, IsNew] =
        Seen.try_emplace({One.Cycles, One.SyncCycles, One.ExchangeCycles,
                          One.WorkerCycles, One.AwaitedCycles},
                         P.Groups.size());
    if (IsNew)
      P.Groups.push_back({{}, One});
    P.Groups[Entry->second].Tiles.insert(Tile);
  }
  sort(P.Groups, [](const Group &A, const Group &B) {
    return std::pair(B.Each.computeCycles(), A.Tiles.front()) <
           std::pair(A.Each.computeCycles(), B.Tiles.front());
  });

  using Key = std::tuple<std::string, std::string, unsigned>;
  std::map<Key, double> ByFunction, ByLine;
  for (const auto &[Program, ByAddress] : ByImage) {
    std::shared_ptr<const Unwinder> Code = Unwinders.get(Program);
    for (auto [PC, Cycles] : ByAddress) {
      const SourceLocation &L = Code->getSymbolizer().lookUp(PC).front();
      P.Sampled += Cycles;
      ByFunction[{L.Function.empty() ? "(no symbol)" : L.Function, "", 0}] +=
          Cycles;
      if (L.Line)
        ByLine[{L.Function, L.File, L.Line}] += Cycles;
    }
  }
  auto Rank = [](const std::map<Key, double> &Sums) {
    std::vector<Place> Places;
    for (const auto &[K, Cycles] : Sums)
      Places.push_back(
          {{std::get<0>(K), std::get<1>(K), std::get<2>(K)}, Cycles});
    sort(Places, [](const Place &A, const Place &B) {
      return std::tie(B.Cycles, A.Location.Function, A.Location.Line,
                      A.Location.File) < std::tie(A.Cycles, B.Location.Function,
                                                  B.Location.Line,
                                                  B.Location.File);
    });
    return Places;
  };
  P.Functions = Rank(ByFunction);
  P.Lines = Rank(ByLine);
  return P;
}

static double share(double Part, double Whole) {
  return Whole ? Part / Whole : 0;
}

/// Of the slots in which the tile was computing, those with no worker.
static uint64_t getIdleSlots(const TileProfile &P) {
  return P.computeCycles() -
         std::min(P.computeCycles(), P.WorkerCycles / NumWorkers);
}

static double getIdleShare(const TileProfile &P) {
  return share(getIdleSlots(P), P.computeCycles());
}

/// Null unless some tiles have cost the others a hundredth of the run.
const Profile::Group *Profile::findAwaited() const {
  auto Most = max_element(Groups, [](const Group &A, const Group &B) {
    return A.Each.AwaitedCycles < B.Each.AwaitedCycles;
  });
  return Most != Groups.end() && Most->Each.AwaitedCycles > Longest / 100
             ? &*Most
             : nullptr;
}

void Profile::printPlaces(ArrayRef<Place> Places, const char *Title,
                          size_t Most, raw_ostream &OS) const {
  if (!Places.empty())
    OS << formatv("{0,15} {1,7}  {2}\n", "sampled cycles", "share", Title);
  for (const auto &[L, Cycles] : Places.take_front(Most))
    OS << formatv("{0,15:N} {1,7:P1}  {2}\n", std::llround(Cycles),
                  share(Cycles, Sampled),
                  L.Line ? describeFrame({0, &L, false})
                         : printable(L.Function));
}

void Profile::printGroups(size_t Most, raw_ostream &OS) const {
  OS << formatv("{0,15} {1,13} {2,13} {3,11}  tiles\n", "compute", "sync",
                "exchange", "idle slots");
  for (const auto &[Some, Each] : ArrayRef(Groups).take_front(Most))
    OS << formatv("{0,15:N} {1,13:N} {2,13:N} {3,11:P0}  {4}\n",
                  Each.computeCycles(), Each.SyncCycles, Each.ExchangeCycles,
                  getIdleShare(Each), Some.describeBriefly());
}

void Profile::print(raw_ostream &OS, bool InFull) const {
  size_t Most = InFull ? SIZE_MAX : 5;
  OS << formatv("{0:N} cycles on {1}: {2:P0} compute, {3:P0} sync, {4:P0} "
                "exchange.\n",
                Longest, Tiles.describeBriefly(),
                share(Total.computeCycles(), Total.Cycles),
                share(Total.SyncCycles, Total.Cycles),
                share(Total.ExchangeCycles, Total.Cycles));
  OS << formatv("While computing, {0:P0} of the worker slots were idle.\n",
                getIdleShare(Total));
  if (const Group *Awaited = findAwaited())
    OS << formatv("The others waited {0:N} cycles for {1}.\n",
                  Awaited->Each.AwaitedCycles,
                  Awaited->Tiles.describeBriefly());
  printPlaces(Functions, "function", Most, OS);
  printPlaces(Lines, "line", Most, OS);
  printGroups(Most, OS);
  if (std::max({Functions.size(), Lines.size(), Groups.size()}) > Most)
    OS << "These are the first rows; --all shows the rest.\n";
  OS << ProfileCaveat << "\n";
}

static json::Object totalsToJSON(const TileSet &Tiles, const TileProfile &P) {
  return json::Object{
      {"tiles", Tiles.str()},         {"count", Tiles.size()},
      {"compute", P.computeCycles()}, {"sync", P.SyncCycles},
      {"exchange", P.ExchangeCycles}, {"idle_worker_slots", getIdleSlots(P)}};
}

json::Object Profile::toJSON() const {
  auto PlaceToJSON = [](const Place &P) -> json::Value {
    json::Object Entry{{"function", printable(P.Location.Function)},
                       {"cycles", std::llround(P.Cycles)}};
    addPlace(P.Location, Entry);
    return Entry;
  };
  auto GroupToJSON = [](const Group &G) -> json::Value {
    json::Object Entry = totalsToJSON(G.Tiles, G.Each);
    Entry["awaited"] = G.Each.AwaitedCycles;
    return Entry;
  };
  const Group *Awaited = findAwaited();
  json::Object Report = totalsToJSON(Tiles, Total);
  Report["cycles"] = Longest;
  Report["slowest"] = Awaited ? Awaited->Tiles.str() : "";
  Report["functions"] = json::Array(map_range(Functions, PlaceToJSON));
  Report["lines"] = json::Array(map_range(Lines, PlaceToJSON));
  Report["groups"] = json::Array(map_range(Groups, GroupToJSON));
  Report["note"] = ProfileCaveat;
  return Report;
}
