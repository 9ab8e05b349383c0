//===-- BreakTable.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/BreakTable.h"
#include "ipu/arch/Registers.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

void BreakTable::setControl(unsigned Index, uint32_t Value) {
  Link.Debug.writeControl(SupervisorContext, Index, Value);
}

void BreakTable::enableChannel(Channel Which, bool On) {
  uint32_t Channels = Link.Debug.readControl(SupervisorContext, scsr::DBG_CTL);
  setControl(scsr::DBG_CTL, (Channels & ~(1u << Which)) | On << Which);
}

BreakTable::Trap &BreakTable::plant(uint32_t Address) {
  auto [At, IsNew] = Traps.try_emplace(Address);
  if (IsNew)
    setPlanted(Address, true);
  return At->second;
}

void BreakTable::dropIfUnused(uint32_t Address) {
  const Trap &T = Traps[Address];
  if (!T.Breakpoints.empty() || T.Hidden)
    return;
  setPlanted(Address, false);
  Traps.erase(Address);
}

void BreakTable::setHidden(uint32_t Address, bool On) {
  plant(Address).Hidden += On ? 1 : -1;
  dropIfUnused(Address);
}

void BreakTable::replaceHidden(std::vector<uint32_t> &Old,
                               ArrayRef<uint32_t> New) {
  for (uint32_t Address : New)
    setHidden(Address, true);
  for (uint32_t Address : std::exchange(Old, New))
    setHidden(Address, false);
}

void BreakTable::setGuarded(uint32_t Address, bool On) {
  if (std::optional<uint32_t> Guard = findGuard(Address))
    setHidden(*Guard, On);
}

Error BreakTable::checkAdd(uint64_t Address, BreakKind Kind) const {
  const Architecture &Arch = Link.Arch;
  if (!Arch.contains(Address))
    return makeError("{0:x} is outside tile memory ({1})", Address,
                     Arch.describeMemory());
  if (!Arch.isExecutable(Address))
    return makeError("no instruction can start at {0:x}: it must be a multiple "
                     "of 4 below {1:x}",
                     Address, Arch.InterleavedBase);
  if (findBreakPlace(*Link.Program, Address) != Address)
    return makeError("{0:x} is inside a bundle", Address);
  if (Kind == BreakKind::Trap && !holdsCode(*Link.Program, Address))
    return makeError("{0:x} is not in the program's code, and a trap would "
                     "overwrite it: use a hardware breakpoint",
                     Address);
  if (Kind == BreakKind::Hardware && InstructionBreak)
    return makeError("a tile has one hardware breakpoint, and that of tile {0} "
                     "is at {1:x}",
                     Link.Number, *InstructionBreak);
  return Error::success();
}

void BreakTable::add(uint32_t Address, const Break &What) {
  setGuarded(Address, true);
  if (What.Kind == BreakKind::Trap) {
    plant(Address).Breakpoints.push_back(What.When);
    return;
  }
  InstructionBreak = Address;
  setControl(scsr::DBG_IBRK0_PC, Address);
  setControl(scsr::DBG_IBRK0_CTL,
             scsr::DBG_IBRK0_CTL_ENS.mask() | scsr::DBG_IBRK0_CTL_ENW.mask());
  enableChannel(InstructionChannel, true);
}

void BreakTable::remove(uint32_t Address, const Break &What) {
  if (What.Kind == BreakKind::Hardware) {
    if (InstructionBreak == Address) {
      InstructionBreak.reset();
      enableChannel(InstructionChannel, false);
      setGuarded(Address, false);
    }
    return;
  }
  auto At = Traps.find(Address);
  if (At == Traps.end())
    return;
  SmallVectorImpl<Condition> &Breakpoints = At->second.Breakpoints;
  if (auto *Found = find(Breakpoints, What.When); Found != Breakpoints.end()) {
    Breakpoints.erase(Found);
    dropIfUnused(Address);
    setGuarded(Address, false);
  }
}

bool BreakTable::wantsStop(uint32_t Address, unsigned Context,
                           Condition::Reader &State) const {
  auto At = Traps.find(Address);
  return InstructionBreak == Address || At == Traps.end() ||
         any_of(At->second.Breakpoints, [&](const Condition &When) {
           return When.mayHold(Link.Number, Context, State);
         });
}

bool BreakTable::hasBreakpoint(uint32_t Address) const {
  auto At = Traps.find(Address);
  return InstructionBreak == Address ||
         (At != Traps.end() && !At->second.Breakpoints.empty());
}

bool BreakTable::hasBreakpointIn(const RepeatLoop &Loop) const {
  return (InstructionBreak && Loop.contains(*InstructionBreak)) ||
         std::any_of(
             Traps.lower_bound(Loop.First), Traps.lower_bound(Loop.End),
             [](const auto &At) { return !At.second.Breakpoints.empty(); });
}

bool BreakTable::hasHiddenTrap(uint32_t Address) const {
  auto At = Traps.find(Address);
  return At != Traps.end() && At->second.Hidden;
}

Error BreakTable::checkAddWatch(const Watch &New) const {
  if (!New.Size || !Link.Arch.contains(New.Address, New.Size))
    return makeError("the {0} bytes at {1:x} are outside tile memory ({2})",
                     New.Size, New.Address, Link.Arch.describeMemory());
  return Error::success();
}

void BreakTable::addWatch(const Watch &New) {
  Watched[New.Id] = readMemory(New.Address, New.Size);
  // A simulator shows these too, but its data break stays off.
  if (Watches.empty()) {
    setControl(scsr::DBG_DBRK0_BASE, New.Address);
    setControl(scsr::DBG_DBRK0_SIDA, New.Size);
  }
  // Of several watches on the same bytes, the lowest id is the one reported.
  Watches.insert(
      partition_point(Watches, [&](const Watch &W) { return W.Id < New.Id; }),
      New);
  didChangeWatches();
}

void BreakTable::removeWatch(unsigned Id) {
  if (!Watched.erase(Id))
    return;
  erase_if(Watches, [&](const Watch &W) { return W.Id == Id; });
  didChangeWatches();
}

std::vector<uint32_t> BreakTable::breakpoints() const {
  std::vector<uint32_t> Addresses;
  for (const auto &[Address, T] : Traps)
    if (!T.Breakpoints.empty())
      Addresses.push_back(Address);
  if (InstructionBreak)
    Addresses.push_back(*InstructionBreak);
  return Addresses;
}

void BreakTable::rereadWatches() {
  for (const Watch &W : Watches)
    hasChanged(W);
}

void BreakTable::clear() {
  while (!Watched.empty())
    removeWatch(Watched.begin()->first);
  if (InstructionBreak)
    remove(*InstructionBreak, BreakKind::Hardware);
  IterationTraps.clear();
  for (auto &[Address, T] : make_early_inc_range(Traps)) {
    T = {};
    dropIfUnused(Address);
  }
}

bool BreakTable::hasChanged(const Watch &W) {
  std::vector<uint8_t> Now = readMemory(W.Address, W.Size);
  std::swap(Now, Watched[W.Id]);
  return Now != Watched[W.Id];
}

void BreakTable::whileLifted(uint32_t Address, bool AllowStores,
                             function_ref<void()> Step) {
  // The channels are read, since the user may have set them up by hand.
  uint32_t Channels = Link.Debug.readControl(SupervisorContext, scsr::DBG_CTL);
  uint32_t Kept = AllowStores ? 0 : Channels & 1u << DataChannel;
  uint32_t Control = Link.Debug.read(tdi::DBG_ECSR);
  bool BreaksOnSync = tdi::DBG_ECSR_BOS.get(Control);
  bool HasTrap = Traps.count(Address);

  if (Kept != Channels)
    setControl(scsr::DBG_CTL, Kept);
  if (BreaksOnSync)
    Link.Debug.write(tdi::DBG_ECSR, Control & ~tdi::DBG_ECSR_BOS.mask());
  if (HasTrap)
    setPlanted(Address, false);

  Step();

  if (HasTrap)
    setPlanted(Address, true);
  if (BreaksOnSync)
    Link.Debug.write(tdi::DBG_ECSR, Control);
  if (Kept != Channels)
    setControl(scsr::DBG_CTL, Channels);
}

void BreakTable::whileReplaced(uint32_t Address, uint32_t Word,
                               function_ref<void()> Step) {
  whileLifted(Address, /*AllowStores=*/true, [&] {
    uint32_t Original = Link.Debug.readWord(SupervisorContext, Address);
    auto Patch = [&](uint32_t New) {
      willPatch(Address, Original, New);
      Link.Debug.writeWord(SupervisorContext, Address, New);
    };
    Patch(Word);
    Step();
    Patch(Original);
  });
}

std::vector<uint8_t> BreakTable::readMemory(uint32_t Address, uint32_t Size) {
  return Link.readMemory(SupervisorContext, Address, Size);
}

uint32_t BreakTable::readWord(uint32_t Address) {
  return support::endian::read32le(readMemory(Address, 4).data());
}

void BreakTable::writeMemory(uint32_t Address, ArrayRef<uint8_t> Bytes) {
  store(Address, Bytes);
  rereadWatches();
}
