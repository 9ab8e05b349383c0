//===-- BreakTable.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/BreakTable.h"
#include "ipu/access/control/LoopAccesses.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/Simulator.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace llvm;

/// The bits of DBG_CTL.
enum { InstructionChannel, DataChannel };

static uint32_t trapWord() { return encode(Opcode::TRAP_z, {BreakpointTrap}); }

void BreakTable::setControl(unsigned Index, uint32_t Value) {
  Link.Debug.writeRegister(SupervisorContext,
                           {RegisterId::Control, uint16_t(Index)}, Value);
}

void BreakTable::enableChannel(unsigned Channel, bool On) {
  uint32_t Channels = Link.Debug.readRegister(
      SupervisorContext, {RegisterId::Control, scsr::DBG_CTL});
  setControl(scsr::DBG_CTL, (Channels & ~(1u << Channel)) | On << Channel);
}

/// Puts \p Word in the code, in a way that a simulator's history leaves out.
void BreakTable::cover(uint32_t Address, uint32_t Original, uint32_t Word) {
  if (Link.Sim)
    Link.Sim->getHistory().borrow(Link.Number, Address, {Original, Word});
  Link.Debug.writeWord(SupervisorContext, Address, Word);
}

/// Makes a trap that is in the table take effect, or not.
void BreakTable::setPlanted(uint32_t Address, bool On) {
  if (Link.Sim)
    return sendSimulatedBreaks();
  Link.Debug.writeWord(SupervisorContext, Address,
                       On ? trapWord() : Traps[Address].Original);
}

BreakTable::Trap &BreakTable::plant(uint32_t Address) {
  auto [At, IsNew] = Traps.try_emplace(Address);
  if (IsNew && !Link.Sim)
    At->second.Original = Link.Debug.readWord(SupervisorContext, Address);
  if (IsNew)
    setPlanted(Address, true);
  return At->second;
}

void BreakTable::replant() {
  if (Link.Sim)
    return;
  for (auto &[Address, T] : Traps) {
    uint32_t Word = Link.Debug.readWord(SupervisorContext, Address);
    if (Word == trapWord())
      continue;
    T.Original = Word;
    setPlanted(Address, true);
  }
}

void BreakTable::dropIfUnused(uint32_t Address) {
  const Trap &T = Traps[Address];
  if (T.Breakpoints || T.Hidden)
    return;
  SaveAndRestore Scope(Lifted, std::optional(Address));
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

void BreakTable::guardBreakpoint(uint32_t Address, bool On) {
  // A simulator can stop in a loop, at a break of its own.
  if (Link.Sim)
    setHidden(Address, On);
  else if (auto Loop = findLoopAround(*Link.Program, Address))
    setHidden(Loop->Head, On);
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

void BreakTable::add(uint32_t Address, BreakKind Kind) {
  guardBreakpoint(Address, true);
  if (Kind == BreakKind::Trap) {
    ++plant(Address).Breakpoints;
    return;
  }
  InstructionBreak = Address;
  setControl(scsr::DBG_IBRK0_PC, Address);
  setControl(scsr::DBG_IBRK0_CTL,
             scsr::DBG_IBRK0_CTL_ENS.mask() | scsr::DBG_IBRK0_CTL_ENW.mask());
  enableChannel(InstructionChannel, true);
}

void BreakTable::remove(uint32_t Address, BreakKind Kind) {
  if (Kind == BreakKind::Hardware) {
    if (InstructionBreak == Address) {
      InstructionBreak.reset();
      enableChannel(InstructionChannel, false);
      guardBreakpoint(Address, false);
    }
  } else if (auto At = Traps.find(Address);
             At != Traps.end() && At->second.Breakpoints) {
    --At->second.Breakpoints;
    dropIfUnused(Address);
    guardBreakpoint(Address, false);
  }
}

bool BreakTable::hasBreakpoint(uint32_t Address) const {
  auto At = Traps.find(Address);
  return InstructionBreak == Address ||
         (At != Traps.end() && At->second.Breakpoints);
}

bool BreakTable::hasBreakpointIn(const RepeatLoop &Loop) const {
  return (InstructionBreak && Loop.contains(*InstructionBreak)) ||
         std::any_of(Traps.lower_bound(Loop.First), Traps.lower_bound(Loop.End),
                     [](const auto &At) { return At.second.Breakpoints; });
}

bool BreakTable::hasHiddenTrap(uint32_t Address) const {
  auto At = Traps.find(Address);
  return At != Traps.end() && At->second.Hidden;
}

Error BreakTable::checkAdd(const Watch &New) const {
  if (!New.Size || !Link.Arch.contains(New.Address, New.Size))
    return makeError("the {0} bytes at {1:x} are outside tile memory ({2})",
                     New.Size, New.Address, Link.Arch.describeMemory());
  if (!Link.Sim && (New.OnLoads || DataBreak))
    return makeError("a tile has one watchpoint, and it sees only stores; more "
                     "need a simulated device");
  return Error::success();
}

void BreakTable::add(const Watch &New) {
  Watched[New.Id] = readMemory(New.Address, New.Size);
  // A simulator shows these too, but its data break stays off.
  if (watches().empty()) {
    setControl(scsr::DBG_DBRK0_BASE, New.Address);
    setControl(scsr::DBG_DBRK0_SIDA, New.Size);
  }
  if (Link.Sim)
    SimulatedWatches.push_back(New);
  else
    armDataBreak(New);
  didChangeWatches();
}

void BreakTable::removeWatch(unsigned Id) {
  if (!Watched.erase(Id))
    return;
  if (DataBreak && DataBreak->Id == Id)
    disarmDataBreak();
  erase_if(SimulatedWatches, [&](const Watch &W) { return W.Id == Id; });
  didChangeWatches();
}

Probe BreakTable::getProbe() const {
  Probe Wanted;
  for (const auto &[Address, T] : Traps)
    if (T.Breakpoints)
      Wanted.Breaks.push_back(Address);
  if (InstructionBreak)
    Wanted.Breaks.push_back(*InstructionBreak);
  for (const Watch &W : watches())
    Wanted.Watches.push_back({W.Id, uint32_t(W.Address), uint32_t(W.Size),
                              W.OnLoads, W.OnStores != Watch::NoStores,
                              W.OnStores == Watch::ChangingStores});
  return Wanted;
}

void BreakTable::reread() {
  for (const Watch &W : watches())
    hasChanged(W);
}

std::vector<Watch> BreakTable::watches() const {
  return DataBreak ? std::vector{*DataBreak} : SimulatedWatches;
}

void BreakTable::didChangeWatches() {
  if (Link.Sim)
    return sendSimulatedWatches();
  std::vector<uint32_t> Heads;
  if (std::vector<Watch> All = watches(); !All.empty())
    for (const RepeatLoop &Loop : findLoops(*Link.Program))
      if (mayTrigger(*Link.Program, Loop, All))
        Heads.push_back(Loop.Head);
  replaceHidden(WatchGuards, Heads);
}

void BreakTable::clear() {
  while (!Watched.empty())
    removeWatch(Watched.begin()->first);
  if (InstructionBreak)
    remove(*InstructionBreak, BreakKind::Hardware);
  IterationTraps.clear();
  for (auto &[Address, T] : make_early_inc_range(Traps)) {
    T.Breakpoints = T.Hidden = 0;
    dropIfUnused(Address);
  }
}

void BreakTable::armDataBreak(const Watch &New) {
  DataBreak = New;
  setControl(scsr::DBG_DBRK0_CTL, scsr::DBG_DBRK0_CTL_MSTNI.mask() |
                                      scsr::DBG_DBRK0_CTL_CTXT.mask());
  enableChannel(DataChannel, true);
}

void BreakTable::disarmDataBreak() {
  DataBreak.reset();
  enableChannel(DataChannel, false);
}

void BreakTable::sendSimulatedBreaks() {
  SmallVector<uint32_t> Addresses;
  for (uint32_t Address : make_first_range(Traps))
    if (Address != Lifted)
      Addresses.push_back(Address);
  Link.Sim->setBreaks(Link.Number, Addresses);
}

void BreakTable::sendSimulatedWatches() {
  std::vector<Simulator::Watch> List;
  for (const Watch &W : SimulatedWatches)
    List.push_back({uint32_t(W.Address), uint32_t(W.Size), W.OnLoads,
                    W.OnStores != Watch::NoStores});
  Link.Sim->setWatches(Link.Number, std::move(List));
}

std::optional<Watch> BreakTable::takeSimulatedHit(unsigned Context) {
  if (!SimulatedWatches.empty())
    if (std::optional<unsigned> Index =
            Link.Sim->takeWatchHit(Link.Number, Context))
      return SimulatedWatches[*Index];
  return std::nullopt;
}

bool BreakTable::hasChanged(const Watch &W) {
  std::vector<uint8_t> Now = readMemory(W.Address, W.Size);
  std::swap(Now, Watched[W.Id]);
  return Now != Watched[W.Id];
}

void BreakTable::whileLifted(uint32_t Address, bool AllowStores,
                             function_ref<void()> Step) {
  // The channels are read, since the user may have set them up by hand.
  uint32_t Channels = Link.Debug.readRegister(
      SupervisorContext, {RegisterId::Control, scsr::DBG_CTL});
  uint32_t Kept = AllowStores ? 0 : Channels & 1u << DataChannel;
  uint32_t Control = Link.Debug.read(tdi::DBG_ECSR);
  bool BreaksOnSync = tdi::DBG_ECSR_BOS.get(Control);
  bool HasTrap = Traps.count(Address);

  if (Kept != Channels)
    setControl(scsr::DBG_CTL, Kept);
  if (BreaksOnSync)
    Link.Debug.write(tdi::DBG_ECSR, Control & ~tdi::DBG_ECSR_BOS.mask());
  Lifted = Address;
  if (HasTrap)
    setPlanted(Address, false);

  Step();

  Lifted.reset();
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
    cover(Address, Original, Word);
    Step();
    cover(Address, Original, Original);
  });
}

/// Calls \p Visit with each byte of a trap within the range: its offset there,
/// the trap, and its bit position in the trap's word.
template <typename Map, typename Visitor>
static void forTrapBytes(Map &Traps, uint32_t Address, size_t Size,
                         Visitor Visit) {
  for (auto At = Traps.lower_bound(Address & ~3u);
       At != Traps.end() && At->first < Address + Size; ++At)
    for (unsigned Byte = 0; Byte != 4; ++Byte)
      if (uint32_t Offset = At->first + Byte - Address; Offset < Size)
        Visit(Offset, At->second, 8 * Byte);
}

std::vector<uint8_t> BreakTable::readMemory(uint32_t Address, uint32_t Size) {
  std::vector<uint8_t> Bytes =
      Link.readMemory(SupervisorContext, Address, Size);
  if (Link.Sim)
    return Bytes;
  forTrapBytes(Traps, Address, Size, [&](size_t Offset, Trap &T, unsigned Bit) {
    Bytes[Offset] = T.Original >> Bit;
  });
  return Bytes;
}

void BreakTable::writeMemory(uint32_t Address, ArrayRef<uint8_t> Bytes) {
  std::vector<uint8_t> Patched = Bytes;
  if (!Link.Sim)
    forTrapBytes(Traps, Address, Bytes.size(),
                 [&](size_t Offset, Trap &T, unsigned Bit) {
                   T.Original &= ~(0xffu << Bit);
                   T.Original |= uint32_t(Bytes[Offset]) << Bit;
                   Patched[Offset] = trapWord() >> Bit;
                 });
  // A word takes three injections, so variables and code go that way and arrays
  // do not.
  constexpr size_t LargestInjectedWrite = 32;
  if (Link.Sim && Bytes.size() > LargestInjectedWrite &&
      none_of(Link.Program->getCodeRanges(), [&](Image::Range Code) {
        return Address < Code.End && Code.Begin < Address + Bytes.size();
      }))
    cantFail(Link.Sim->writeMemory(Link.Number, Address, Bytes));
  else
    Link.Debug.writeMemory(SupervisorContext, Address, Patched);
  // The debugger's own writes are no news to a watch.
  for (const Watch &W : watches())
    hasChanged(W);
}
