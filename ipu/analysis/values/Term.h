//===-- Term.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_TERM_H
#define IPU_ANALYSIS_VALUES_TERM_H

#include "ipu/access/Condition.h"
#include "llvm/ADT/STLExtras.h"

namespace ipu {

/// A number, or else the steps with which a device will work it out.
struct Term {
  using Step = Condition::Step;

  Number Value = {};
  std::vector<Step> Steps = {};

  static Term of(char Kind, unsigned Size, int64_t Value) {
    return {{{Kind, Size}, uint64_t(Value)}};
  }
  static Term word(uint32_t Value) { return of('u', 4, Value); }

  /// The result of \p Last, which takes \p Operands.
  static Term after(llvm::ArrayRef<Term> Operands, Step Last) {
    Term Whole;
    for (const Term &Part : Operands)
      llvm::append_range(Whole.Steps, Part.getSteps());
    Whole.Steps.push_back(Last);
    return Whole;
  }

  /// Gives nothing if the result is known to be undefined.
  static std::optional<Term> apply(Operator Op, llvm::ArrayRef<Term> Operands) {
    if (!llvm::all_of(Operands, std::mem_fn(&Term::isKnown)))
      return after(Operands, {Step::Apply, {}, {}, Op});
    std::optional<Number> Result =
        isUnary(Op) ? applyUnary(Op, Operands[0].Value)
                    : applyBinary(Op, Operands[0].Value, Operands[1].Value);
    return Result ? std::optional(Term{*Result}) : std::nullopt;
  }

  bool isKnown() const { return Steps.empty(); }
  uint32_t getAddress() const { return Value.Bits; }
  std::vector<Step> getSteps() const {
    return isKnown() ? std::vector<Step>{{Step::Constant, Value}} : Steps;
  }
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_TERM_H
