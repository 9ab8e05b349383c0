//===-- NaNs.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/NaNs.h"
#include "ipu/sim/check/Lanes.h"
#include "ipu/sim/isa/Arithmetic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static constexpr double LargestHalf = 65504;

/// A quarter's format is not known here, so only its NaN is told apart.
static double toDouble(unsigned Bits, uint64_t Code) {
  if (Bits == 64)
    return bit_cast<double>(Code);
  if (Bits == 32)
    return flush(bit_cast<float>(uint32_t(Code)));
  if (Bits == 16)
    return Half{uint16_t(Code)}.value();
  return Code == Quarter::NaN ? NAN : 0;
}

static bool isLargestHalf(unsigned Bits, double X) {
  return Bits == 16 && std::abs(X) == LargestHalf;
}

static std::string print(double X) {
  std::string Text = std::isnan(X) ? "NaN" : "";
  if (Text.empty())
    raw_string_ostream(Text) << format("%g", X);
  return Text;
}

static BadNumber describe(const Twine &Operation, double Result,
                          const Twine &Where, ArrayRef<double> Inputs) {
  std::string How = (Operation + " makes " + print(Result) + Where).str();
  for (auto [N, X] : enumerate(Inputs))
    How += (N == 0                   ? " from "
            : N + 1 == Inputs.size() ? " and "
                                     : ", ") +
           print(X);
  return {std::isnan(Result) ? "a NaN is made from ordinary operands"
          : std::isinf(Result)
              ? "an infinity is made from ordinary operands"
              : "a saturated half is made from ordinary operands",
          How, std::isfinite(Result)};
}

namespace {
/// An instruction that has been tried on a copy of its context.
class Trial {
public:
  Trial(const Context &Before, const Context &After, const Operation &O,
        const Op &I, bool TrustsLargest)
      : Before(Before), After(After), O(O), I(I), TrustsLargest(TrustsLargest) {
  }

  std::optional<BadNumber> searchResult(unsigned Place) const;
  std::optional<BadNumber> searchAccumulators() const;

private:
  /// Nothing unless all are ordinary.
  std::optional<SmallVector<double>>
  getInputs(std::optional<unsigned> Lane) const;

  const Context &Before, &After;
  const Operation &O;
  const Op &I;
  const bool TrustsLargest;
};
} // namespace

std::optional<SmallVector<double>>
Trial::getInputs(std::optional<unsigned> Lane) const {
  SmallVector<double> Inputs;
  bool AreOrdinary = true;
  forEachInput(O, I, Before.Regs, Lane, [&](unsigned Bits, uint32_t Code) {
    double X = toDouble(Bits, Code);
    AreOrdinary &=
        std::isfinite(X) && (TrustsLargest || !isLargestHalf(Bits, X));
    if (Bits != 8)
      Inputs.push_back(X);
  });
  return AreOrdinary ? std::optional(Inputs) : std::nullopt;
}

std::optional<BadNumber> Trial::searchResult(unsigned Place) const {
  const OperandInfo &Result = O.Form->Operands[0];
  if (!Result.IsWritten)
    return std::nullopt;
  unsigned Bits = Result.getElementBits();
  bool Overflowed = After.Float.Status & Arithmetic::Overflow;
  bool Accumulates = O.Role == InstructionRole::Accumulate;
  unsigned Count =
      Accumulates ? 32 * Result.numRegisters() / Bits : O.Form->ResultLanes;

  std::optional<BadNumber> Found;
  for (unsigned Lane = 0; Lane != Count; ++Lane) {
    double X = toDouble(Bits, getElement(After.Regs, Place, Bits, Lane));
    bool Saturated = Overflowed && isLargestHalf(Bits, X);
    if (std::isfinite(X) && !Saturated)
      continue;
    std::string Where = formatv(" in lane {0}", Lane);
    // What leaves the accumulators is new only if narrowing it has overflowed.
    if (Accumulates) {
      if (Saturated || (Overflowed && Bits == 16 && std::isnan(X) &&
                        wcsr::FP_CTL_NANOO.get(Before.Float.Control)))
        return describe(O.Form->Mnemonic, X, Where + " from an accumulator",
                        {});
    } else if (std::optional<SmallVector<double>> Inputs = getInputs(Lane)) {
      // A lane that only passes the largest half on is the last to blame.
      bool PassesOn = is_contained(*Inputs, X);
      if (!PassesOn || !Found)
        Found = describe(O.Form->Mnemonic, X, Where, *Inputs);
      if (!PassesOn)
        break;
    }
  }
  return Found;
}

std::optional<BadNumber> Trial::searchAccumulators() const {
  // A sum overflows only if all its terms are finite.
  if (O.Role != InstructionRole::Accumulate ||
      !(After.Float.Status & Arithmetic::Overflow))
    return std::nullopt;
  AccumulatorFile Old = Before.getAccumulators();
  AccumulatorFile New = After.getAccumulators();
  for (auto [Unit, X] : enumerate(New.Even)) {
    if (!std::isinf(X) || !std::isfinite(Old.Even[Unit]))
      continue;
    bool IsLanewise = Unit < O.Form->ResultLanes &&
                      O.Form->Computes != Formula::MatrixProduct;
    std::optional<SmallVector<double>> Inputs =
        getInputs(IsLanewise ? std::optional<unsigned>(Unit) : std::nullopt);
    if (!Inputs)
      continue;
    Inputs->insert(Inputs->begin(), Old.Even[Unit]);
    return describe(O.Form->Mnemonic, X,
                    " in lane " + Twine(Unit) + " of the accumulators",
                    *Inputs);
  }
  return std::nullopt;
}

std::optional<BadNumber> sim::findBadNumber(Tile &T, const Context &C,
                                            const Operation &O, const Op &I,
                                            bool TrustsLargest) {
  // The instruction will fault for this rounding mode.
  if (wcsr::FP_CTL_RND.get(C.Float.Control) > TiesAway)
    return std::nullopt;
  static thread_local Context Scratch;
  Scratch.Id = C.Id;
  Scratch.Regs = C.Regs;
  Scratch.Float = C.Float;
  Scratch.Float.Status = 0;
  Scratch.Float.Control &=
      ~(Arithmetic::Invalid | Arithmetic::DivideByZero | Arithmetic::Overflow);
  if (O.Role == InstructionRole::Accumulate)
    Scratch.Banks = C.Banks;
  std::optional<unsigned> Place = simulate(T, Scratch, I);
  if (!Place || !Scratch.Float.Status)
    return std::nullopt;

  Trial Tried(C, Scratch, O, I, TrustsLargest);
  std::optional<BadNumber> Found = Tried.searchResult(*Place);
  return Found ? Found : Tried.searchAccumulators();
}

std::optional<BadNumber> sim::findBadNumber(const Context &C, const Routine &R,
                                            ArrayRef<uint32_t> Arguments) {
  auto Read = [](const uint32_t *Words, unsigned Bytes) {
    return toDouble(8 * Bytes, Make_64(Bytes == 8 ? Words[1] : 0, Words[0]));
  };
  double Result =
      Read(&C.Regs[R.ReturnsInAux ? Context::FirstAux : 0], R.Bytes);
  if (std::isfinite(Result))
    return std::nullopt;
  SmallVector<double> Inputs;
  for (unsigned N = 0; N != R.NumOperands; ++N)
    Inputs.push_back(Read(&Arguments[N * R.OperandBytes / 4], R.OperandBytes));
  if (!all_of(Inputs, [](double X) { return std::isfinite(X); }))
    return std::nullopt;
  return describe(Twine(R.Kind == Routine::Maths ? "" : "a software ") +
                      R.Operation,
                  Result, "", Inputs);
}
