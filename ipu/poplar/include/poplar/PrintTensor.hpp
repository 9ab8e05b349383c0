//===-- PrintTensor.hpp -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_PRINTTENSOR_HPP
#define POPLAR_PRINTTENSOR_HPP

namespace poplar {

class PrintTensorFmt {
public:
  enum class FloatFormat { Auto, Fixed, Scientific, None };

  /// A \p Threshold of 0 never summarises, and a \p Width of 0 breaks no line.
  PrintTensorFmt(unsigned Threshold = 1000, unsigned EdgeItems = 3,
                 unsigned Width = 75, unsigned Digits = 8,
                 FloatFormat Floats = FloatFormat::Auto, char Separator = ' ',
                 char Open = '[', char Close = ']')
      : summariseThreshold(Threshold), edgeItems(EdgeItems),
        maxLineWidth(Width), digits(Digits), floatFormat(Floats),
        separator(Separator), openBracket(Open), closeBracket(Close) {}

  /// Every element on one line, as early releases printed them.
  static PrintTensorFmt disableFormatting() {
    return {0, 0, 0, 0, FloatFormat::None, ',', '{', '}'};
  }

  unsigned summariseThreshold, edgeItems, maxLineWidth, digits;
  FloatFormat floatFormat;
  char separator, openBracket, closeBracket;
};

} // namespace poplar

#endif // POPLAR_PRINTTENSOR_HPP
