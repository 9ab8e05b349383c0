//===-- CodePlaces.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/stepping/CodePlaces.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

namespace {

using Row = DWARFDebugLine::Row;

/// Each method returns false if it cannot be sure of what LLDB would do.
class PlaceFinder {
public:
  PlaceFinder(const Image &Program, DWARFContext &DWARF)
      : Program(Program), DWARF(DWARF) {}

  bool addLine(StringRef File, unsigned Line);
  bool addFunctions(StringRef Name);
  bool addSymbols(StringRef Name);

  std::set<uint32_t> Places;

private:
  bool addBody(DWARFDie Function);

  const Image &Program;
  DWARFContext &DWARF;
};

} // namespace

/// The rows of code that was linked in. The last at each address replaces the
/// others, and counts as the end of a prologue.
static std::vector<Row> getRows(DWARFUnit &Unit) {
  std::vector<Row> Rows;
  const DWARFDebugLine::LineTable *Table =
      Unit.getContext().getLineTableForUnit(&Unit);
  if (!Table)
    return Rows;
  for (const DWARFDebugLine::Sequence &Sequence : Table->Sequences) {
    for (unsigned I = Sequence.FirstRowIndex;
         Sequence.LowPC && I + 1 < Sequence.LastRowIndex; ++I) {
      Row Next = Table->Rows[I];
      if (Next.Address == Table->Rows[I + 1].Address)
        continue;
      if (I != Sequence.FirstRowIndex &&
          Next.Address == Table->Rows[I - 1].Address)
        Next.PrologueEnd = Next.File == Table->Rows[I - 1].File;
      Rows.push_back(Next);
    }
  }
  return Rows;
}

/// The numbers of a unit's files called \p Name. Their paths go into \p Paths.
static DenseSet<unsigned> findFiles(DWARFUnit &Unit, StringRef Name,
                                    StringSet<> &Paths) {
  DenseSet<unsigned> Files;
  const DWARFDebugLine::LineTable *Table =
      Unit.getContext().getLineTableForUnit(&Unit);
  for (unsigned I = 0; Table && I <= Table->Prologue.FileNames.size(); ++I) {
    std::string Path;
    if (Table->getFileNameByIndex(
            I, Unit.getCompilationDir(),
            DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, Path) &&
        sys::path::filename(Path) == Name) {
      Files.insert(I);
      Paths.insert(Path);
    }
  }
  return Files;
}

static DWARFDie findInnermostScope(DWARFDie Scope, uint64_t Address) {
  for (DWARFDie Child : Scope.children())
    if (Child.addressRangeContainsAddress(Address))
      return findInnermostScope(Child, Address);
  return Scope;
}

static DWARFDie getOutermost(DWARFDie Scope) {
  while (Scope && !Scope.isSubprogramDIE())
    Scope = Scope.getParent();
  return Scope;
}

static uint64_t getEntry(DWARFDie Function) {
  return toAddress(Function.find(DW_AT_low_pc), 0);
}

/// Adds the first instruction after the prologue that has a line.
bool PlaceFinder::addBody(DWARFDie Function) {
  constexpr size_t MostPrologueRows = 6;
  std::vector<Row> Rows = getRows(*Function.getDwarfUnit()->getLinkedUnit());
  uint64_t Entry = getEntry(Function);
  ArrayRef<Row> Rest = ArrayRef(Rows).drop_until(
      [&](const Row &R) { return R.Address.Address == Entry; });
  ArrayRef<Row> Body = Rest.drop_until([](auto &R) { return R.PrologueEnd; });
  if (Rest.size() - Body.size() >= MostPrologueRows)
    return false;
  Body = Body.drop_until([](const Row &R) { return R.Line; });
  if (Body.empty() ||
      !Function.addressRangeContainsAddress(Body.front().Address.Address))
    return false;
  Places.insert(Body.front().Address.Address);
  return true;
}

std::vector<uint32_t> ipu::findCopies(const Image &Program,
                                      const LineRows &Rows) {
  MapVector<unsigned, std::vector<uint32_t>> ByColumn;
  for (auto [Address, Column] : Rows)
    ByColumn[Column].push_back(Address);
  std::vector<uint32_t> Most;
  for (const std::vector<uint32_t> &Addresses : make_second_range(ByColumn))
    if (Addresses.size() > Most.size())
      Most = Addresses;
  for (uint32_t Address : make_first_range(Rows))
    if (std::optional<RepeatLoop> Loop = findLoopAround(Program, Address);
        Loop && none_of(Most, [&](uint32_t At) { return Loop->contains(At); }))
      Most.push_back(Address);
  return Most;
}

/// Adds the line's first instruction in each block, and its copies.
bool PlaceFinder::addLine(StringRef File, unsigned Line) {
  StringSet<> Paths;
  std::map<const DWARFDebugInfoEntry *, std::pair<DWARFDie, LineRows>> Scopes;
  for (const std::unique_ptr<DWARFUnit> &Unit : DWARF.compile_units()) {
    DenseSet<unsigned> Files =
        findFiles(*Unit, sys::path::filename(File), Paths);
    for (const Row &R : getRows(*Unit)) {
      if (R.Line != Line || !Files.contains(R.File))
        continue;
      uint64_t Address = R.Address.Address;
      DWARFDie Scope = getEntryUnit(*Unit).getSubroutineForAddress(Address);
      if (Scope && Scope.getDeclLine() > Line)
        return false;
      if (Scope)
        Scope = findInnermostScope(Scope, Address);
      auto &[Block, Rows] = Scopes[Scope.getDebugInfoEntry()];
      Block = Scope;
      Rows.try_emplace(Address, R.Column);
    }
  }
  // In another file of that name, LLDB might settle for a later line.
  if (Paths.size() != 1 ||
      (sys::path::has_parent_path(File) && !Paths.contains(File)))
    return false;
  for (const auto &[Scope, Rows] : make_second_range(Scopes)) {
    DWARFDie Function = getOutermost(Scope);
    std::vector<uint32_t> Addresses;
    if (Scope && Scope.getDwarfUnit()->getUnitDIE().find(DW_AT_APPLE_optimized))
      Addresses = findCopies(Program, Rows);
    Addresses.push_back(Rows.begin()->first);
    for (uint32_t Address : Addresses) {
      if (getEntry(Function) != Address)
        Places.insert(Address);
      else if (!addBody(Function))
        return false;
    }
  }
  return true;
}

bool PlaceFinder::addFunctions(StringRef Name) {
  for (DWARFUnit *Unit : getEntryUnits(DWARF)) {
    for (const DWARFDebugInfoEntry &Entry : Unit->dies()) {
      DWARFDie Function(Unit, &Entry);
      if (!Function.isSubroutineDIE())
        continue;
      if (StringRef(Function.getShortName()).split('<').first != Name)
        continue;
      auto Ranges = expectedToOptional(Function.getAddressRanges());
      if (!Ranges)
        return false;
      // The linker gives the functions that it drops the address 0.
      if (Ranges->empty() || !getEntry(getOutermost(Function)))
        continue;
      if (!Function.isSubprogramDIE())
        Places.insert(min_element(*Ranges)->LowPC);
      else if (!addBody(Function))
        return false;
    }
  }
  return true;
}

/// Adds code that has no entry in the debug information: assembly, and the
/// runtime.
bool PlaceFinder::addSymbols(StringRef Name) {
  const auto *File =
      cast_if_present<object::ELFObjectFileBase>(DWARF.getDWARFObj().getFile());
  if (!File)
    return false;
  std::string Mangled = utostr(Name.size()) + Name.str();
  for (object::ELFSymbolRef Symbol : File->symbols()) {
    StringRef Spelling = expectedToOptional(Symbol.getName()).value_or("");
    if (Spelling != Name &&
        !(Spelling.starts_with("_Z") && Spelling.contains(Mangled)))
      continue;
    uint64_t Address = expectedToOptional(Symbol.getAddress()).value_or(0);
    DWARFUnit *Unit = findEntryUnit(DWARF, Address);
    if (Unit && Unit->getSubroutineForAddress(Address)) {
      // An alias has no entry of its own.
      if (Spelling == Name && Places.empty())
        return false;
      continue;
    }
    if (Spelling != Name || Symbol.getELFType() != ELF::STT_FUNC)
      return false;
    Places.insert(Address);
  }
  return true;
}

std::set<uint32_t> ipu::findPlaces(const Image &Program, DWARFContext &DWARF,
                                   StringRef Location) {
  PlaceFinder Finder(Program, DWARF);
  auto [File, Digits] = Location.rsplit(':');
  bool IsSure;
  if (unsigned Line; !Digits.getAsInteger(10, Line))
    IsSure = Line && Finder.addLine(File, Line);
  else
    IsSure = !Location.empty() &&
             all_of(Location, [](char C) { return isAlnum(C) || C == '_'; }) &&
             Finder.addFunctions(Location) && Finder.addSymbols(Location);
  return IsSure ? Finder.Places : std::set<uint32_t>();
}
