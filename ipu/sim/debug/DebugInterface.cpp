//===-- DebugInterface.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/debug/DebugInterface.h"
#include "ipu/sim/core/Tile.h"

using namespace ipu;
using namespace ipu::sim;

/// The supervisor's register that a TDI register is another name for.
static std::optional<unsigned> getAlias(unsigned Index) {
  switch (Index) {
  case tdi::CTXT_STS:
    return scsr::CTXT_STS;
  case tdi::DBG_ECSR:
    return scsr::DBG_ECSR;
  case tdi::DBG_ECLR:
    return scsr::DBG_ECLR;
  case tdi::DBG_DATA:
    return scsr::DBG_DATA;
  case tdi::INCOMING_DCOUNT:
    return scsr::INCOMING_DCOUNT;
  case tdi::EXCHANGE_CTL:
    return scsr::EXCHANGE_CTL;
  default:
    return std::nullopt;
  }
}

uint32_t sim::readTDI(const Tile &T, unsigned Index) {
  uint32_t Mirror = T.Csr[scsr::DBG_ECSR];
  if (Index == tdi::DBG_DATA && tdi::DBG_ECSR_EPCM.get(Mirror)) {
    unsigned Mirrored = tdi::DBG_ECSR_CTXT.get(Mirror);
    return Mirrored < NumContexts ? T.Contexts[Mirrored].PC : 0;
  }
  if (std::optional<unsigned> Alias = getAlias(Index))
    return T.readRegister(T.Contexts[SupervisorContext], *Alias);
  return Index < T.Debug.Registers.size() ? T.Debug.Registers[Index] : 0;
}

static bool isQuiescent(const Tile &T, const Context &C) {
  ContextState State = T.getState(C);
  if (State != ContextState::Inactive)
    return isExcepted(State);
  return C.isWorker() || (T.Debug.Registers[tdi::DBG_RBRK] & C.mask());
}

static bool isInjectable(uint32_t Word) {
  if (Word & BundleBit)
    return false;
  // An undefined word is accepted, and then faults.
  std::optional<Instruction> I = decode(Word);
  if (!I)
    return true;
  switch (I->opcode()) {
  case Opcode::TRAP_z:
  case Opcode::RPT_mz:
  case Opcode::RPT_zz:
    return false;
  default:
    // Those that start, end or wait are the ones that no bundle can hold.
    return I->Form->is(InstructionForm::Coissue);
  }
}

static void inject(Tile &T, uint32_t Word) {
  uint32_t &Status = T.Debug.Registers[tdi::TDI_STS];
  if (Status)
    return;
  unsigned Owner = T.Debug.Registers[tdi::DBG_IOWNER];
  if (Owner < NumContexts && !isQuiescent(T, T.Contexts[Owner])) {
    Status = tdi::TDI_STS_CNQ.mask();
    return;
  }
  if (Owner >= NumContexts || !isInjectable(Word)) {
    Status = tdi::TDI_STS_INV.mask();
    return;
  }

  // It retires at once, so BUSY is never seen.
  T.Debug.Registers[tdi::DBG_IEXEC] = Word;
  Context &C = T.Contexts[Owner];
  Fault F = T.inject(C, Word);
  if (F && C.Stop)
    Status = tdi::TDI_STS_DBLE.mask();
  else if (F)
    T.takeException(C, std::move(F));
}

void sim::writeTDI(Tile &T, unsigned Index, uint32_t Value) {
  const ControlRegister *Register =
      findControlRegister(T.Arch, RegisterSpace::TDI, Index);
  if (!Register || Register->Access == RegisterAccess::ReadOnly)
    return;
  Value &= Register->Mask;
  if (std::optional<unsigned> Alias = getAlias(Index))
    T.put(T.getSupervisor(), *Alias, Value);
  else if (Index == tdi::DBG_IEXEC)
    inject(T, Value);
  else if (Index == tdi::TDI_CLR)
    T.Debug.Registers[tdi::TDI_STS] &= ~Value;
  else
    T.Debug.Registers[Index] = Value;
}
