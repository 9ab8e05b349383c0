//===-- ProfileReport.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The profile as text and as JSON.

#include "ipu/analysis/profile/Profile.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace ipu;
using namespace llvm;

void Profile::printPlaces(ArrayRef<Place> Places, const char *Title,
                          size_t Most, raw_ostream &OS) const {
  if (!Places.empty())
    OS << formatv("{0,15} {1,7}  {2}\n",
                  WhySampled.empty() ? "cycles" : "sampled cycles", "share",
                  Title);
  for (const auto &[L, Cycles] : Places.take_front(Most))
    OS << formatv("{0,15:N} {1,7:P1}  {2}\n", std::llround(Cycles),
                  share(Cycles, CodeCycles),
                  L.Line ? describeFrame({0, &L, false})
                         : printable(L.Function));
}

static void printHeading(StringRef Last, raw_ostream &OS) {
  OS << formatv("{0,15} {1,13} {2,13} {3,11}  {4}\n", "compute", "sync",
                "exchange", "idle slots", Last);
}

static void printActivity(const Activity &A, StringRef Last, raw_ostream &OS) {
  OS << formatv("{0,15:N} {1,13:N} {2,13:N} {3,11:P0}  {4}\n",
                A.computeCycles(), A.SyncCycles, A.ExchangeCycles,
                getIdleShare(A), Last);
}

void Profile::printPhases(size_t Most, raw_ostream &OS) const {
  std::vector<const Phase *> Ranked;
  for (const Phase &P : make_second_range(Phases))
    Ranked.push_back(&P);
  sort(Ranked, [](const Phase *A, const Phase *B) {
    return std::tie(B->Total.Cycles, A->Name) <
           std::tie(A->Total.Cycles, B->Name);
  });
  if (!Ranked.empty())
    printHeading("phase, over all tiles", OS);
  for (const Phase *P : ArrayRef(Ranked).take_front(Most))
    printActivity(P->Total, P->Name, OS);
}

void Profile::printGroups(size_t Most, raw_ostream &OS) const {
  printHeading("tiles", OS);
  for (const Group &G : ArrayRef(Groups).take_front(Most))
    printActivity(G.Each, G.Tiles.describeBriefly(), OS);
}

void Profile::printBeginning(raw_ostream &OS) const {
  if (Begin)
    OS << formatv("Since cycle {0:N}, where the profile was reset or history "
                  "begins:\n",
                  Begin);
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
                  Awaited->AwaitedCycles, Awaited->Tiles.describeBriefly());
  printPlaces(Functions, "function", Most, OS);
  printPlaces(Lines, "line", Most, OS);
  printPhases(Most, OS);
  printGroups(Most, OS);
  if (!Hints.empty())
    OS << "To try:\n";
  for (const Advice &A : ArrayRef(Hints).take_front(Most))
    A.print(OS);
  if (std::max({Functions.size(), Lines.size(), Phases.size(), Groups.size(),
                Hints.size()}) > Most)
    OS << "These are the first rows; --all shows the rest.\n";
  if (!WhySampled.empty())
    OS << "Functions and lines were sampled; --exact counts them, and advises "
          "on loops.\n";
  OS << ProfileCaveat << "\n";
}

static json::Object totalsToJSON(const TileSet &Tiles, const Activity &A) {
  return json::Object{
      {"tiles", Tiles.str()},         {"count", Tiles.size()},
      {"compute", A.computeCycles()}, {"sync", A.SyncCycles},
      {"exchange", A.ExchangeCycles}, {"idle_worker_slots", getIdleSlots(A)}};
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
    Entry["awaited"] = G.AwaitedCycles;
    return Entry;
  };
  json::Array AllPhases, Flows, AllHints;
  for (const auto &[Number, P] : Phases) {
    json::Object Entry = totalsToJSON(P.Tiles, P.Total);
    Entry["phase"] = Number;
    Entry["name"] = P.Name;
    Entry["cycles"] = P.Longest;
    AllPhases.push_back(std::move(Entry));
  }
  for (auto [From, To, Bytes] : Traffic)
    Flows.push_back(json::Array{From, To, Bytes});
  for (const Advice &A : Hints)
    AllHints.push_back(A.toJSON());

  const Group *Awaited = findAwaited();
  json::Object Report = totalsToJSON(Tiles, Total);
  Report["cycles"] = Longest;
  Report["begin"] = Begin;
  Report["exact"] = WhySampled.empty();
  Report["slowest"] = Awaited ? Awaited->Tiles.str() : "";
  Report["functions"] = json::Array(map_range(Functions, PlaceToJSON));
  Report["lines"] = json::Array(map_range(Lines, PlaceToJSON));
  Report["groups"] = json::Array(map_range(Groups, GroupToJSON));
  Report["phases"] = std::move(AllPhases);
  Report["traffic"] = std::move(Flows);
  Report["advice"] = std::move(AllHints);
  Report["note"] = ProfileCaveat;
  return Report;
}
