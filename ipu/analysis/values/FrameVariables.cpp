//===-- FrameVariables.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/FrameVariables.h"
#include "ipu/arch/Registers.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFExpression.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

static constexpr unsigned AddressSize = 4;

/// Where in its frame \p Variable ever lies whole. $fp is $sp as the prologue
/// leaves it.
static std::optional<uint64_t> findSlot(DWARFDie Variable) {
  auto Locations = expectedToOptional(Variable.getLocations(DW_AT_location));
  if (!Locations)
    return std::nullopt;
  for (const DWARFLocationExpression &Location : *Locations) {
    DWARFExpression Expression(
        DataExtractor(Location.Expr, /*IsLittleEndian=*/true, AddressSize),
        AddressSize);
    if (std::distance(Expression.begin(), Expression.end()) != 1)
      continue;
    DWARFExpression::Operation Only = *Expression.begin();
    if (!Only.isError() &&
        is_contained<unsigned>(
            {DW_OP_fbreg, DW_OP_breg0 + mreg::SP, DW_OP_breg0 + mreg::FP},
            Only.getCode()))
      return Only.getRawOperand(0);
  }
  return std::nullopt;
}

/// Variables of different scopes may share a slot.
static void findNames(DWARFDie Scope, uint32_t Offset,
                      SmallVectorImpl<std::string> &Names) {
  for (DWARFDie Child : Scope.children()) {
    if (is_contained({DW_TAG_lexical_block, DW_TAG_inlined_subroutine},
                     Child.getTag()))
      findNames(Child, Offset, Names);
    if (!is_contained({DW_TAG_variable, DW_TAG_formal_parameter},
                      Child.getTag()))
      continue;
    std::optional<uint64_t> Slot = findSlot(Child);
    std::optional<DWARFFormValue> Reference = Child.findRecursively(DW_AT_type);
    DWARFDie Type = Reference
                        ? Child.getAttributeValueAsReferencedDie(*Reference)
                        : DWARFDie();
    if (!Slot || !Type || !Child.getShortName() ||
        Offset - *Slot >= Type.getTypeSize(AddressSize).value_or(0))
      continue;
    std::string Name = Child.getShortName();
    if (Offset != *Slot)
      Name += "+" + utostr(Offset - *Slot);
    if (!is_contained(Names, Name))
      Names.push_back(Name);
  }
}

std::string ipu::nameFrameSlot(DWARFContext &DWARF, uint32_t PC,
                               uint32_t Offset) {
  DWARFUnit *Unit = findEntryUnit(DWARF, PC);
  DWARFDie Function = Unit ? Unit->getSubroutineForAddress(PC) : DWARFDie();
  while (Function && !Function.isSubprogramDIE())
    Function = Function.getParent();
  SmallVector<std::string, 2> Names;
  if (Function)
    findNames(Function, Offset, Names);
  return join(Names, " or ");
}
