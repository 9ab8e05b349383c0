//===-- Issue.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_ISSUE_H
#define IPU_SIM_ISA_ISSUE_H

#include "ipu/sim/core/Tile.h"
#include "llvm/Support/SwapByteOrder.h"
#include <cstring>

namespace ipu::sim {

static_assert(llvm::sys::IsLittleEndianHost,
              "values are copied to and from tile memory as they are");

/// What a translation knows beforehand, and the interpreter looks up.
struct Circumstances {
  const Architecture &Arch;
  bool IsWorker;
  /// Whether its accesses go in the tile's AccessLog.
  bool RunsAhead;
  /// Translated code finds the target of a branch by itself.
  bool IsTranslated = false;
  /// Whether $FP_CTL is known to have neither ESR nor RND set.
  bool RoundsToEven = false;
  /// Whether its one access is known to be allowed, and to go to Frame.
  bool IsInFrame = false;
  uint8_t *Frame = nullptr;
};

/// An instruction in progress: its way to memory, to the PC and to faults. Once
/// it has failed, its results are dropped, so a definition need not check.
class Issue : public Circumstances {
public:
  Issue(Tile &T, Context &C, const Op &I, Circumstances Known)
      : Circumstances(Known), T(T), C(C), I(I) {}

  /// The address after this instruction or its bundle.
  uint32_t next() const { return I.PC + getIssueSize(I.Word); }

  void jump(uint32_t Address) {
    Jumps = true;
    Target = Address;
    TargetOp = IsTranslated ? nullptr : T.Mem.findCode(Address);
    if (LLVM_UNLIKELY(!TargetOp && !Arch.isExecutable(Address)))
      require(T.checkTarget("branch target", Address));
  }

  /// Goes on at the next instruction, but by way of the tile.
  void yield() {
    Jumps = true;
    Target = next();
  }

  template <typename Value> Value load(uint32_t Address) {
    constexpr unsigned Size = sizeof(Value);
    Value Result{};
    const uint8_t *Bytes = IsInFrame ? Frame : findReadable<Size>(Address);
    if (LLVM_UNLIKELY(!IsInFrame && !Bytes)) {
      Failed = true;
      return Result;
    }
    std::memcpy(&Result, Bytes, Size);
    if (RunsAhead)
      T.Accesses.noteLoad<Size>(Address);
    return Result;
  }

  /// Must come after everything else that can fail.
  template <typename Value> void store(uint32_t Address, Value V) {
    constexpr unsigned Size = sizeof(Value);
    if (Failed) {
      T.checkStore(C, Address, Size);
      return;
    }
    uint8_t *Bytes = IsInFrame ? Frame : T.Mem.findWritable<Size>(Address);
    if (LLVM_UNLIKELY(!IsInFrame && !Bytes))
      return require(T.store(C, Address, Size, V));
    if (RunsAhead)
      T.Accesses.noteStore<Size>(Address, Bytes);
    std::memcpy(Bytes, &V, Size);
  }

  /// Fails unless \p Success, which comes from a check that raises.
  void require(bool Success) { Failed |= !Success; }

  void fail(Exception Type, std::string Cause = {}) {
    T.raise(Type, std::move(Cause));
    Failed = true;
  }

  /// Returns whether the instruction retires.
  bool finish() const { return !Failed; }

  static constexpr bool NeedsSlot = false;

  Tile &T;
  Context &C;
  const Op &I;
  bool Failed = false;
  bool Jumps = false;
  uint32_t Target = 0;
  /// Null if the handlers cannot go on there by themselves.
  const Op *TargetOp = nullptr;

private:
  template <unsigned Size> const uint8_t *findReadable(uint32_t Address) {
    const uint8_t *Bytes = T.Mem.findReadable<Size>(Address);
    if (LLVM_UNLIKELY(!Bytes || (Size == 16 && Address < Arch.InterleavedBase)))
      return T.load(Address, Size);
    return Bytes;
  }
};

/// For an instruction that reads the time or changes which contexts run.
class SlotIssue : public Issue {
public:
  using Issue::Issue;
  static constexpr bool NeedsSlot = true;

  /// Leaves the PC here, for the tile to move when the instruction retires.
  void stay() { jump(I.PC); }
};

} // namespace ipu::sim

#endif // IPU_SIM_ISA_ISSUE_H
