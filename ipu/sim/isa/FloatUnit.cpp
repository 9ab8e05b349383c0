//===-- FloatUnit.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/isa/FloatUnit.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static StringRef getMnemonic(const Op &I) {
  return getForm(Opcode(I.Form)).Mnemonic;
}

float sim::getZeroLike(float X) { return std::copysign(0.0f, X); }

void FloatUnit::raiseUnknown(Tile &T, const Op &I, const char *What,
                             uint32_t Value) {
  T.raise(Exception::INVALID_INSTR,
          formatv("the behaviour of {0} is unknown for {1} {2}", getMnemonic(I),
                  What, Value));
}

bool FloatUnit::reportFlags(Tile &T, Context &C, const Op &I, uint32_t Flags,
                            bool ObeysRounding) {
  uint32_t Mode = wcsr::FP_CTL_RND.get(C.Float.Control);
  if (Mode > TiesAway) {
    raiseUnknown(T, I, "$FP_CTL.RND =", Mode);
    return false;
  }
  if (Mode && !ObeysRounding)
    T.warn("the program did arithmetic with $FP_CTL.RND set; only conversions "
           "from single precision are known to obey it, so the rest rounded to "
           "nearest");
  C.Float.Status |= Flags;
  uint32_t Traps = Flags & C.Float.Control;
  if (!Traps)
    return true;
  T.raise(Exception::FP,
          formatv("{0} in {1}",
                  Traps & Arithmetic::Invalid        ? "invalid operation"
                  : Traps & Arithmetic::DivideByZero ? "division by zero"
                                                     : "overflow",
                  getMnemonic(I)));
  return false;
}

uint8_t FloatUnit::classify(Tile &T, float X, bool IsDenormal) {
  if (std::isnan(X))
    return isSignalling(X) ? 1 : 2;
  if (X != 0 || !std::signbit(X))
    T.warn("the program classified a number; only the class codes of NaNs and "
           "of -0 are known, so the others may differ from a chip's");
  unsigned Negative = std::isinf(X) ? 3 : IsDenormal ? 7 : X == 0 ? 5 : 9;
  return Negative + !std::signbit(X);
}
