//===-- TileDebugInterface.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILEDEBUGINTERFACE_H
#define IPU_ACCESS_CONTROL_TILEDEBUGINTERFACE_H

#include "ipu/access/RegisterId.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Port.h"
#include "ipu/support/Log.h"
#include "llvm/Support/Error.h"

namespace ipu {

/// The sequences that debug one tile through its debug interface, the TDI. No
/// register of that interface reaches memory or a register file, so a quiescent
/// context is made to execute instructions, and what they borrow is put back.
///
/// The first failure is kept for takeError(), and until then injections do
/// nothing. Callers check addresses and indices beforehand: an injected
/// instruction that faults can be fatal to its context.
class TileDebugInterface {
public:
  /// \p Tile counts across IPUs, and \p TileInIPU within that of \p Bar.
  TileDebugInterface(Port &Bar, unsigned Tile, unsigned TileInIPU,
                     const Log &Logger)
      : Bar(Bar), Tile(Tile), TileInIPU(TileInIPU), Logger(Logger) {}

  llvm::Error takeError();
  bool hasFailed() const { return !Failure.empty(); }

  uint32_t read(unsigned Index);
  void write(unsigned Index, uint32_t Value);

  ContextState state(unsigned Context);

  /// Asks every context to stop, and waits until none is active. The request
  /// lets an atomic sequence of the exchange finish.
  void stopAll();

  /// Lets the contexts in \p Mask run.
  void release(unsigned Mask);
  /// Puts back the DBG_RBRK.ATOV that stopAll has found. Releasing the
  /// supervisor does so, since until then it may have a break to take.
  void restoreAtomicOverride();

  /// Has an excepted context retire one instruction, unless that blocks.
  void step(unsigned Context) { stepTogether(1u << Context); }
  void stepTogether(unsigned Mask);

  void inject(unsigned Context, uint32_t Word);

  uint32_t readRegister(unsigned Context, RegisterId Reg);
  /// All the \p Count main, auxiliary or accumulator registers, in far fewer
  /// steps than one by one.
  std::vector<uint32_t> readFile(unsigned Context, RegisterId::File File,
                                 unsigned Count);
  void writeRegister(unsigned Context, RegisterId Reg, uint32_t Value);
  uint32_t readMain(unsigned Context, unsigned M) {
    return readRegister(Context, {RegisterId::Main, uint16_t(M)});
  }
  uint32_t readControl(unsigned Context, unsigned Index) {
    return readRegister(Context, {RegisterId::Control, uint16_t(Index)});
  }
  void writeControl(unsigned Context, unsigned Index, uint32_t Value) {
    writeRegister(Context, {RegisterId::Control, uint16_t(Index)}, Value);
  }
  Exception readExceptionType(unsigned Context);

  void readMemory(unsigned Context, uint32_t Address,
                  llvm::MutableArrayRef<uint8_t> Bytes);
  void writeMemory(unsigned Context, uint32_t Address,
                   llvm::ArrayRef<uint8_t> Bytes);
  uint32_t readWord(unsigned Context, uint32_t Address);
  void writeWord(unsigned Context, uint32_t Address, uint32_t Word);

private:
  class InjectionScope;

  /// Polls until \p Done accepts the register's value, and returns that.
  uint32_t poll(unsigned Index, llvm::function_ref<bool(uint32_t)> Done,
                llvm::StringRef What);
  void fail(const llvm::Twine &Message);

  Port &Bar;
  const unsigned Tile;
  const unsigned TileInIPU;
  const Log &Logger;
  std::string Failure;
  bool HadAtomicOverride = false;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILEDEBUGINTERFACE_H
