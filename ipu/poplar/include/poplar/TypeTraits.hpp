//===-- TypeTraits.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_TYPETRAITS_HPP
#define POPLAR_TYPETRAITS_HPP

#include <poplar/Type.hpp>
#include <type_traits>
#include <vector>

namespace poplar {
namespace core {

template <typename T, bool = std::is_enum<T>::value> struct Underlying {
  using type = T;
};
template <typename T> struct Underlying<T, true> : std::underlying_type<T> {};

template <typename T>
using IfNumber = typename std::enable_if<std::is_arithmetic<T>::value ||
                                         std::is_enum<T>::value>::type;

/// The host's numbers, of any arithmetic type, which it does not own.
struct Numbers {
  template <typename T>
  Numbers(const T *First, std::size_t Count)
      : First(First), Count(Count), Size(sizeof(T)),
        Kind(std::is_floating_point<T>::value                      ? 'f'
             : std::is_signed<typename Underlying<T>::type>::value ? 'i'
                                                                   : 'u') {
    static_assert(std::is_arithmetic<T>::value || std::is_enum<T>::value,
                  "a tensor holds numbers");
  }

  const void *First;
  std::size_t Count;
  unsigned char Size;
  /// NumPy's letter, or `h` for the bits of halves.
  char Kind;
};

/// One such number, which it does own.
class Number {
public:
  template <typename T, typename = IfNumber<T>>
  Number(T Value) : Format(static_cast<const T *>(nullptr), 1) {
    std::memcpy(Bytes, &Value, sizeof(T));
  }

  Numbers get() const {
    Numbers One = Format;
    One.First = Bytes;
    return One;
  }

private:
  Numbers Format;
  alignas(long double) char Bytes[sizeof(long double)] = {};
};

} // namespace core
} // namespace poplar

#endif // POPLAR_TYPETRAITS_HPP
