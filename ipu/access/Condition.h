//===-- Condition.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONDITION_H
#define IPU_ACCESS_CONDITION_H

#include "ipu/access/RegisterId.h"
#include "ipu/arch/Machine.h"
#include "ipu/support/Arithmetic.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <vector>

namespace ipu {

/// A small program with which a device judges the hit of a breakpoint, so that
/// the debugger need not hear of it. It works on a stack of numbers, and has no
/// jumps and no effects.
///
/// A read that fails, or an undefined operation, gives an unknown value. That
/// spreads to the result, except from where `&&` or `||` would not look. Only a
/// result that is known to be false lets a hit pass. The debugger judges every
/// other hit again, and so it alone counts hits and words errors.
class Condition {
public:
  static constexpr size_t MostSteps = 1024;

  struct Step {
    enum StepKind : uint8_t {
      /// These push Value, an unknown value, `$tile` and `$worker`.
      Constant,
      Unknown,
      Tile,
      Worker,
      /// Pushes the low bytes of Reg, as a number of the type of Value.
      Register,
      /// Replaces an address by the number there, of the type of Value.
      Load,
      /// Replaces the operands of Op by its result.
      Apply,
    };

    StepKind Kind = Unknown;
    Number Value = {};
    RegisterId Reg = {};
    Operator Op = {};

    bool operator==(const Step &Other) const;
  };

  /// The state of the context that has hit. A read that fails gives nothing.
  class Reader {
  public:
    virtual std::optional<uint32_t> readRegister(RegisterId Reg) = 0;
    virtual std::optional<Number> readNumber(uint32_t Address,
                                             NumberType Type) = 0;

  protected:
    ~Reader() = default;
  };

  /// It holds always.
  Condition() = default;

  /// It can hold only for \p Contexts, which is a mask, and always does if
  /// there are no \p Steps. Fails unless they are well formed.
  static llvm::Expected<Condition> create(std::vector<Step> Steps,
                                          unsigned Contexts = AllContexts);

  llvm::ArrayRef<Step> steps() const {
    return Steps ? llvm::ArrayRef(*Steps) : std::nullopt;
  }
  unsigned contexts() const { return Contexts; }

  /// False only if the condition is known to be.
  bool mayHold(unsigned Tile, unsigned Context, Reader &State) const;
  /// The same for any context of \p Tile, in any state.
  bool mayHoldOn(unsigned Tile) const;

  bool operator==(const Condition &Other) const {
    return Contexts == Other.Contexts && steps() == Other.steps();
  }

private:
  /// Every tile with the breakpoint has a copy.
  std::shared_ptr<const std::vector<Step>> Steps;
  unsigned Contexts = AllContexts;
};

} // namespace ipu

#endif // IPU_ACCESS_CONDITION_H
