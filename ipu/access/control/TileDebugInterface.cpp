//===-- TileDebugInterface.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/TileDebugInterface.h"
#include "ipu/arch/Instructions.h"
#include "ipu/arch/Registers.h"
#include "llvm/Support/Endian.h"
#include <chrono>

using namespace ipu;
using namespace llvm;

/// How many accumulators shift together.
static constexpr unsigned ChainLength = 8;

/// A series of injected instructions, for which it borrows a context's $m0, $m1
/// and the mailbox. It restores them afterwards.
class TileDebugInterface::InjectionScope {
public:
  InjectionScope(TileDebugInterface &Debug, unsigned Context)
      : Debug(Debug), Context(Context) {
    // While the PC is mirrored, the host cannot read the mailbox.
    Control = Debug.read(tdi::DBG_ECSR);
    if (tdi::DBG_ECSR_EPCM.get(Control))
      Debug.write(tdi::DBG_ECSR, Control & ~tdi::DBG_ECSR_EPCM.mask());
    Mailbox = Debug.read(tdi::DBG_DATA);
    Owner = Debug.read(tdi::DBG_IOWNER);
  }

  ~InjectionScope() {
    for (unsigned M : {0, 1})
      if (Saved[M])
        setMain(M, *Saved[M]);
    Debug.write(tdi::DBG_DATA, Mailbox);
    if (Owner != Context)
      Debug.write(tdi::DBG_IOWNER, Owner);
    if (tdi::DBG_ECSR_EPCM.get(Control))
      Debug.write(tdi::DBG_ECSR, Control);
  }

  void run(Opcode Op, ArrayRef<uint32_t> Operands) {
    Debug.inject(Context, encode(Op, Operands));
  }

  uint32_t getMain(unsigned M) {
    run(Opcode::PUT_zm, {scsr::DBG_DATA, M});
    return Debug.read(tdi::DBG_DATA);
  }

  void setMain(unsigned M, uint32_t Value) {
    Debug.write(tdi::DBG_DATA, Value);
    run(Opcode::GET_mz, {M, scsr::DBG_DATA});
  }

  /// Returns \p M, which is now free to overwrite.
  unsigned borrow(unsigned M) {
    if (!Saved[M])
      Saved[M] = getMain(M);
    return M;
  }

  uint32_t getAux(unsigned A) {
    run(Opcode::ATOM_ma, {borrow(0), A});
    return getMain(0);
  }

  void setAux(unsigned A, uint32_t Value) {
    run(Opcode::SETZI_az, {A, Value & 0xfffff});
    run(Opcode::OR_aah, {A, A, Value & ~0xfffffu});
  }

  /// Calls \p Visit with each index of \p Chain, and which of $a0 and $a1
  /// holds that accumulator.
  /// `f32v2gina` shifts a chain of eight through a pair of registers, and
  /// raises nothing, so five of them put every bit back where it was.
  void visitChain(unsigned Chain,
                  function_ref<void(unsigned, unsigned)> Visit) {
    for (unsigned Unit = 0; Unit != ChainLength; ++Unit) {
      if (Unit % 2 == 0)
        run(Opcode::F32V2GINA_ppz, {0, 0, Chain});
      Visit((Chain / 2 * ChainLength + Unit) * 2 + Chain % 2, Unit % 2);
    }
    run(Opcode::F32V2GINA_ppz, {0, 0, Chain});
  }

  void visitAccumulator(unsigned Index, function_ref<void(unsigned)> Visit) {
    unsigned Chain = Index / 2 / ChainLength * 2 + Index % 2;
    visitChain(Chain, [&](unsigned Held, unsigned A) {
      if (Held == Index)
        Visit(A);
    });
  }

  uint32_t load(uint32_t Address) {
    setMain(borrow(1), Address);
    run(Opcode::LD32_mmmz, {borrow(0), mreg::Zero, 1, 0});
    return getMain(0);
  }

  void store(uint32_t Address, uint32_t Word) {
    setMain(borrow(1), Address);
    setMain(borrow(0), Word);
    run(Opcode::ST32_mmmz, {0, 1, mreg::Zero, 0});
  }

  /// What the mailbox holds for the program.
  uint32_t Mailbox;

private:
  TileDebugInterface &Debug;
  const unsigned Context;
  uint32_t Control, Owner;
  std::optional<uint32_t> Saved[2];
};

void TileDebugInterface::fail(const Twine &Message) {
  if (!Failure.empty())
    return;
  Failure = ("tile " + Twine(Tile) + ": " + Message).str();
  Logger(LogLevel::Error, "{0}", Failure);
}

Error TileDebugInterface::takeError() {
  if (Failure.empty())
    return Error::success();
  return createStringError(std::exchange(Failure, {}));
}

uint32_t TileDebugInterface::read(unsigned Index) {
  uint32_t Value = Bar.read(tdi::getOffset(TileInIPU, Index));
  Logger(LogLevel::Trace, "tile {0}: TDI {1} reads {2:x8}", Tile, Index, Value);
  return Value;
}

void TileDebugInterface::write(unsigned Index, uint32_t Value) {
  Logger(LogLevel::Trace, "tile {0}: TDI {1} gets {2:x8}", Tile, Index, Value);
  Bar.write(tdi::getOffset(TileInIPU, Index), Value);
}

uint32_t TileDebugInterface::poll(unsigned Index,
                                  function_ref<bool(uint32_t)> Done,
                                  StringRef What) {
  uint32_t Value = read(Index);
  if (Done(Value))
    return Value;
  // The longest rpt loop takes a card less than a tenth of this.
  auto Deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (!Done(Value = read(Index))) {
    if (std::chrono::steady_clock::now() > Deadline) {
      fail("timed out waiting for " + What);
      break;
    }
  }
  return Value;
}

ContextState TileDebugInterface::state(unsigned Context) {
  return getContextState(read(tdi::CTXT_STS), Context);
}

static bool isQuiescent(uint32_t Status) {
  for (unsigned Context = 0; Context != NumContexts; ++Context)
    if (getContextState(Status, Context) == ContextState::Active)
      return false;
  return true;
}

void TileDebugInterface::stopAll() {
  uint32_t Request = read(tdi::DBG_RBRK);
  if (tdi::DBG_RBRK_ATOV.get(Request)) {
    HadAtomicOverride = true;
    Request &= ~tdi::DBG_RBRK_ATOV.mask();
    write(tdi::DBG_RBRK, Request);
  }
  // A vertex match would let the other workers run on.
  write(tdi::DBG_RBRK, (Request | AllContexts) & ~tdi::DBG_RBRK_VM_EN.mask());
  poll(tdi::CTXT_STS, isQuiescent, "its contexts to stop");
}

void TileDebugInterface::restoreAtomicOverride() {
  if (std::exchange(HadAtomicOverride, false))
    write(tdi::DBG_RBRK, read(tdi::DBG_RBRK) | tdi::DBG_RBRK_ATOV.mask());
}

void TileDebugInterface::release(unsigned Mask) {
  write(tdi::DBG_RBRK, read(tdi::DBG_RBRK) & ~Mask);
  if (Mask >> SupervisorContext & 1)
    restoreAtomicOverride();
  write(tdi::DBG_ECLR, Mask);
}

void TileDebugInterface::stepTogether(unsigned Mask) {
  write(tdi::DBG_ECLR, Mask);
  poll(tdi::CTXT_STS, isQuiescent, "a step");
}

void TileDebugInterface::inject(unsigned Context, uint32_t Word) {
  if (!Failure.empty())
    return;
  Logger(LogLevel::Debug, "tile {0}: {1} executes {2:x8}", Tile,
         getContextName(Context), Word);
  // A flag that is left set, CNQ included, blocks every later injection.
  write(tdi::TDI_CLR, tdi::TDI_CLR_CNQ.mask() | tdi::TDI_CLR_INV.mask() |
                          tdi::TDI_CLR_DBLE.mask());
  write(tdi::DBG_IOWNER, Context);
  write(tdi::DBG_IEXEC, Word);
  uint32_t Status = poll(
      tdi::TDI_STS, [](uint32_t S) { return !tdi::TDI_STS_BUSY.get(S); },
      "an injected instruction");
  const char *Why = tdi::TDI_STS_CNQ.get(Status)    ? "it is not stopped"
                    : tdi::TDI_STS_INV.get(Status)  ? "it cannot be injected"
                    : tdi::TDI_STS_DBLE.get(Status) ? "it faulted"
                                                    : nullptr;
  if (Why)
    fail(formatv("{0} did not execute {1:x8}: {2}", getContextName(Context),
                 Word, Why));
}

uint32_t TileDebugInterface::readRegister(unsigned Context, RegisterId Reg) {
  if (Reg.In == RegisterId::Debug)
    return read(Reg.Index);
  InjectionScope Scope(*this, Context);
  if (Reg.In == RegisterId::Main)
    return Scope.getMain(Reg.Index);
  if (Reg.In == RegisterId::Aux)
    return Scope.getAux(Reg.Index);
  if (Reg.In == RegisterId::Accumulator) {
    uint32_t Value = 0;
    Scope.visitAccumulator(Reg.Index,
                           [&](unsigned A) { Value = Scope.getAux(A); });
    return Value;
  }
  if (Reg.Index == scsr::DBG_DATA)
    return Scope.Mailbox;
  if (Reg.Index < UpperRegisterBase) {
    Scope.run(Opcode::GET_mz, {Scope.borrow(0), Reg.Index});
    return Scope.getMain(0);
  }
  uint32_t A0 = Scope.getAux(0);
  Scope.run(Opcode::UGET_az, {0, Reg.Index - UpperRegisterBase});
  uint32_t Value = Scope.getAux(0);
  Scope.setAux(0, A0);
  return Value;
}

Exception TileDebugInterface::readExceptionType(unsigned Context) {
  static_assert(scsr::SSR == unsigned(wcsr::WSR) &&
                scsr::SSR_ETYPE.mask() == wcsr::WSR_ETYPE.mask());
  return Exception(scsr::SSR_ETYPE.get(readControl(Context, scsr::SSR)));
}

std::vector<uint32_t> TileDebugInterface::readFile(unsigned Context,
                                                   RegisterId::File File,
                                                   unsigned Count) {
  std::vector<uint32_t> Values(Count);
  InjectionScope Scope(*this, Context);
  if (File != RegisterId::Accumulator) {
    for (auto [Index, Value] : enumerate(Values))
      Value =
          File == RegisterId::Main ? Scope.getMain(Index) : Scope.getAux(Index);
    return Values;
  }
  for (unsigned Chain = 0; Chain != Count / ChainLength; ++Chain)
    Scope.visitChain(Chain, [&](unsigned Index, unsigned A) {
      Values[Index] = Scope.getAux(A);
    });
  return Values;
}

void TileDebugInterface::writeRegister(unsigned Context, RegisterId Reg,
                                       uint32_t Value) {
  if (Reg.In == RegisterId::Debug)
    return write(Reg.Index, Value);
  if (Reg.In == RegisterId::Control) {
    // A `put` to $PC changes nothing.
    if (Reg.Index == scsr::PC)
      return inject(Context, encode(Opcode::BRI_t, {Value}));
    // These two would be undone with the borrowing, and have an alias.
    if (Reg.Index == scsr::DBG_DATA)
      return write(tdi::DBG_DATA, Value);
    if (Reg.Index == scsr::DBG_ECSR)
      return write(tdi::DBG_ECSR, Value);
  }
  InjectionScope Scope(*this, Context);
  if (Reg.In == RegisterId::Main)
    return Scope.setMain(Reg.Index, Value);
  if (Reg.In == RegisterId::Aux)
    return Scope.setAux(Reg.Index, Value);
  if (Reg.In == RegisterId::Accumulator)
    return Scope.visitAccumulator(Reg.Index,
                                  [&](unsigned A) { Scope.setAux(A, Value); });
  if (Reg.Index < UpperRegisterBase) {
    Scope.setMain(Scope.borrow(0), Value);
    return Scope.run(Opcode::PUT_zm, {Reg.Index, 0});
  }
  uint32_t A0 = Scope.getAux(0);
  Scope.setAux(0, Value);
  Scope.run(Opcode::UPUT_za, {Reg.Index - UpperRegisterBase, 0});
  Scope.setAux(0, A0);
}

void TileDebugInterface::readMemory(unsigned Context, uint32_t Address,
                                    MutableArrayRef<uint8_t> Bytes) {
  InjectionScope Scope(*this, Context);
  while (!Bytes.empty()) {
    uint8_t Word[4];
    support::endian::write32le(Word, Scope.load(Address & ~3u));
    size_t Size = std::min<size_t>(4 - Address % 4, Bytes.size());
    std::copy_n(Word + Address % 4, Size, Bytes.begin());
    Bytes = Bytes.drop_front(Size);
    Address += Size;
  }
}

void TileDebugInterface::writeMemory(unsigned Context, uint32_t Address,
                                     ArrayRef<uint8_t> Bytes) {
  InjectionScope Scope(*this, Context);
  while (!Bytes.empty()) {
    uint8_t Word[4];
    size_t Size = std::min<size_t>(4 - Address % 4, Bytes.size());
    if (Size < 4)
      support::endian::write32le(Word, Scope.load(Address & ~3u));
    std::copy_n(Bytes.begin(), Size, Word + Address % 4);
    Scope.store(Address & ~3u, support::endian::read32le(Word));
    Bytes = Bytes.drop_front(Size);
    Address += Size;
  }
}

uint32_t TileDebugInterface::readWord(unsigned Context, uint32_t Address) {
  return InjectionScope(*this, Context).load(Address);
}

void TileDebugInterface::writeWord(unsigned Context, uint32_t Address,
                                   uint32_t Word) {
  InjectionScope(*this, Context).store(Address, Word);
}
