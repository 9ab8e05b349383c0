//===-- Breaks.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/debug/Breaks.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

bool sim::matchesInstructionBreak(const Tile &T, const Context &C) {
  uint32_t Control = T.Csr[scsr::DBG_IBRK0_CTL];
  if (!isChannelOn(T, InstructionChannel) || C.PC != T.Csr[scsr::DBG_IBRK0_PC])
    return false;
  if (!C.isWorker())
    return scsr::DBG_IBRK0_CTL_ENS.get(Control);
  return scsr::DBG_IBRK0_CTL_ENW.get(Control) &&
         (!scsr::DBG_IBRK0_CTL_EVM.get(Control) ||
          C.Regs[mreg::VertexBase] == T.Csr[scsr::DBG_IBRK0_VERT]);
}

// A burst ends at an instruction that is not decoded, and only issue() decodes.
void sim::setBreaks(Tile &T, ArrayRef<uint32_t> Addresses) {
  T.Debug.StopsInLoops = true;
  T.Debug.Breaks = SmallVector<uint32_t, 0>(Addresses);
  sort(T.Debug.Breaks);
  for (uint32_t Address : T.Debug.Breaks)
    T.Mem.forgetCode(Address);
}

bool sim::isAtBreak(const Tile &T, const Context &C) {
  return !T.Debug.Breaks.empty() && !T.History.IsReplaying &&
         !isPassing(T, C) && binary_search(T.Debug.Breaks, C.PC);
}

void sim::endPass(Tile &T, const Context &C) {
  T.Mem.forgetCode(T.Debug.PassAt[C.Id]);
  // A checker stops a context before its instruction.
  if (T.getRaised() != Exception::RBRK)
    T.Debug.PassAt[C.Id] = 0;
}

void sim::hold(Tile &T, Context &C, Exception Type) {
  T.Debug.Held |= C.mask();
  T.takeException(C, {Type, {}});
}

// A watch that has been hit comes before a breakpoint that is about to be.
void sim::holdHere(Tile &T, Context &C) {
  hold(T, C,
       !isAtBreak(T, C) || C.WatchHit  ? Exception::RBRK
       : matchesInstructionBreak(T, C) ? Exception::IBRK
                                       : Exception::PBRK0);
}

void sim::holdReady(Tile &T, unsigned Mask) {
  Mask &= T.getReady();
  for (Context &C : T.Contexts)
    if (Mask & C.mask())
      hold(T, C, Exception::RBRK);
}

void sim::holdAll(Tile &T) {
  if (T.getActive() & Tile::SupervisorMask)
    T.Exchange.Stalled = !T.Exchange.Input.catchUp(T);
  unsigned Mask = T.getReady() & ~T.getBreaking() &
                  ~(T.Exchange.Stalled ? Tile::SupervisorMask : 0);
  for (Context &C : T.Contexts)
    if (Mask & C.mask())
      holdHere(T, C);
  if (T.History.Log)
    T.History.Log->sync(T);
}

void sim::endStall(Tile &T) {
  T.Exchange.Stalled = false;
  // On the way to its break, the supervisor would use up held workers' slots.
  if (!(T.Live & T.Excepted) ||
      !(T.getBreaking() & T.getReady() & Tile::SupervisorMask))
    return;
  holdHere(T, T.getSupervisor());
  if (T.History.Log)
    T.History.Log->sync(T);
}
