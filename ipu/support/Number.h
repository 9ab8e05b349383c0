//===-- Number.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_NUMBER_H
#define IPU_SUPPORT_NUMBER_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <string>

namespace llvm {
class APFloat;
} // namespace llvm

namespace ipu {

struct NumberType {
  /// NumPy's letter: `b`ool, `i`nt, `u`nsigned, `f`loat or `c`omplex.
  char Kind = 'i';
  unsigned Size = 4;

  bool operator==(const NumberType &Other) const {
    return Kind == Other.Kind && Size == Other.Size;
  }
  /// Whether a Number can have this type.
  bool isReal() const;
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
  /// Takes as many of the low \p Bits as \p Type has.
  static Number truncate(NumberType Type, uint64_t Bits);

  /// It must be of a floating type.
  llvm::APFloat toAPFloat() const;
  double toDouble() const;
  /// As LLDB would show it, had it a type wider than `char`.
  std::string str() const;
};

} // namespace ipu

#endif // IPU_SUPPORT_NUMBER_H
