//===-- FrameState.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_FRAMESTATE_H
#define IPU_ANALYSIS_UNWIND_FRAMESTATE_H

#include "ipu/analysis/unwind/FrameRules.h"
#include "ipu/arch/Instructions.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu {

/// What the registers and the stack hold at one instruction, in terms of what
/// the registers held when its function was entered.
class FrameState {
public:
  /// A constant added to an origin: the value of a register on entry, or what
  /// one instruction left in one register.
  struct Value {
    static constexpr uint32_t NoOrigin = ~0u;

    uint32_t Origin = NoOrigin;
    uint32_t Offset = 0;

    static Value onEntry(unsigned Reg) { return {Reg, 0}; }
    static Value constant(uint32_t Number) { return {mreg::Zero, Number}; }

    bool isKnown() const { return Origin != NoOrigin; }
    bool isConstant() const { return Origin == mreg::Zero; }
    bool operator==(const Value &Other) const {
      return Origin == Other.Origin && Offset == Other.Offset;
    }
  };

  /// The state on entry to a function that was called through \p Link.
  explicit FrameState(unsigned Link);

  Value get(unsigned Reg) const { return Registers[Reg]; }
  bool holdsReturnAddress(unsigned Reg) const {
    return get(Reg) == Value::onEntry(Link);
  }

  /// Applies the instruction at \p Address, apart from any change of PC.
  void execute(const Instruction &I, uint32_t Address);
  /// Forgets the registers that \p I writes.
  void clobber(const Instruction &I, uint32_t Address);
  /// Applies a whole call, made at \p Address through the register \p Through.
  void call(unsigned Through, uint32_t Address);
  /// Keeps only what also holds in \p Other. Returns whether anything was lost.
  bool merge(const FrameState &Other);

  FrameRules getRules() const;
  /// Finds \p Wanted through the registers that a call leaves alone.
  FrameRule locateAfterCall(Value Wanted) const;

private:
  struct Slot {
    Value Address;
    Value Content;
    bool operator==(const Slot &Other) const {
      return Address == Other.Address && Content == Other.Content;
    }
  };

  void set(unsigned Reg, Value New);
  void redefine(unsigned Reg, uint32_t Address);
  Value evaluate(const Instruction &I) const;
  Value load(Value Address) const;
  void store(Value Address, Value Content);
  bool isInFrame(Value Address) const;
  FrameRule locate(Value Wanted) const;
  FrameRule locateSaved(unsigned Reg) const;

  unsigned Link;
  std::array<Value, NumFrameRegisters> Registers;
  llvm::SmallVector<Slot, 6> Slots;
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_FRAMESTATE_H
