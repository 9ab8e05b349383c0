//===-- FloatLanes.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// No register says which lane of a vector has faulted, so the host works the
// lanes out again.

#include "ipu/analysis/diagnosis/Operands.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

namespace {
/// A mnemonic such as `f16v4add`, taken apart.
struct FloatOperation {
  explicit FloatOperation(StringRef Mnemonic) : Name(Mnemonic) {
    if (!Name.consume_front("f") || Name.consumeInteger(10, Bits))
      return;
    if (Name.consume_front("v"))
      Name.consumeInteger(10, Lanes);
  }

  bool readsFloats() const {
    return (Bits == 16 || Bits == 32) && !Name.contains("from");
  }

  StringRef Name;
  unsigned Bits = 0, Lanes = 1;
};

using Function = double (*)(double, double);
} // namespace

/// The lanes of an operand, in its own format.
static SmallVector<APFloat, 8> readLanes(const LoadedInstruction &I,
                                         unsigned N) {
  FloatOperation Op(I.Form->Mnemonic);
  const OperandInfo &Operand = I.Form->Operands[N];
  SmallVector<APFloat, 8> Lanes;
  if (!Op.readsFloats() || Operand.isMain() || !Operand.numRegisters())
    return Lanes;
  for (uint32_t Word : I.Values[N])
    for (unsigned Shift = 0; Shift != 32; Shift += Op.Bits)
      Lanes.emplace_back(Op.Bits == 16 ? APFloat::IEEEhalf()
                                       : APFloat::IEEEsingle(),
                         APInt(32, Word).extractBits(Op.Bits, Shift));
  if (Operand.Kind >= OperandKind::ABroadcast) {
    APFloat One = Lanes[Operand.Kind == OperandKind::ABroadcastHigh];
    Lanes.assign(Op.Lanes, One);
  }
  return Lanes;
}

static double toDouble(const APFloat &X) {
  bool IsFlushed = X.isDenormal() && &X.getSemantics() != &APFloat::IEEEhalf();
  return IsFlushed ? 0 : X.convertToDouble();
}

SmallVector<double, 8> diagnosis::getLanes(const LoadedInstruction &I,
                                           unsigned Operand) {
  return to_vector<8>(map_range(readLanes(I, Operand), toDouble));
}

/// Null unless the result of a lane depends on that lane alone, and can fault.
static Function findFunction(StringRef Name) {
  return StringSwitch<Function>(Name)
      .Case("add", [](double S, double T) { return S + T; })
      .Case("sub", [](double S, double T) { return S - T; })
      .Case("mul", [](double S, double T) { return S * T; })
      .Case("div", [](double S, double T) { return S / T; })
      .Case("absadd", [](double S, double T) { return fabs(S) + fabs(T); })
      .Case("oox", [](double S, double) { return 1 / S; })
      .Case("sqrt", [](double S, double) { return sqrt(S); })
      .Case("oorx", [](double S, double) { return 1 / sqrt(S); })
      .Case("exp", [](double S, double) { return exp(S); })
      .Case("exp2", [](double S, double) { return exp2(S); })
      .Case("ln", [](double S, double) { return log(S); })
      .Case("log2", [](double S, double) { return log2(S); })
      .Case("tof16", [](double S, double) { return S; })
      .Default(nullptr);
}

/// The exception that one lane raises and that \p Control enables, or null.
static const char *findException(const FloatOperation &Op,
                                 ArrayRef<APFloat> Inputs, uint32_t Control) {
  double S = toDouble(Inputs.front()), T = toDouble(Inputs.back());
  Function Compute = findFunction(Op.Name);
  double Result = Compute ? Compute(S, T) : 0;
  // Half arithmetic has no use for an infinity.
  bool RefusesInfinity =
      Op.Bits == 16 && (Op.Name.contains("add") || Op.Name.contains("acc") ||
                        is_contained({"sub", "mul", "sum"}, Op.Name));
  if (any_of(Inputs,
             [&](const APFloat &X) {
               return X.isSignaling() || (RefusesInfinity && X.isInfinity());
             }) ||
      (std::isnan(Result) && !std::isunordered(S, T)))
    return wcsr::FP_CTL_INV.get(Control) ? "invalid operation" : nullptr;
  if (!std::isfinite(S) || !std::isfinite(T))
    return nullptr;
  if (std::isinf(Result) && T == 0)
    return wcsr::FP_CTL_DIV0.get(Control) ? "division by zero" : nullptr;

  APFloat Rounded(Result);
  bool Inexact;
  Rounded.convert(Op.Bits == 16 || Op.Name == "tof16" ? APFloat::IEEEhalf()
                                                      : APFloat::IEEEsingle(),
                  APFloat::rmNearestTiesToEven, &Inexact);
  return Rounded.isInfinity() && wcsr::FP_CTL_OFLO.get(Control) ? "overflow"
                                                                : nullptr;
}

std::vector<std::string>
diagnosis::findFaultingLanes(const LoadedInstruction &I, uint32_t Control) {
  FloatOperation Op(I.Form->Mnemonic);
  std::vector<std::string> Lines;
  for (unsigned Lane = 0; Lane != Op.Lanes; ++Lane) {
    SmallVector<APFloat, 2> Inputs;
    SmallVector<std::string, 2> Texts;
    for (unsigned N = 0; N != I.Form->Operands.size(); ++N)
      if (auto Lanes = readLanes(I, N); Lane < Lanes.size()) {
        Inputs.push_back(Lanes[Lane]);
        raw_string_ostream(Texts.emplace_back())
            << format("%g", toDouble(Lanes[Lane]));
      }
    if (Inputs.empty())
      continue;
    if (const char *Exception = findException(Op, Inputs, Control))
      Lines.push_back(formatv("lane {0}: {1}, from {2}", Lane, Exception,
                              join(Texts, " and ")));
  }
  return Lines;
}
