//===-- CheckReport.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/report/CheckReport.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/analysis/values/FrameVariables.h"
#include "ipu/analysis/values/MemoryLayout.h"
#include "ipu/analysis/values/VariableIndex.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

Error ipu::checkHasCheckers(Device &Dev) {
  if (Dev.simulation())
    return Error::success();
  return makeError("the checkers need a simulated device, such as Sim21, and "
                   "device {0} is none",
                   Dev.spec().Name);
}

static bool isHelper(const SourceLocation &L) {
  return StringRef(L.Function).starts_with("_");
}

static std::string describe(const SourceLocation &L) {
  std::string Text = L.Function;
  if (L.Line)
    Text += formatv(" at {0}:{1}", sys::path::filename(L.File), L.Line);
  return printable(Text);
}

static std::string describe(const CheckReport::Note &N) {
  std::string Text = N.Text;
  if (!N.Frames.empty())
    Text += " in " + describe(N.Frames.front());
  if (!N.Inside.empty())
    Text += " (inside " + N.Inside + ")";
  return Text;
}

namespace {
/// Puts names to the addresses in notes.
class NoteReader {
public:
  NoteReader(Device &Dev, UnwinderCache &Unwinders)
      : Dev(Dev), Unwinders(Unwinders) {}

  /// Leaves the text as it is, which is quick.
  CheckReport::Note findPlaces(unsigned Tile, const CheckNote &Raw);
  std::vector<CheckReport::Note> read(unsigned Tile, const CheckFinding &F);

private:
  struct Names {
    explicit Names(const Image &Program)
        : Layout(Program), Variables(Program) {}
    MemoryLayout Layout;
    VariableIndex Variables;
  };

  std::string name(unsigned Tile, const CheckNote::Datum &About);

  Device &Dev;
  UnwinderCache &Unwinders;
  std::map<std::shared_ptr<const Image>, Names> ByProgram;
};
} // namespace

static std::vector<SourceLocation> lookUp(const Symbolizer &Symbols,
                                          uint32_t PC) {
  std::vector<SourceLocation> Found = Symbols.lookUp(PC);
  // Code that was merged or moved has no line, so take that of its neighbour.
  constexpr unsigned Reach = 16;
  for (unsigned Back = 1;
       Back <= Reach && isUsersCode(Found[0]) && !Found[0].Line; ++Back)
    if (ArrayRef<SourceLocation> Earlier = Symbols.lookUp(PC - 4 * Back);
        Earlier[0].Line && Earlier.back().Function == Found.back().Function)
      Found = Earlier;
  if (Found.back().Function.empty())
    Found.back().Function = formatv("{0:x}", PC);
  return Found;
}

CheckReport::Note NoteReader::findPlaces(unsigned Tile, const CheckNote &Raw) {
  CheckReport::Note Note{printable(Raw.Text), {}, {}};
  std::shared_ptr<const Image> Program = Dev.program(Raw.Tile.value_or(Tile));
  if (!Program || Raw.Stack.empty())
    return Note;
  std::shared_ptr<const Unwinder> Made = Unwinders.get(Program);
  std::vector<SourceLocation> All;
  for (uint32_t PC : Raw.Stack)
    append_range(All, lookUp(Made->getSymbolizer(), PC));

  auto First = find_if(All, isUsersCode);
  bool HasSource = First != All.end();
  if (!HasSource)
    First = find_if_not(All, isHelper);
  if (First == All.end())
    First = All.begin();
  if (First != All.begin() && !isHelper(First[-1]))
    Note.Inside = StringRef(First[-1].Function).contains("std::")
                      ? "the C++ library"
                      : printable(First[-1].Function);
  Note.Frames.push_back(*First);
  std::copy_if(First + 1, All.end(), std::back_inserter(Note.Frames),
               [&](const SourceLocation &L) {
                 return HasSource ? isUsersCode(L) : !isHelper(L);
               });
  return Note;
}

std::string NoteReader::name(unsigned Tile, const CheckNote::Datum &About) {
  std::string Number = formatv("{0:x}", About.Address);
  std::shared_ptr<const Image> Program = Dev.program(Tile);
  if (!Program)
    return Number;
  Names &Known = ByProgram.try_emplace(Program, *Program).first->second;
  std::string Variable =
      About.FramePC ? printable(nameFrameSlot(Known.Variables.getDWARF(),
                                              About.FramePC, About.FrameOffset))
                    : "";
  if (!About.Address)
    return !Variable.empty() ? Variable
           : About.FramePC   ? formatv("$sp+{0}", About.FrameOffset).str()
                             : Number;
  std::optional<MemoryLayout> OfTile;
  const MemoryLayout &Layout =
      Program->getGraph() ? OfTile.emplace(*Program, Tile) : Known.Layout;
  std::string Where = Layout.describe(About.Address);
  bool IsNamed = Layout.findName(About.Address).has_value();
  // Any further from the data, and the nearest symbol would only mislead.
  for (const MemoryLayout::Area &A : Layout.areas()) {
    bool IsHeap = A.Kind == MemoryLayout::Area::Heap;
    if ((IsHeap || A.Kind == MemoryLayout::Area::Free) &&
        About.Address < A.End &&
        About.Address >= A.Begin + (IsHeap ? 8 : 256)) {
      Where = IsHeap ? "in the heap" : "in free memory";
      IsNamed = false;
    }
  }
  if (!Variable.empty())
    return Variable + " (" + Where + ")";
  if (IsNamed)
    return Where;
  return Where.empty() ? Number : Number + " (" + Where + ")";
}

std::vector<CheckReport::Note> NoteReader::read(unsigned Tile,
                                                const CheckFinding &F) {
  std::vector<CheckReport::Note> Notes;
  for (const CheckNote &Raw : F.Notes) {
    std::string &Text = Notes.emplace_back(findPlaces(Tile, Raw)).Text;
    constexpr StringLiteral Blank = "{0}";
    if (size_t At = Text.find(Blank); At != Text.npos)
      Text.replace(At, Blank.size(), name(Raw.Tile.value_or(Tile), Raw.About));
    if (Raw.Tile)
      Text = formatv("on tile {0}, {1}", *Raw.Tile, Text);
  }
  return Notes;
}

/// Findings are equal if they have one problem at the same source lines.
static std::string getKey(NoteReader &Reader, unsigned Tile,
                          const CheckFinding &F) {
  // Either access of a race can come first.
  SmallVector<std::string, 2> Places;
  for (const CheckNote &Raw :
       ArrayRef(F.Notes).take_front(F.Kind == CheckKind::Race ? 2 : 1))
    for (const SourceLocation &L :
         ArrayRef(Reader.findPlaces(Tile, Raw).Frames).take_front().vec())
      Places.push_back(L.File + "\n" + describe(L));
  sort(Places);
  return F.Problem + "\n" + join(Places, "\n");
}

Expected<CheckReport> CheckReport::gather(Device &Dev, UnwinderCache &Unwinders,
                                          const TileSet &Tiles,
                                          unsigned Kinds) {
  if (Error E = checkHasCheckers(Dev))
    return E;
  Expected<std::vector<TileChecks>> All = Dev.simulation()->checks(Tiles);
  if (!All)
    return All.takeError();

  CheckReport Report;
  Report.Kinds = Kinds;
  NoteReader Reader(Dev, Unwinders);
  StringMap<size_t> Indices;
  for (auto [Tile, Checks] : zip(Tiles, *All)) {
    for (CheckKind Kind : CheckKinds) {
      if (!(Checks.Enabled & Kinds & getMask(Kind)))
        continue;
      Report.Enabled[unsigned(Kind)].insert(Tile);
      std::string Text = printable(Checks.Limits[unsigned(Kind)]);
      if (Text.empty())
        continue;
      auto [Index, IsNew] = Indices.try_emplace(Text, Report.Limits.size());
      if (IsNew)
        Report.Limits.push_back({{}, Kind, Text});
      Report.Limits[Index->second].Tiles.insert(Tile);
    }
    for (const CheckFinding &F : Checks.Findings) {
      if (!(Kinds & getMask(F.Kind)))
        continue;
      auto [Index, IsNew] =
          Indices.try_emplace(getKey(Reader, Tile, F), Report.Entries.size());
      if (IsNew)
        Report.Entries.push_back(
            {{}, F.Kind, printable(F.Problem), Reader.read(Tile, F)});
      Report.Entries[Index->second].Tiles.insert(Tile);
    }
  }
  return Report;
}

void CheckReport::printFindings(raw_ostream &OS, size_t Most) const {
  constexpr size_t MostCallers = 4;
  for (const Entry &E : ArrayRef(Entries).take_front(Most)) {
    OS << getName(E.Kind) << ": " << E.Tiles.describe();
    if (!E.Notes[0].Frames.empty())
      OS << ", in " << describe(E.Notes[0].Frames[0]);
    OS << ": " << E.Problem << "\n";
    if (E.Tiles.size() > 1)
      OS << "  on tile " << E.Tiles.front() << ":\n";
    for (const Note &N : E.Notes) {
      OS << "  " << describe(N) << "\n";
      for (size_t I = 1; I < std::min(N.Frames.size(), 1 + MostCallers); ++I)
        OS << "    called from " << describe(N.Frames[I]) << "\n";
    }
  }
  OS << formatv("{0} finding{1}", Entries.size(),
                Entries.size() == 1 ? "" : "s");
  if (Entries.size() > Most)
    OS << formatv(", of which {0} are shown", Most);
  OS << ".\n";
}

static json::Value findingToJSON(const CheckReport::Entry &E) {
  json::Array Notes;
  for (const CheckReport::Note &N : E.Notes) {
    json::Array Frames;
    for (const SourceLocation &L : N.Frames) {
      json::Object Place;
      addPlace(L, Place);
      Frames.push_back(std::move(Place));
    }
    Notes.push_back(
        json::Object{{"message", describe(N)}, {"frames", std::move(Frames)}});
  }
  json::Object Finding{{"kind", getName(E.Kind)},
                       {"tiles", E.Tiles.str()},
                       {"count", E.Tiles.size()},
                       {"message", E.Problem},
                       {"notes", std::move(Notes)}};
  if (!E.Notes[0].Frames.empty())
    addPlace(E.Notes[0].Frames[0], Finding);
  return Finding;
}

json::Object CheckReport::toJSON() const {
  json::Array Checkers;
  for (CheckKind Kind : CheckKinds) {
    if (!(Kinds & getMask(Kind)))
      continue;
    json::Array Own;
    for (const Limit &L : Limits)
      if (L.Kind == Kind)
        Own.push_back(
            json::Object{{"tiles", L.Tiles.str()}, {"message", L.Text}});
    Checkers.push_back(json::Object{{"kind", getName(Kind)},
                                    {"enabled", !getEnabled(Kind).empty()},
                                    {"tiles", getEnabled(Kind).str()},
                                    {"limits", std::move(Own)}});
  }
  return json::Object{
      {"checkers", std::move(Checkers)},
      {"findings", json::Array(map_range(Entries, findingToJSON))}};
}

std::string ipu::describeFinding(Device &Dev, UnwinderCache &Unwinders,
                                 unsigned Tile, const ContextStatus &Status) {
  Simulation *Sim = Dev.simulation();
  auto Checks = Sim ? expectedToStdOptional(Sim->checks(Tile)) : std::nullopt;
  // The checker may have been disabled since.
  if (!Checks || Status.WatchId >= Checks->front().Findings.size())
    return describeReason(Status);
  std::string Text = describeReason(Status);
  for (const CheckReport::Note &N :
       NoteReader(Dev, Unwinders)
           .read(Tile, Checks->front().Findings[Status.WatchId]))
    Text += "; " + describe(N);
  return Text;
}
