//===-- Code.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_CODE_H
#define IPU_SIM_CORE_CODE_H

// Decoded instructions. Each word of code has an Op, whose handler executes it
// and then tail-calls the next one's until its fuel runs out.
//
// An instruction that cannot simply retire changes nothing and returns. That
// keeps faults, breaks and time out of the handlers: Tile runs them in bursts,
// and takes whatever ends a burst through its careful path, one slot at a time.

#include "ipu/arch/Instructions.h"
#include "ipu/sim/core/Context.h"
#include <cstring>

namespace ipu::sim {

class Tile;
struct Op;

/// Marks what a handler seldom calls. Since the callee saves the registers, the
/// handler's usual path has none to save. The translator knows such a call by
/// its convention, and leaves the instruction to the interpreter instead.
#define IPU_SLOW_PATH __attribute__((noinline, preserve_most))

/// Retires at most \p Fuel instructions or bundles, which is at least 1.
/// Returns the fuel that is left, with the context's PC at what comes next.
using Handler = uint64_t (*)(Tile &, Context &, const Op *, uint64_t Fuel);

struct Op {
  enum OpKind : uint32_t {
    Undecoded,
    Invalid,
    Single,
    Bundle,
    /// A bundle that may be in a `rpt` body.
    RepeatableBundle,
  };

  Handler Run;
  uint32_t Word;
  uint32_t PC : 20;
  OpKind Kind : 3;
  /// An Opcode.
  uint32_t Form : 9;
  /// For each register operand, where in Context::Regs to read and write it.
  uint8_t Source[4], Destination[4];

  /// An Op for \p PC that ends any run that reaches it.
  static Op undecoded(uint32_t PC);
  /// An Op past the end of a page, that goes on at \p PC in the next.
  static Op continuation(uint32_t PC);
};

/// Moves the result of a bundle's half \p Aux from staging to its registers.
template <unsigned Words> void commitResult(Context &C, const Op &Aux) {
  std::memcpy(&C.Regs[Aux.Source[0]], &C.Regs[Context::Staging], 4 * Words);
}

using GuardCheck = bool (*)(Tile &, Context &, const Op &);
/// The guard that is before a handler.
struct Guarding {
  /// In guard::All.
  unsigned Index;
  GuardCheck Check;
};
std::optional<Guarding> findGuard(const Op &I);

/// Fills \p Ops[0] from the word at its PC and the word after. The operands of
/// a bundle's auxiliary instruction go to \p Ops[1].
void decodeIssue(const Architecture &Arch, uint32_t Word, uint32_t NextWord,
                 Op *Ops);

/// Why these words cannot be issued: by \p C, or if it is null by anyone.
Fault findProblem(const Architecture &Arch, uint32_t Word, uint32_t NextWord,
                  const Context *C);

constexpr unsigned NumOpcodes = 0
#define IPU_OPCODE(Name, Mnemonic) +1
#include "ipu/arch/Instructions.inc"
    ;
/// By opcode; null where the behaviour is unknown.
using Definitions = std::array<Handler, NumOpcodes>;

Handler getDefinition(Opcode Code);

// Each file of isa/ adds its instructions.
void defineInteger(Definitions &);
void defineControl(Definitions &);
void defineLoadStore(Definitions &);
void defineSingle(Definitions &);
void defineHalf(Definitions &);
void defineAccumulate(Definitions &);
void defineMatrix(Definitions &);
void defineRandom(Definitions &);
void defineSend(Definitions &);
uint64_t runSendPicP(Tile &, Context &, const Op *, uint64_t Fuel);

} // namespace ipu::sim

#endif // IPU_SIM_CORE_CODE_H
