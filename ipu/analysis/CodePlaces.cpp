//===-- CodePlaces.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/CodePlaces.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

namespace {
/// An address, and the innermost function or block around it.
struct Place {
  DWARFDie Scope;
  uint64_t Address;
};
} // namespace

static DWARFDie findInnermostScope(DWARFDie Scope, uint64_t Address) {
  for (DWARFDie Child : Scope.children())
    if (Child.addressRangeContainsAddress(Address))
      return findInnermostScope(Child, Address);
  return Scope;
}

static void addFunctions(DWARFUnit &Unit, StringRef Name,
                         std::vector<Place> &Places) {
  for (DWARFDie Child : Unit.getUnitDIE(false).children())
    if (Child.isSubprogramDIE() && Name == StringRef(Child.getShortName()) &&
        !Child.find(DW_AT_declaration))
      Places.push_back({Child, toAddress(Child.find(DW_AT_low_pc), 0)});
}

static void addLines(DWARFUnit &Unit, const DWARFDebugLine::LineTable &Lines,
                     StringRef File, unsigned Line,
                     std::vector<Place> &Places) {
  for (const DWARFDebugLine::Row &Row : Lines.Rows) {
    std::string Path;
    if (Row.Line == Line && !Row.EndSequence &&
        Lines.getFileNameByIndex(
            Row.File, Unit.getCompilationDir(),
            DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, Path) &&
        (Path == File || sys::path::filename(Path) == File))
      Places.push_back(
          {findInnermostScope(Unit.getUnitDIE(false), Row.Address.Address),
           Row.Address.Address});
  }
}

std::optional<uint32_t> ipu::findOnlyPlace(DWARFContext &DWARF,
                                           StringRef Location) {
  auto [File, Digits] = Location.rsplit(':');
  std::vector<Place> Places;
  for (const std::unique_ptr<DWARFUnit> &Unit : DWARF.compile_units()) {
    const DWARFDebugLine::LineTable *Lines =
        DWARF.getLineTableForUnit(Unit.get());
    if (!Lines || !isC(SourceLanguage(
                      toUnsigned(Unit->getUnitDIE().find(DW_AT_language), 0))))
      return std::nullopt;
    if (unsigned Line; !Digits.getAsInteger(10, Line))
      addLines(*Unit, *Lines, File, Line, Places);
    else
      addFunctions(*Unit, Location, Places);
  }
  if (Places.empty() || !all_of(Places, [&](const Place &P) {
        return P.Scope == Places.front().Scope;
      }))
    return std::nullopt;

  auto [Function, Address] = Places.front();
  while (Function.getTag() == DW_TAG_lexical_block)
    Function = Function.getParent();
  uint64_t Begin, End, Section;
  if (!Function.isSubprogramDIE() ||
      !Function.getLowAndHighPC(Begin, End, Section) || !Begin)
    return std::nullopt;
  for (const DWARFDebugLine::Row &Row :
       DWARF.getLineTableForUnit(Function.getDwarfUnit())->Rows)
    if (Row.PrologueEnd && Row.Address.Address >= Begin &&
        Row.Address.Address < End)
      return std::max(Address, Row.Address.Address);
  return std::nullopt;
}
