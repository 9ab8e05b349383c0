//===-- Profile.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Works out the profile. ProfileReport.cpp shows it.

#include "ipu/analysis/profile/Profile.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include <set>

using namespace ipu;
using namespace llvm;

void Profile::addTotals(unsigned Tile, const Image *Program,
                        const TileProfile &One) {
  Begin = Tiles.empty() ? One.Begin : std::min(Begin, One.Begin);
  Tiles.insert(Tile);
  Longest = std::max(Longest, One.Cycles);
  Total.add(One);
  auto [Entry, IsNew] =
      GroupIndices.try_emplace({One.Cycles, One.SyncCycles, One.ExchangeCycles,
                                One.WorkerCycles, One.AwaitedCycles},
                               Groups.size());
  if (IsNew)
    Groups.push_back({{}, One, One.AwaitedCycles});
  Groups[Entry->second].Tiles.insert(Tile);
  std::map<uint32_t, uint64_t> Cycles;
  for (const auto &[Value, Spent] : One.Phases) {
    auto [Number, Name] = findPhase(Program, Value);
    if (!Number)
      continue;
    Phase &P = Phases[Number];
    P.Name = Name;
    P.Tiles.insert(Tile);
    P.Total.add(Spent);
    P.Longest = std::max(P.Longest, Cycles[Number] += Spent.Cycles);
  }
  for (auto [From, Bytes] : One.Received)
    Traffic.push_back({From, Tile, Bytes});
}

void Profile::rankPlaces() {
  using Key = std::tuple<std::string, std::string, unsigned>;
  std::map<Key, double> ByFunction, ByLine;
  for (const ProgramCosts &Costs : Programs) {
    CodeCycles += Costs.getCycles();
    for (const auto &[PC, Cost] : Costs.instructions()) {
      if (!Cost.Cycles)
        continue;
      const SourceLocation &L = Costs.lookUp(PC).front();
      ByFunction[{L.Function.empty() ? NoSymbol.str() : L.Function, "", 0}] +=
          Cost.Cycles;
      if (L.Line)
        ByLine[{L.Function, L.File, L.Line}] += Cost.Cycles;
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
  Functions = Rank(ByFunction);
  Lines = Rank(ByLine);
}

Expected<Profile> Profile::gather(Device &Dev, UnwinderCache &Unwinders,
                                  const TileSet &Tiles, TileMonitor Monitor,
                                  const ProfileOptions &Options) {
  Profile P;
  P.HasAllContexts = Options.Contexts == AllContexts;
  std::map<const Image *, size_t> Indices;
  auto Add = [&](unsigned Tile, TileProfile &One) {
    if (Options.Inspect)
      Options.Inspect(Tile, One);
    P.addTotals(Tile, Dev.program(Tile).get(), One);
    if (!One.isCounted() && P.WhySampled.empty())
      P.WhySampled = explainSamples(Dev);
    if (std::shared_ptr<const Image> Program = Dev.program(Tile)) {
      auto [Entry, IsNew] =
          Indices.try_emplace(Program.get(), P.Programs.size());
      if (IsNew)
        P.Programs.emplace_back(Program, Unwinders);
      P.Programs[Entry->second].add(Tile, One, Options.Contexts);
    }
    return Monitor(Tile);
  };
  if (Error E =
          forEachProfile(Dev, Tiles, {/*WithSpans=*/false, Options.Exact}, Add))
    return E;

  for (ProgramCosts &Costs : P.Programs)
    Costs.finish();
  sort(P.Groups, [](const Group &A, const Group &B) {
    return std::pair(B.Each.computeCycles(), A.Tiles.front()) <
           std::pair(A.Each.computeCycles(), B.Tiles.front());
  });
  P.rankPlaces();
  P.advise();
  return P;
}

Error Profile::checkExact() const {
  return WhySampled.empty() ? Error::success() : makeError("{0}", WhySampled);
}

/// Null unless some tiles have cost the others a hundredth of the run.
const Profile::Group *Profile::findAwaited() const {
  auto Most = max_element(Groups, [](const Group &A, const Group &B) {
    return A.AwaitedCycles < B.AwaitedCycles;
  });
  return Most != Groups.end() && Most->AwaitedCycles > Longest / 100 ? &*Most
                                                                     : nullptr;
}

std::optional<Advice> Profile::adviseOnWorkers() const {
  if (getIdleShare(Total) < 0.25 || !HasAllContexts)
    return std::nullopt;
  Advice A{"idle-workers", "Workers are idle for much of the computing.",
           "Share the work evenly among all six, and leave little to the "
           "supervisor.",
           double(getIdleSlots(Total))};
  std::array<double, NumContexts> ByContext{};
  for (const ProgramCosts &Costs : Programs)
    for (const auto &[PC, Cost] : Costs.instructions())
      for (auto [Sum, Own] : zip(ByContext, Cost.ByContext))
        Sum += Own;
  if (double Own = ByContext[SupervisorContext] - Total.ExchangeCycles;
      Own > A.Cycles / 2) {
    A.Seen = formatv("The supervisor does {0:P0} of the computing.",
                     share(Own, Total.computeCycles()));
    bool IsGraph = any_of(Programs, [](const ProgramCosts &Costs) {
      return Costs.getProgram().getGraph();
    });
    A.Remedy = IsGraph ? "In a graph, it runs the library's copies and control "
                         "as well as supervisor vertices. Use fewer and larger "
                         "copies and compute sets."
                       : "Move its work to the workers, or keep start-up and "
                         "output out with 'ipu profile --reset'.";
    return A;
  }
  ArrayRef Workers = ArrayRef(ByContext).drop_front();
  TileSet Idle;
  for (auto [Number, Own] : enumerate(Workers))
    if (Own < *max_element(Workers) / 2)
      Idle.insert(Number);
  if (!Idle.empty()) {
    A.Seen = formatv("{0} {1} had less than half the work of the busiest.",
                     Idle.size() == 1 ? "Worker" : "Workers", Idle.str());
    A.Remedy = "Share the work evenly among all six, as a MultiVertex can. A "
               "worker cannot use another's slots.";
  }
  return A;
}

void Profile::advise() {
  // Starting a program takes about this long.
  constexpr uint64_t ShortestRun = 2000;
  if (Longest < ShortestRun)
    return;
  for (const ProgramCosts &Costs : Programs)
    if (WhySampled.empty())
      append_range(Hints,
                   adviseOnCode(Costs, findHotLoops(Costs),
                                ShareWorthAdvice / 4 * Costs.getCycles()));
  if (std::optional<Advice> A = adviseOnWorkers())
    Hints.push_back(*A);
  if (const Group *Late = findAwaited()) {
    uint64_t Others = Tiles.size() - Late->Tiles.size();
    Hints.push_back(
        {"awaited-tile",
         formatv("The others wait for {0} for {1:P0} of the run.",
                 Late->Tiles.describeBriefly(),
                 share(Late->AwaitedCycles, Longest)),
         formatv("Spread that work over more tiles; 'ipu profile -t {0}' "
                 "shows what it is.",
                 Late->Tiles.front()),
         double(Late->AwaitedCycles) * Others, Late->Tiles});
  }
  rankAdvice(Hints, ShareWorthAdvice * CodeCycles);
}

Expected<CallTree> Profile::getCallers() const {
  if (Error E = checkExact())
    return E;
  return CallTree(Programs);
}

Expected<json::Object> Profile::callersToJSON() const {
  Expected<CallTree> Tree = getCallers();
  return Tree ? Expected<json::Object>(Tree->toJSON()) : Tree.takeError();
}

Expected<std::vector<FunctionProfile>>
Profile::getFunctions(StringRef Name) const {
  if (Error E = checkExact())
    return E;
  std::vector<FunctionProfile> Found;
  for (const ProgramCosts &Costs : Programs) {
    std::set<StringRef> Names;
    for (uint32_t PC : make_first_range(Costs.instructions()))
      for (const SourceLocation &Frame : Costs.lookUp(PC))
        Names.insert(Frame.Function);
    for (StringRef Function : Names)
      if (isFunctionNamed(Function, Name))
        Found.emplace_back(Costs, Function.str());
  }
  if (Found.empty())
    return makeError("no function named '{0}' has run on {1}{2}; 'ipu profile "
                     "--all' lists those that have",
                     printable(Name), Tiles.describeBriefly(),
                     Begin ? " since the profile began" : "");
  sort(Found);
  return Found;
}

json::Object Profile::functionsToJSON(size_t Most) const {
  // Library code that is inlined goes with the user's function.
  std::vector<std::tuple<double, size_t, StringRef>> Ranked;
  for (auto [Index, Costs] : enumerate(Programs)) {
    std::map<StringRef, double> Sums;
    for (const auto &[PC, Cost] : Costs.instructions()) {
      const SourceLocation *Own = findUsersFrame(Costs.lookUp(PC));
      Sums[(Own ? *Own : Costs.lookUp(PC).back()).Function] += Cost.Cycles;
    }
    for (auto [Name, Cycles] : Sums)
      if (WhySampled.empty() && !Name.empty())
        Ranked.emplace_back(-Cycles, Index, Name);
  }
  sort(Ranked);
  // A container may have one function in each of a thousand programs.
  json::Array All;
  std::set<StringRef> Listed;
  for (auto [Rank, Index, Name] : Ranked)
    if (All.size() < Most && Listed.insert(Name).second)
      All.push_back(FunctionProfile(Programs[Index], Name.str()).toJSON());
  return json::Object{{"functions", std::move(All)}};
}
