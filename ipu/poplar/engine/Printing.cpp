//===-- Printing.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Printing.h"
#include "ipu/poplar/graph/Numbers.h"
#include "llvm/Support/Format.h"
#include <cmath>
#include <poplar/PrintTensor.hpp>

using namespace poplar;
using namespace poplar::core;
using FloatFormat = PrintTensorFmt::FloatFormat;

namespace {
class Printer {
public:
  Printer(const stored::Print &How, const char *Elements);
  std::string run();

private:
  static constexpr uint64_t Ellipsis = UINT64_MAX;

  /// The indices of \p Dim that are shown.
  std::vector<uint64_t> choose(int Dim) const;
  void collect(int Dim, uint64_t Index);
  std::string format(ipu::Number Value) const;
  void print(int Dim);

  const stored::Print &How;
  const char *const Elements;
  const Type Element;
  FloatFormat Floats;
  bool IsSummary;
  std::vector<ipu::Number> Shown;
  std::vector<std::string> Texts;
  size_t Width = 0, Next = 0, LineStart = 0;
  std::string Out;
};
} // namespace

Printer::Printer(const stored::Print &How, const char *Elements)
    : How(How), Elements(Elements), Element(How.type()),
      Floats(FloatFormat(How.float_format())) {
  uint64_t Count = 1;
  for (uint64_t Size : How.shape())
    Count *= Size;
  IsSummary = How.threshold() && Count > How.threshold();
}

std::vector<uint64_t> Printer::choose(int Dim) const {
  const uint64_t Size = How.shape(Dim), Edge = How.edge_items();
  std::vector<uint64_t> Indices;
  // However long its other dimensions are.
  if (llvm::is_contained(How.shape(), 0))
    return Indices;
  for (uint64_t I = 0; I < Size; ++I) {
    bool Skips = IsSummary && I == Edge && Size > 2 * Edge;
    Indices.push_back(Skips ? Ellipsis : I);
    if (Skips)
      I = Size - Edge - 1;
  }
  return Indices;
}

void Printer::collect(int Dim, uint64_t Index) {
  if (Dim == How.shape_size())
    return Shown.push_back(
        readElement(Element, Elements + Index * getSize(Element)));
  for (uint64_t I : choose(Dim))
    if (I != Ellipsis)
      collect(Dim + 1, Index * How.shape(Dim) + I);
}

std::string Printer::format(ipu::Number Value) const {
  if (Value.Type.Kind == 'i')
    return std::to_string(int64_t(Value.Bits));
  if (Value.Type.Kind != 'f')
    return std::to_string(Value.Bits);
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  int Decimals = std::clamp(How.digits(), 1u, 64u) - 1;
  if (Floats == FloatFormat::None)
    OS << llvm::format("%g", Value.toDouble());
  else
    OS << llvm::format(Floats == FloatFormat::Scientific ? "%.*e" : "%.*f",
                       Decimals, Value.toDouble());
  return Text;
}

void Printer::print(int Dim) {
  if (Dim == How.shape_size()) {
    const std::string &Text = Texts[Next++];
    Out.append(Width - std::min(Width, Text.size()), ' ') += Text;
    return;
  }
  const char Separator = How.marks()[0];
  const bool HasRows =
      How.width() && Dim + 1 != How.shape_size() && !Shown.empty();
  auto Break = [&](size_t Indent) {
    LineStart = (Out += '\n').size();
    Out.append(Indent, ' ');
  };
  Out += How.marks()[1];
  const size_t Margin = Out.size() - LineStart;
  for (auto [Position, Index] : llvm::enumerate(choose(Dim))) {
    bool Wraps = Position && How.width() &&
                 Out.size() - LineStart + Width + 2 > How.width();
    if (Position && (Separator != ' ' || !(HasRows || Wraps)))
      Out += Separator;
    if (HasRows || Wraps)
      Break(HasRows ? 2 * (Dim + 1) : Margin);
    if (Index == Ellipsis)
      Out += "...";
    else
      print(Dim + 1);
  }
  if (HasRows)
    Break(2 * Dim);
  Out += How.marks()[2];
}

std::string Printer::run() {
  collect(0, 0);
  // Where Graphcore's library changes over is unknown. This is NumPy's rule.
  if (Floats == FloatFormat::Auto && Element.isFloatingPoint() &&
      Element != QUARTER && llvm::any_of(Shown, [](ipu::Number N) {
        double Size = std::abs(N.toDouble());
        return std::isfinite(Size) && Size != 0 && (Size >= 1e8 || Size < 1e-4);
      }))
    Floats = FloatFormat::Scientific;
  for (ipu::Number Value : Shown) {
    Texts.push_back(format(Value));
    if (Floats != FloatFormat::None)
      Width = std::max(Width, Texts.back().size());
  }
  if (!How.title().empty())
    Out = How.title() + ": ";
  print(0);
  return Out + "\n";
}

std::string core::printTensor(const stored::Print &How, const char *Elements) {
  return Printer(How, Elements).run();
}
