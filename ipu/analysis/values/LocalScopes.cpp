//===-- LocalScopes.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/LocalScopes.h"
#include "ipu/analysis/values/DebugTypes.h"
#include "ipu/arch/Annotations.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;
using annotation::ColumnsPerLine;

/// An automatic variable may have an address for its value. A static one that
/// has been shrunk is loaded from an address.
static bool looksStatic(DWARFDie Variable) {
  if (!hasFixedAddress(Variable))
    return false;
  ArrayRef<uint8_t> Location = *toBlock(Variable.find(DW_AT_location));
  return Location.back() != DW_OP_stack_value ||
         is_contained(Location, DW_OP_mul);
}

bool ipu::isHoisted(DWARFDie Entry) {
  Tag Kind = Entry.getTag();
  bool IsType = isType(Kind) || Kind == DW_TAG_typedef;
  return (IsType || Kind == DW_TAG_variable) &&
         Entry.getParent().isSubprogramDIE() &&
         (IsType || hasKnownScope(Entry) || looksStatic(Entry));
}

bool ipu::hasKnownScope(DWARFDie Entry) {
  return findAnnotation(Entry, annotation::ScopeBegin) &&
         findAnnotation(Entry, annotation::ScopeEnd);
}

bool ipu::isDeclaredAfter(DWARFDie Entry, DWARFDie Other) {
  if (Entry.getDeclLine() != Other.getDeclLine())
    return Entry.getDeclLine() > Other.getDeclLine();
  if (hasKnownScope(Entry) && hasKnownScope(Other))
    return findAnnotation(Entry, annotation::ScopeBegin) >
           findAnnotation(Other, annotation::ScopeBegin);
  // Only a variable has no column, and one of the outermost block hides none.
  return !isHoisted(Other) && Other.getParent().isSubroutineDIE();
}

SourcePoint SourcePoint::ofCode(DWARFContext &DWARF, uint32_t Address) {
  SourcePoint Point;
  DWARFUnit *Unit = DWARF.getCompileUnitForCodeAddress(Address);
  const DWARFDebugLine::LineTable *Table =
      Unit ? DWARF.getLineTableForUnit(Unit) : nullptr;
  if (!Table)
    return Point;
  uint32_t Index =
      Table->lookupAddress({Address, object::SectionedAddress::UndefSection});
  if (Index < Table->Rows.size()) {
    Point.File = Table->Rows[Index].File;
    Point.Line = Table->Rows[Index].Line;
    Point.Column = Table->Rows[Index].Column;
  }
  return Point;
}

SourcePoint SourcePoint::ofCall(DWARFDie Call) {
  SourcePoint Point;
  Point.File = toUnsigned(Call.find(DW_AT_call_file), 0);
  Point.Line = toUnsigned(Call.find(DW_AT_call_line), 0);
  Point.Column = toUnsigned(Call.find(DW_AT_call_column), 0);
  return Point;
}

bool SourcePoint::isInFileOf(DWARFDie Entry) const {
  return Line && toUnsigned(Entry.findRecursively(DW_AT_decl_file)) == File;
}

bool SourcePoint::isBefore(DWARFDie Entry) const {
  return Entry.getTag() != DW_TAG_formal_parameter && isInFileOf(Entry) &&
         Line < Entry.getDeclLine();
}

std::optional<bool> SourcePoint::sees(DWARFDie Entry) const {
  if (isBefore(Entry))
    return false;
  std::optional<uint64_t> Begin = findAnnotation(Entry, annotation::ScopeBegin);
  std::optional<uint64_t> End = findAnnotation(Entry, annotation::ScopeEnd);
  if (!Begin || !End || !isInFileOf(Entry))
    return std::nullopt;
  for (uint64_t Edge : {*Begin, *End})
    if (Edge / ColumnsPerLine == Line && (!Column || !(Edge % ColumnsPerLine)))
      return std::nullopt;
  // All that a macro expands to has one position.
  uint64_t Position = Line * ColumnsPerLine + Column;
  if (Position == *Begin && Position == *End)
    return std::nullopt;
  return *Begin <= Position && Position <= *End;
}
