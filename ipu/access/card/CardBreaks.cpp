//===-- CardBreaks.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/CardBreaks.h"
#include "ipu/access/card/LoopAccesses.h"
#include "ipu/arch/Registers.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

static uint32_t trapWord() { return encode(Opcode::TRAP_z, {BreakpointTrap}); }

void CardBreaks::setPlanted(uint32_t Address, bool On) {
  if (On == isPlanted(Address))
    return;
  if (On) {
    Originals[Address] = Link.Debug.readWord(SupervisorContext, Address);
    Link.Debug.writeWord(SupervisorContext, Address, trapWord());
  } else {
    Link.Debug.writeWord(SupervisorContext, Address, Originals[Address]);
    Originals.erase(Address);
  }
}

void CardBreaks::replant() {
  for (auto &[Address, Original] : Originals) {
    uint32_t Word = Link.Debug.readWord(SupervisorContext, Address);
    if (Word == trapWord())
      continue;
    Original = Word;
    Link.Debug.writeWord(SupervisorContext, Address, trapWord());
  }
}

std::optional<uint32_t> CardBreaks::findGuard(uint32_t Address) const {
  if (std::optional<RepeatLoop> Loop = findLoopAround(*Link.Program, Address))
    return Loop->Head;
  return std::nullopt;
}

Error CardBreaks::checkAddWatch(const Watch &New) const {
  if (Error E = BreakTable::checkAddWatch(New))
    return E;
  if (New.OnLoads || dataBreak())
    return makeError("a tile has one watchpoint, and it sees only stores; more "
                     "need a simulated device");
  return Error::success();
}

void CardBreaks::didChangeWatches() {
  std::vector<uint32_t> Heads;
  if (dataBreak()) {
    setControl(scsr::DBG_DBRK0_CTL, scsr::DBG_DBRK0_CTL_MSTNI.mask() |
                                        scsr::DBG_DBRK0_CTL_CTXT.mask());
    for (const RepeatLoop &Loop : findLoops(*Link.Program))
      if (mayTrigger(*Link.Program, Loop, watches()))
        Heads.push_back(Loop.Head);
  }
  enableChannel(DataChannel, dataBreak());
  replaceHidden(WatchGuards, Heads);
}

/// Calls \p Visit with each byte of a trap within the range: its offset there,
/// the word that the trap has replaced, and its bit position in that word.
static void
forTrapBytes(std::map<uint32_t, uint32_t> &Originals, uint32_t Address,
             size_t Size,
             function_ref<void(size_t, uint32_t &, unsigned)> Visit) {
  for (auto At = Originals.lower_bound(Address & ~3u);
       At != Originals.end() && At->first < Address + Size; ++At)
    for (unsigned Byte = 0; Byte != 4; ++Byte)
      if (uint32_t Offset = At->first + Byte - Address; Offset < Size)
        Visit(Offset, At->second, 8 * Byte);
}

std::vector<uint8_t> CardBreaks::readMemory(uint32_t Address, uint32_t Size) {
  std::vector<uint8_t> Bytes = BreakTable::readMemory(Address, Size);
  forTrapBytes(Originals, Address, Size,
               [&](size_t Offset, uint32_t &Original, unsigned Bit) {
                 Bytes[Offset] = Original >> Bit;
               });
  return Bytes;
}

void CardBreaks::store(uint32_t Address, ArrayRef<uint8_t> Bytes) {
  std::vector<uint8_t> Patched = Bytes;
  forTrapBytes(Originals, Address, Bytes.size(),
               [&](size_t Offset, uint32_t &Original, unsigned Bit) {
                 Original &= ~(0xffu << Bit);
                 Original |= uint32_t(Bytes[Offset]) << Bit;
                 Patched[Offset] = trapWord() >> Bit;
               });
  Link.Debug.writeMemory(SupervisorContext, Address, Patched);
}
