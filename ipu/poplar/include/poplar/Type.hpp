//===-- Type.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_TYPE_HPP
#define POPLAR_TYPE_HPP

#include <poplar/StringRef.hpp>

namespace poplar {

/// The type of a tensor's elements.
class Type {
public:
  /// As ipu::ElementType counts them.
  constexpr explicit Type(unsigned char Code) : Code(Code) {}
  constexpr Type() : Code(0) {}

  /// As a codelet spells it.
  StringRef toString() const;
  bool isFloatingPoint() const;
  bool requiresMetadata() const;
  constexpr unsigned char getCode() const { return Code; }

  friend constexpr bool operator==(Type A, Type B) { return A.Code == B.Code; }
  friend constexpr bool operator!=(Type A, Type B) { return A.Code != B.Code; }
  friend constexpr bool operator<(Type A, Type B) { return A.Code < B.Code; }
  friend std::ostream &operator<<(std::ostream &OS, Type T) {
    return OS << T.toString();
  }

private:
  unsigned char Code;
};

constexpr Type BOOL(0), CHAR(1), SIGNED_CHAR(2), UNSIGNED_CHAR(3), SHORT(4),
    UNSIGNED_SHORT(5), INT(6), UNSIGNED_INT(7), LONG(8), UNSIGNED_LONG(9),
    LONGLONG(10), UNSIGNED_LONGLONG(11), QUARTER(12), HALF(13), FLOAT(14);

/// Its `value` is the Type that stands for \p T.
template <typename T> struct equivalent_device_type;

#define POPLAR_EQUIVALENT(HOST, DEVICE)                                        \
  template <> struct equivalent_device_type<HOST> {                            \
    const Type value = DEVICE;                                                 \
  }
POPLAR_EQUIVALENT(bool, BOOL);
POPLAR_EQUIVALENT(char, CHAR);
POPLAR_EQUIVALENT(signed char, SIGNED_CHAR);
POPLAR_EQUIVALENT(unsigned char, UNSIGNED_CHAR);
POPLAR_EQUIVALENT(short, SHORT);
POPLAR_EQUIVALENT(unsigned short, UNSIGNED_SHORT);
POPLAR_EQUIVALENT(int, INT);
POPLAR_EQUIVALENT(unsigned, UNSIGNED_INT);
POPLAR_EQUIVALENT(long, LONG);
POPLAR_EQUIVALENT(unsigned long, UNSIGNED_LONG);
POPLAR_EQUIVALENT(long long, LONGLONG);
POPLAR_EQUIVALENT(unsigned long long, UNSIGNED_LONGLONG);
POPLAR_EQUIVALENT(float, FLOAT);
#undef POPLAR_EQUIVALENT

} // namespace poplar

#endif // POPLAR_TYPE_HPP
