//===-- Number.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_NUMBER_H
#define IPU_ANALYSIS_VALUES_NUMBER_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <string>

namespace ipu {

struct NumberType {
  /// NumPy's letter: `b`ool, `i`nt, `u`nsigned, `f`loat or `c`omplex.
  char Kind = 'i';
  unsigned Size = 4;

  bool operator==(const NumberType &Other) const {
    return Kind == Other.Kind && Size == Other.Size;
  }
  /// Such as `float16`.
  std::string getName() const;
};

/// A value of one of C's real types.
struct Number {
  NumberType Type;
  /// Those of a signed integer are sign-extended.
  uint64_t Bits = 0;

  static Number read(NumberType Type, llvm::ArrayRef<uint8_t> Bytes);
  /// As many as \p Bytes holds.
  static std::vector<Number> readAll(NumberType Type,
                                     llvm::ArrayRef<uint8_t> Bytes);

  double toDouble() const;
  /// As LLDB would show it, had it a type wider than `char`.
  std::string str() const;

  /// The sign of this less \p Other after C's usual conversions, or nothing if
  /// either is NaN.
  std::optional<int> compare(const Number &Other) const;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_NUMBER_H
