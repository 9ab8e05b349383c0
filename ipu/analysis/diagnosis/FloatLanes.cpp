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
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

/// Null unless \p Operand holds halves or singles.
static const fltSemantics *getSemantics(const OperandInfo &Operand) {
  return Operand.Element == LaneType::F16   ? &APFloat::IEEEhalf()
         : Operand.Element == LaneType::F32 ? &APFloat::IEEEsingle()
                                            : nullptr;
}

/// The lanes of an operand, in its own format.
static SmallVector<APFloat, 8> readLanes(const LoadedInstruction &I,
                                         unsigned N) {
  const OperandInfo &Operand = I.Form->Operands[N];
  SmallVector<APFloat, 8> Lanes;
  const fltSemantics *Semantics = getSemantics(Operand);
  if (!Semantics)
    return Lanes;
  unsigned Bits = Operand.getElementBits();
  for (uint32_t Word : I.Values[N])
    for (unsigned Shift = 0; Shift != 32; Shift += Bits)
      Lanes.emplace_back(*Semantics, APInt(32, Word).extractBits(Bits, Shift));
  if (Operand.Kind >= OperandKind::ABroadcast) {
    APFloat One = Lanes[Operand.Kind == OperandKind::ABroadcastHigh];
    Lanes.assign(I.Form->InputLanes, One);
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

/// 0 unless the result of a lane depends on that lane alone, and can fault.
static double compute(Formula F, double S, double T) {
  switch (F) {
  case Formula::FloatAdd:
    return S + T;
  case Formula::FloatSubtract:
    return S - T;
  case Formula::FloatMultiply:
    return S * T;
  case Formula::Divide:
    return S / T;
  case Formula::AddMagnitudes:
    return fabs(S) + fabs(T);
  case Formula::Reciprocal:
    return 1 / S;
  case Formula::SquareRoot:
    return sqrt(S);
  case Formula::ReciprocalRoot:
    return 1 / sqrt(S);
  case Formula::Exp:
    return exp(S);
  case Formula::Exp2:
    return exp2(S);
  case Formula::Ln:
    return log(S);
  case Formula::Log2:
    return log2(S);
  case Formula::Narrow:
    return S;
  default:
    return 0;
  }
}

/// The exception that one lane raises and that \p Control enables, or null.
static const char *findException(const InstructionForm &Form,
                                 ArrayRef<APFloat> Inputs, uint32_t Control) {
  double S = toDouble(Inputs.front()), T = toDouble(Inputs.back());
  double Result = compute(Form.Computes, S, T);
  // Half arithmetic has no use for an infinity.
  bool RefusesInfinity =
      &Inputs.front().getSemantics() == &APFloat::IEEEhalf() &&
      is_contained({Formula::FloatAdd, Formula::FloatSubtract,
                    Formula::FloatMultiply, Formula::AddMagnitudes,
                    Formula::Sum},
                   Form.Computes);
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
  Rounded.convert(Form.Operands[0].Element == LaneType::F16
                      ? APFloat::IEEEhalf()
                      : APFloat::IEEEsingle(),
                  APFloat::rmNearestTiesToEven, &Inexact);
  return Rounded.isInfinity() && wcsr::FP_CTL_OFLO.get(Control) ? "overflow"
                                                                : nullptr;
}

std::vector<std::string>
diagnosis::findFaultingLanes(const LoadedInstruction &I, uint32_t Control) {
  std::vector<std::string> Lines;
  for (unsigned Lane = 0; Lane != I.Form->InputLanes; ++Lane) {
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
    if (const char *Exception = findException(*I.Form, Inputs, Control))
      Lines.push_back(formatv("lane {0}: {1}, from {2}", Lane, Exception,
                              join(Texts, " and ")));
  }
  return Lines;
}
