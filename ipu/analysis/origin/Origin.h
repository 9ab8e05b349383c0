//===-- Origin.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where a value came from: the chain of copies that brought it, back to what
// made it. The chain is plain data, and OriginReport puts it into words.

#ifndef IPU_ANALYSIS_ORIGIN_ORIGIN_H
#define IPU_ANALYSIS_ORIGIN_ORIGIN_H

#include "ipu/analysis/stepping/HistoryReader.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/analysis/values/VariableIndex.h"
#include "ipu/arch/Instructions.h"

namespace ipu {

/// Some bits of a register, which is numbered as in FrameRules.h.
struct RegisterBits {
  unsigned Reg = 0;
  BitField Bits = {0, 32};
};

/// A number in a register. One of 8 bytes has its high word there, and its low
/// word in the register before.
struct RegisterNumber {
  RegisterBits Place;
  Number Value;

  bool isNaNOrInfinity() const;
};

/// One write of a value on its way.
struct Hop {
  enum HopKind {
    // These say where the chain goes on.
    Store,
    Exchange,
    /// It is listed only as the first hop.
    Load,
    /// By an instruction, or by a routine that stands in for one.
    Computed,
    /// The latest NaN or infinity to go into the accumulators.
    Accumulated,

    // These end it.
    Constant,
    /// A worker's launch has set the register.
    Launch,
    /// The bytes came from the host program.
    Stream,
    /// The debugger's write, or a system call's.
    Debugger,
    /// There has been none since the program was loaded.
    Never,
    /// History does not go back far enough.
    Forgotten,
  };

  /// Where bytes lie in the frame of a call.
  struct FrameSlot {
    /// An address in its function, and the distance above its $sp.
    uint32_t PC, Offset;
    bool IsUsers;
  };

  HopKind Kind = Never;
  unsigned Tile = 0;
  /// When, and by which context. For the last two kinds, it only says where
  /// history starts.
  HistoryEvent Event = {};

  /// What was written: this if it is set, and otherwise the bytes.
  std::optional<RegisterBits> Register = {};
  VariablePlace Bytes = {};
  /// Set if the bytes are on the stack of the context that wrote them.
  std::optional<FrameSlot> Slot = {};
  /// Empty unless the program made the write. They belong to its unwinder.
  std::vector<SourceFrame> Frames = {};
  /// Where in a Poplar graph's program the tile was, or empty.
  std::string Position = {};

  /// \name Of a computation or a constant
  /// @{
  std::optional<Instruction> Operation = {};
  /// Set in its place, for a call.
  std::string Routine = {};
  std::optional<Number> Value = {};
  /// Of a vector instruction, only the lanes that went into the value.
  std::vector<RegisterNumber> Operands = {};
  /// The index of the operand by which the chain goes on.
  std::optional<unsigned> Followed = {};
  /// @}

  bool isInHistory() const { return Kind < Never; }
};

struct OriginQuestion {
  unsigned Tile = 0;
  VariablePlace Bytes = {};
  /// If set, it is about this register of Context, and not the bytes.
  std::optional<RegisterBits> Register = {};
  unsigned Context = SupervisorContext;
  /// If known, it lets a NaN be followed through a change of its sign.
  std::optional<NumberType> Type = {};
  /// For each computation at which the chain would end, the index of the
  /// operand to go on by.
  std::vector<unsigned> Operands = {};
};

/// A chain that has come this far is cut short.
constexpr size_t MostHops = 100000;

/// The latest hop comes first. Where the bytes were written in parts, it
/// follows the part that was written last. It moves nothing.
llvm::Expected<std::vector<Hop>> findOrigin(Device &Dev,
                                            UnwinderCache &Unwinders,
                                            const OriginQuestion &Question,
                                            HistoryEvents::Check CanGoOn);

} // namespace ipu

#endif // IPU_ANALYSIS_ORIGIN_ORIGIN_H
