//===-- Tdi.cpp -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/Tdi.h"
#include "ipu/arch/Instructions.h"
#include "ipu/arch/Registers.h"
#include "llvm/Support/Endian.h"
#include <chrono>

using namespace ipu;
using namespace llvm;

/// How many accumulators shift together.
static constexpr unsigned ChainLength = 8;

/// Uses a context's $m0, $m1 and the mailbox, and restores them afterwards.
class Tdi::Borrower {
public:
  Borrower(Tdi &T, unsigned Context) : T(T), Context(Context) {
    // While the PC is mirrored, the host cannot read the mailbox.
    Control = T.read(tdi::DBG_ECSR);
    if (tdi::DBG_ECSR_EPCM.get(Control))
      T.write(tdi::DBG_ECSR, Control & ~tdi::DBG_ECSR_EPCM.mask());
    Mailbox = T.read(tdi::DBG_DATA);
    Owner = T.read(tdi::DBG_IOWNER);
  }

  ~Borrower() {
    for (unsigned M : {0, 1})
      if (Saved[M])
        set(M, *Saved[M]);
    T.write(tdi::DBG_DATA, Mailbox);
    if (Owner != Context)
      T.write(tdi::DBG_IOWNER, Owner);
    if (tdi::DBG_ECSR_EPCM.get(Control))
      T.write(tdi::DBG_ECSR, Control);
  }

  void run(Opcode Op, ArrayRef<uint32_t> Operands) {
    T.inject(Context, encode(Op, Operands));
  }

  uint32_t get(unsigned M) {
    run(Opcode::PUT_zm, {scsr::DBG_DATA, M});
    return T.read(tdi::DBG_DATA);
  }

  void set(unsigned M, uint32_t Value) {
    T.write(tdi::DBG_DATA, Value);
    run(Opcode::GET_mz, {M, scsr::DBG_DATA});
  }

  /// Returns \p M, which is now free to overwrite.
  unsigned scratch(unsigned M) {
    if (!Saved[M])
      Saved[M] = get(M);
    return M;
  }

  uint32_t getAux(unsigned A) {
    run(Opcode::ATOM_ma, {scratch(0), A});
    return get(0);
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
    set(scratch(1), Address);
    run(Opcode::LD32_mmmz, {scratch(0), mreg::Zero, 1, 0});
    return get(0);
  }

  void store(uint32_t Address, uint32_t Word) {
    set(scratch(1), Address);
    set(scratch(0), Word);
    run(Opcode::ST32_mmmz, {0, 1, mreg::Zero, 0});
  }

  /// What the mailbox holds for the program.
  uint32_t Mailbox;

private:
  Tdi &T;
  const unsigned Context;
  uint32_t Control, Owner;
  std::optional<uint32_t> Saved[2];
};

void Tdi::fail(const Twine &Message) {
  if (!Failure.empty())
    return;
  Failure = ("tile " + Twine(Tile) + ": " + Message).str();
  Logger(LogLevel::Error, "{0}", Failure);
}

Error Tdi::takeError() {
  if (Failure.empty())
    return Error::success();
  return createStringError(std::exchange(Failure, {}));
}

uint32_t Tdi::read(unsigned Index) {
  uint32_t Value = Bar.read(tdi::getOffset(TileInIPU, Index));
  Logger(LogLevel::Trace, "tile {0}: TDI {1} reads {2:x8}", Tile, Index, Value);
  return Value;
}

void Tdi::write(unsigned Index, uint32_t Value) {
  Logger(LogLevel::Trace, "tile {0}: TDI {1} gets {2:x8}", Tile, Index, Value);
  Bar.write(tdi::getOffset(TileInIPU, Index), Value);
}

uint32_t Tdi::poll(unsigned Index, function_ref<bool(uint32_t)> Done,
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

ContextState Tdi::state(unsigned Context) {
  return getContextState(read(tdi::CTXT_STS), Context);
}

static bool isQuiescent(uint32_t Status) {
  for (unsigned Context = 0; Context != NumContexts; ++Context)
    if (getContextState(Status, Context) == ContextState::Active)
      return false;
  return true;
}

void Tdi::stopAll() {
  uint32_t Request = read(tdi::DBG_RBRK);
  if (tdi::DBG_RBRK_ATOV.get(Request)) {
    HadOverride = true;
    Request &= ~tdi::DBG_RBRK_ATOV.mask();
    write(tdi::DBG_RBRK, Request);
  }
  // A vertex match would let the other workers run on.
  write(tdi::DBG_RBRK, (Request | AllContexts) & ~tdi::DBG_RBRK_VM_EN.mask());
  poll(tdi::CTXT_STS, isQuiescent, "its contexts to stop");
}

void Tdi::restoreOverride() {
  if (std::exchange(HadOverride, false))
    write(tdi::DBG_RBRK, read(tdi::DBG_RBRK) | tdi::DBG_RBRK_ATOV.mask());
}

void Tdi::release(unsigned Mask) {
  write(tdi::DBG_RBRK, read(tdi::DBG_RBRK) & ~Mask);
  if (Mask >> SupervisorContext & 1)
    restoreOverride();
  write(tdi::DBG_ECLR, Mask);
}

void Tdi::stepTogether(unsigned Mask) {
  write(tdi::DBG_ECLR, Mask);
  poll(tdi::CTXT_STS, isQuiescent, "a step");
}

void Tdi::inject(unsigned Context, uint32_t Word) {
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

uint32_t Tdi::readRegister(unsigned Context, RegisterId Reg) {
  if (Reg.In == RegisterId::Debug)
    return read(Reg.Index);
  Borrower B(*this, Context);
  if (Reg.In == RegisterId::Main)
    return B.get(Reg.Index);
  if (Reg.In == RegisterId::Aux)
    return B.getAux(Reg.Index);
  if (Reg.In == RegisterId::Accumulator) {
    uint32_t Value = 0;
    B.visitAccumulator(Reg.Index, [&](unsigned A) { Value = B.getAux(A); });
    return Value;
  }
  if (Reg.Index == scsr::DBG_DATA)
    return B.Mailbox;
  if (Reg.Index < UpperRegisterBase) {
    B.run(Opcode::GET_mz, {B.scratch(0), Reg.Index});
    return B.get(0);
  }
  uint32_t A0 = B.getAux(0);
  B.run(Opcode::UGET_az, {0, Reg.Index - UpperRegisterBase});
  uint32_t Value = B.getAux(0);
  B.setAux(0, A0);
  return Value;
}

std::vector<uint32_t> Tdi::readFile(unsigned Context, RegisterId::File File,
                                    unsigned Count) {
  std::vector<uint32_t> Values(Count);
  Borrower B(*this, Context);
  if (File != RegisterId::Accumulator) {
    for (auto [Index, Value] : enumerate(Values))
      Value = File == RegisterId::Main ? B.get(Index) : B.getAux(Index);
    return Values;
  }
  for (unsigned Chain = 0; Chain != Count / ChainLength; ++Chain)
    B.visitChain(Chain, [&](unsigned Index, unsigned A) {
      Values[Index] = B.getAux(A);
    });
  return Values;
}

void Tdi::writeRegister(unsigned Context, RegisterId Reg, uint32_t Value) {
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
  Borrower B(*this, Context);
  if (Reg.In == RegisterId::Main)
    return B.set(Reg.Index, Value);
  if (Reg.In == RegisterId::Aux)
    return B.setAux(Reg.Index, Value);
  if (Reg.In == RegisterId::Accumulator)
    return B.visitAccumulator(Reg.Index,
                              [&](unsigned A) { B.setAux(A, Value); });
  if (Reg.Index < UpperRegisterBase) {
    B.set(B.scratch(0), Value);
    return B.run(Opcode::PUT_zm, {Reg.Index, 0});
  }
  uint32_t A0 = B.getAux(0);
  B.setAux(0, Value);
  B.run(Opcode::UPUT_za, {Reg.Index - UpperRegisterBase, 0});
  B.setAux(0, A0);
}

void Tdi::readMemory(unsigned Context, uint32_t Address,
                     MutableArrayRef<uint8_t> Bytes) {
  Borrower B(*this, Context);
  while (!Bytes.empty()) {
    uint8_t Word[4];
    support::endian::write32le(Word, B.load(Address & ~3u));
    size_t Size = std::min<size_t>(4 - Address % 4, Bytes.size());
    std::copy_n(Word + Address % 4, Size, Bytes.begin());
    Bytes = Bytes.drop_front(Size);
    Address += Size;
  }
}

void Tdi::writeMemory(unsigned Context, uint32_t Address,
                      ArrayRef<uint8_t> Bytes) {
  Borrower B(*this, Context);
  while (!Bytes.empty()) {
    uint8_t Word[4];
    size_t Size = std::min<size_t>(4 - Address % 4, Bytes.size());
    if (Size < 4)
      support::endian::write32le(Word, B.load(Address & ~3u));
    std::copy_n(Bytes.begin(), Size, Word + Address % 4);
    B.store(Address & ~3u, support::endian::read32le(Word));
    Bytes = Bytes.drop_front(Size);
    Address += Size;
  }
}

uint32_t Tdi::readWord(unsigned Context, uint32_t Address) {
  return Borrower(*this, Context).load(Address);
}

void Tdi::writeWord(unsigned Context, uint32_t Address, uint32_t Word) {
  Borrower(*this, Context).store(Address, Word);
}
