//===-- CallFrameTable.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/CallFrameTable.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugFrame.h"

using namespace ipu;
using namespace llvm;
using dwarf::UnwindLocation;

static std::optional<FrameRule> convert(const UnwindLocation &Location,
                                        FrameRule Unchanged, FrameRule CFA) {
  // A location does not say whether it is dereferenced, but can be compared.
  int32_t Offset = Location.getOffset();
  bool InMemory = Location == UnwindLocation::createAtCFAPlusOffset(Offset) ||
                  Location == UnwindLocation::createAtRegisterPlusOffset(
                                  Location.getRegister(), Offset);
  auto Kind = InMemory ? FrameRule::Memory : FrameRule::Value;
  switch (Location.getLocation()) {
  case UnwindLocation::Unspecified:
  case UnwindLocation::Same:
    return Unchanged;
  case UnwindLocation::Undefined:
    return FrameRule();
  case UnwindLocation::CFAPlusOffset:
    return FrameRule{Kind, CFA.Base, int32_t(int64_t(CFA.Offset) + Offset)};
  case UnwindLocation::RegPlusOffset:
    if (std::optional<uint8_t> Base = findFrameRegister(Location.getRegister()))
      return FrameRule{Kind, *Base, Offset};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

static std::optional<FrameRules> convert(const dwarf::UnwindRow &Row,
                                         unsigned Link) {
  std::optional<FrameRule> CFA = convert(Row.getCFAValue(), {}, {});
  if (!CFA || CFA->Kind != FrameRule::Value)
    return std::nullopt;

  FrameRules Rules = FrameRules::atEntry(Link);
  Rules.Registers[mreg::SP] = *CFA;
  for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg) {
    std::optional<unsigned> Number = getFrameRegister(Reg).DWARFNumber;
    if (!Number)
      continue;
    FrameRule &Rule = Reg == Link ? Rules.ReturnAddress : Rules.Registers[Reg];
    if (auto Location =
            Row.getRegisterLocations().getRegisterLocation(*Number)) {
      std::optional<FrameRule> Converted = convert(*Location, Rule, *CFA);
      if (!Converted)
        return std::nullopt;
      Rule = *Converted;
    }
  }
  return Rules;
}

CallFrameTable::CallFrameTable(DWARFContext &DWARF) {
  // LLVM asks the file for its architecture.
  if (!DWARF.getDWARFObj().getFile())
    return;
  for (auto Get : {&DWARFContext::getDebugFrame, &DWARFContext::getEHFrame})
    if (auto Section = expectedToOptional((DWARF.*Get)()))
      for (const dwarf::FrameEntry &Entry : **Section)
        if (const auto *FDE = dyn_cast<dwarf::FDE>(&Entry);
            FDE && FDE->getLinkedCIE() && FDE->getAddressRange())
          Entries.try_emplace(FDE->getInitialLocation(), FDE);
}

const dwarf::FDE *CallFrameTable::findEntry(uint32_t Address) const {
  auto After = Entries.upper_bound(Address);
  if (After == Entries.begin())
    return nullptr;
  auto [Begin, Entry] = *std::prev(After);
  return Address - Begin < Entry->getAddressRange() ? Entry : nullptr;
}

std::optional<Image::Range>
CallFrameTable::findFunction(uint32_t Address) const {
  const dwarf::FDE *Entry = findEntry(Address);
  if (!Entry)
    return std::nullopt;
  uint32_t Begin = Entry->getInitialLocation();
  return Image::Range{Begin, uint32_t(Begin + Entry->getAddressRange())};
}

std::optional<FrameRules> CallFrameTable::findRules(uint32_t Address) const {
  const dwarf::FDE *Entry = findEntry(Address);
  if (!Entry)
    return std::nullopt;
  auto Table = expectedToOptional(dwarf::UnwindTable::create(Entry));
  std::optional<uint8_t> Link =
      findFrameRegister(Entry->getLinkedCIE()->getReturnAddressRegister());
  if (Table && Link)
    for (const dwarf::UnwindRow &Row : reverse(*Table))
      if (Row.getAddress() <= Address)
        return convert(Row, *Link);
  return std::nullopt;
}
