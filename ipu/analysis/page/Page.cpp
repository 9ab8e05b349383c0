//===-- Page.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/page/Page.h"
#include "ipu/analysis/page/Document.h"
#include "ipu/analysis/page/FrameCosts.h"
#include "ipu/analysis/page/PageValues.h"
#include "ipu/analysis/page/TrafficTable.h"
#include "ipu/analysis/profile/Profile.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/analysis/report/Maps.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/support/FileNames.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

/// These keep the page of a chip small, and that of many usable.
static constexpr size_t MostSpansOfIPU = 300'000, MostSpans = 1'200'000;
static constexpr size_t MostListings = 24;

namespace {
/// Gathers the data that web/src/report.ts declares, a part at a time.
class PageBuilder {
public:
  PageBuilder(Device &Dev, UnwinderCache &Unwinders, const PageRequest &Request,
              TileMonitor Monitor)
      : Dev(Dev), Unwinders(Unwinders), Request(Request), Tiles(Request.Tiles),
        Monitor(Monitor) {}

  Expected<std::string> makeHTML();

  std::vector<std::string> Warnings;

private:
  void addDevice();
  Error addTiles();
  Error addDiagnosis();
  Error addFindings();
  Error addStacks();
  Error addVariables(PageValues &Values);
  Error addExpressions(PageValues &Values);
  Error addMemory();
  Error addProfile();
  Error addTimeline();

  Device &Dev;
  UnwinderCache &Unwinders;
  const PageRequest &Request;
  const TileSet &Tiles;
  const TileMonitor Monitor;

  json::Object Data;
  /// What ipu-run would print.
  std::string Text;
  std::string Summary;
  std::map<unsigned, TileStatus> Statuses;
  /// The tiles that a reader will look at, the likeliest first.
  SetVector<unsigned> Notable;
  SourceFiles Sources;
};
} // namespace

static std::string getFileName(StringRef Path) {
  return printable(sys::path::filename(Path));
}

void PageBuilder::addDevice() {
  const DeviceSpec &Spec = Dev.spec();
  Data["program"] = getFileName(Request.Program);
  Data["device"] = json::Object{{"name", printable(Spec.type())},
                                {"architecture", Spec.Arch->Name},
                                {"ipus", Spec.IPUs},
                                {"tiles_per_ipu", Spec.TilesPerIPU},
                                {"tiles", Dev.tiles().str()}};
  Data["covered"] = Tiles.str();
  if (!Spec.Core.empty())
    Data["core"] = getFileName(Spec.Core);
  if (Request.ExitCode)
    Data["exit_code"] = *Request.ExitCode;
}

Error PageBuilder::addTiles() {
  auto Amend = [&](unsigned Tile, TileStatus &Status) {
    if (Request.Amend)
      Request.Amend(Tile, Status);
  };
  Expected<std::vector<TileGroup>> Groups = groupTiles(Dev, Tiles, Amend);
  if (!Groups)
    return Groups.takeError();
  json::Array Listed;
  for (const TileGroup &Group : *Groups)
    Listed.push_back(groupToJSON(Group));
  Data["tiles"] = std::move(Listed);

  Expected<std::vector<TileStatus>> All = Dev.status(Tiles);
  if (!All)
    return All.takeError();
  std::map<std::tuple<unsigned, std::string, bool, bool>, TileSet> Alike;
  for (auto [Tile, Status] : zip(Tiles, *All)) {
    Amend(Tile, Status);
    for (auto [C, Context] : enumerate(Status.Contexts))
      if (Status.Held && Status.State != TileState::Exited && Context.Live)
        Alike[{C, describeReason(Context), Context.Reason == StopReason::Fault,
               C == Status.focus()}]
            .insert(Tile);
    Statuses[Tile] = std::move(Status);
  }

  json::Array Contexts;
  for (const auto &[Key, Own] : Alike) {
    const auto &[C, Reason, HasFaulted, IsFocus] = Key;
    json::Object Entry{{"tiles", Own.str()},
                       {"thread", getContextName(C)},
                       {"faulted", HasFaulted},
                       {"focus", IsFocus}};
    if (!Reason.empty())
      Entry["reason"] = printable(Reason);
    Contexts.push_back(std::move(Entry));
  }
  Data["contexts"] = std::move(Contexts);
  return Error::success();
}

Error PageBuilder::addDiagnosis() {
  Expected<Diagnosis> Why =
      Request.Why ? *Request.Why : diagnose(Dev, Unwinders, Request, Monitor);
  if (!Why)
    return Why.takeError();
  Data["diagnosis"] = Why->toJSON();
  Summary = Why->Summary;
  raw_string_ostream OS(Text);
  Why->print(OS);
  for (const Finding &F : Why->Findings) {
    if (F.IsSuspect)
      Notable.insert(F.Tiles.front());
    if (F.Place)
      Sources.add(*F.Place);
  }
  if (Why->FirstWrongStep)
    Sources.add(*Why->FirstWrongStep->Barrier.Location);
  if (Request.SelectedTile && Tiles.contains(*Request.SelectedTile))
    Notable.insert(*Request.SelectedTile);
  return Error::success();
}

Error PageBuilder::addFindings() {
  if (!Dev.simulation())
    return Error::success();
  Expected<CheckReport> Checks = CheckReport::gather(Dev, Unwinders, Tiles);
  if (!Checks)
    return Checks.takeError();
  Data["checks"] = Checks->toJSON();
  if (raw_string_ostream OS(Text); !Checks->findings().empty())
    Checks->printFindings(OS, /*Most=*/20);
  for (const CheckReport::Entry &Found : Checks->findings()) {
    Notable.insert(Found.Tiles.front());
    for (const CheckReport::Note &N : Found.Notes)
      for (const SourceLocation &Place : N.Frames)
        Sources.add(Place);
  }
  return Error::success();
}

Error PageBuilder::addStacks() {
  Expected<StackGroups> Stacks =
      groupStacks(Dev, Unwinders, Tiles, AllContexts, Monitor);
  if (!Stacks)
    return Stacks.takeError();
  Data["stacks"] = json::Array(map_range(Stacks->Groups, stackToJSON));

  Notable.insert(Tiles.front());
  for (const StackGroup &Group : Stacks->Groups) {
    Notable.insert(Group.Tiles.front());
    for (const SourceFrame &Frame : Group.Frames)
      Sources.add(*Frame.Location);
  }

  PageValues Values(Dev, Unwinders, Stacks->Groups);
  if (Error E = addVariables(Values))
    return E;
  if (Error E = addExpressions(Values))
    return E;
  Values.addTo(Data);
  return Error::success();
}

Error PageBuilder::addVariables(PageValues &Values) {
  SetVector<unsigned> Order = Notable;
  Order.insert(Tiles.begin(), Tiles.end());
  for (unsigned Tile : Order) {
    if (Error E = Monitor(Tile))
      return E;
    if (Statuses[Tile].Held && Dev.program(Tile))
      Values.addVariables(Tile, Statuses[Tile]);
  }
  return Error::success();
}

Error PageBuilder::addExpressions(PageValues &Values) {
  for (StringRef Expression : SetVector<StringRef>(Request.Expressions.begin(),
                                                   Request.Expressions.end())) {
    std::vector<std::string> Failures;
    for (const auto &[Tile, Status] : Statuses) {
      if (Error E = Monitor(Tile))
        return E;
      if (Error E = Values.addExpression(Request, Expression, Tile, Status))
        Failures.push_back(toString(std::move(E)));
    }
    if (Failures.size() == Statuses.size())
      Warnings.push_back(formatv("'{0}' has no value on any tile: {1}",
                                 printable(Expression), Failures.front()));
  }
  return Error::success();
}

Error PageBuilder::addMemory() {
  Expected<std::vector<MemoryMap>> Maps = MemoryMap::survey(Dev, Tiles);
  if (!Maps)
    return Maps.takeError();
  // An array that grows copies its elements, and all that they hold.
  json::Array Programs;
  Programs.reserve(Maps->size());
  for (const MemoryMap &Map : *Maps) {
    Expected<json::Object> Details = Map.toDetailedJSON(Dev);
    if (!Details)
      return Details.takeError();
    Programs.push_back(std::move(*Details));
  }
  const Architecture &Arch = *Dev.spec().Arch;
  auto Region = [](uint32_t Begin, uint32_t End) {
    return json::Object{{"address", Begin}, {"size", End - Begin}};
  };
  Data["memory"] = json::Object{
      {"bank_size", BankSize},
      {"regions", json::Array{Region(Arch.MemoryBase, Arch.InterleavedBase),
                              Region(Arch.InterleavedBase, Arch.MemoryEnd)}},
      {"programs", std::move(Programs)}};
  return Error::success();
}

Error PageBuilder::addProfile() {
  if (!Dev.simulation())
    return Error::success();
  FrameCosts Costs;
  TrafficTable Traffic(Tiles.size());
  ProfileOptions Options{/*Exact=*/true, AllContexts};
  Options.Inspect = [&](unsigned Tile, TileProfile &One) {
    if (std::shared_ptr<const Image> Code = Dev.program(Tile))
      Costs.add(Tile, *Code, Unwinders.get(Code)->getSymbolizer(), One);
    // The profile would list every pair of tiles.
    Traffic.add(Tile, std::exchange(One.Received, {}));
  };
  Expected<Profile> P =
      Profile::gather(Dev, Unwinders, Tiles, Monitor, Options);
  if (!P)
    return P.takeError();

  json::Object Totals = P->toJSON();
  if (Error E = P->checkExact())
    Totals["sampled"] = toString(std::move(E));
  else
    Data["traffic"] = Traffic.toJSON();
  Data["listings"] = std::move(P->functionsToJSON(MostListings)["functions"]);

  if (TileSet Slowest = P->getAwaitedTiles(); !Slowest.empty())
    Notable.insert(Slowest.front());
  Data["costs"] = Costs.toJSON(Notable.getArrayRef());
  Data["profile"] = std::move(Totals);
  Costs.addSources(Sources);
  return Error::success();
}

Error PageBuilder::addTimeline() {
  if (!Dev.simulation() || !Dev.spec().Core.empty())
    return Error::success();
  return timelineToJSON(Dev, Unwinders, Tiles,
                        std::min(MostSpansOfIPU * Dev.spec().IPUs, MostSpans))
      .moveInto(Data["timeline"]);
}

Expected<std::string> PageBuilder::makeHTML() {
  addDevice();
  for (auto Add : {&PageBuilder::addTiles, &PageBuilder::addDiagnosis,
                   &PageBuilder::addFindings, &PageBuilder::addProfile,
                   &PageBuilder::addStacks, &PageBuilder::addMemory,
                   &PageBuilder::addTimeline})
    if (Error E = (this->*Add)())
      return E;
  Data["focus"] = Notable.front();
  Data["sources"] = Sources.toJSON(Dev, Request);

  std::string JSON;
  raw_string_ostream(JSON) << json::Value(std::move(Data));
  std::string Title = getFileName(Request.Program) + ": " + Summary;
  return Document{Title, Text, JSON}.toHTML();
}

Error ipu::checkPageName(StringRef Path) {
  if (Error E = checkExtension(Path, {".html", ".htm"}, "the report is HTML"))
    return E;
  return checkCanReplace(Path);
}

Expected<WrittenPage> ipu::writePage(Device &Dev, UnwinderCache &Unwinders,
                                     const PageRequest &Request, StringRef Path,
                                     TileMonitor Monitor) {
  if (Error E = checkPageName(Path))
    return E;
  PageBuilder Builder(Dev, Unwinders, Request, Monitor);
  Expected<std::string> HTML = Builder.makeHTML();
  if (!HTML)
    return HTML.takeError();
  if (Error E = replaceFile(Path, [&](raw_ostream &OS) {
        OS << *HTML;
        return Error::success();
      }))
    return E;
  return WrittenPage{HTML->size(), std::move(Builder.Warnings)};
}
