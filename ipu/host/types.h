//===-- types.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_HOST_TYPES_H
#define IPU_HOST_TYPES_H

// Part of <ipudef.h> on the Cpu device.

#ifndef __FLT16_MAX__
#error                                                                         \
    "half needs a host compiler that has _Float16, such as GCC 12 or Clang 15"
#endif

#pragma GCC system_header

typedef _Float16 half;

// On a tile, a float converts to a half implicitly. G++ 13 began to warn of it.
#if defined(__cplusplus) && __GNUC__ >= 13
#pragma GCC diagnostic ignored "-Wnarrowing"
#endif

// A tile passes a half to printf as a double. The host does not widen one.

#ifdef __cplusplus
extern "C++" {
#include <cstdio>
#include <type_traits>

typedef unsigned short rptsize_t;

namespace __ipu {
template <class _Type> _Type __widen(_Type __value) { return __value; }
inline double __widen(half __value) { return __value; }

template <class... _Types>
using __if_half =
    std::enable_if_t<(std::is_same<_Types, half>::value || ...), int>;
} // namespace __ipu

#define __IPU_WIDENING(name)                                                   \
  template <class... _Types>                                                   \
  __ipu::__if_half<_Types...> name(_Types... __arguments) {                    \
    return name(__ipu::__widen(__arguments)...);                               \
  }                                                                            \
  namespace std {                                                              \
  using ::name;                                                                \
  }
__IPU_WIDENING(printf)
__IPU_WIDENING(fprintf)
__IPU_WIDENING(sprintf)
__IPU_WIDENING(snprintf)
#undef __IPU_WIDENING
}
#else
#include <stdio.h>

#define __IPU_WIDEN(x)                                                         \
  _Generic((x),                                                                \
      half: (double)_Generic((x), half: (x), default: 0),                      \
      default: (x))
// Each rescan widens one more argument.
#define __IPU_EACH(x, ...)                                                     \
  __IPU_WIDEN(x) __VA_OPT__(, __IPU_AGAIN __IPU_CALL(__VA_ARGS__))
#define __IPU_AGAIN() __IPU_EACH
#define __IPU_CALL ()
#define __IPU_SCAN(...) __VA_ARGS__
#define __IPU_SCAN4(...)                                                       \
  __IPU_SCAN(__IPU_SCAN(__IPU_SCAN(__IPU_SCAN(__VA_ARGS__))))
#define __IPU_SCAN16(...)                                                      \
  __IPU_SCAN4(__IPU_SCAN4(__IPU_SCAN4(__IPU_SCAN4(__VA_ARGS__))))
#define __IPU_WIDEN_ALL(...)                                                   \
  __IPU_SCAN16(__IPU_SCAN16(__IPU_SCAN16(__IPU_EACH(__VA_ARGS__))))

#undef printf
#undef fprintf
#undef sprintf
#undef snprintf
#define printf(...) printf(__IPU_WIDEN_ALL(__VA_ARGS__))
#define fprintf(...) fprintf(__IPU_WIDEN_ALL(__VA_ARGS__))
#define sprintf(...) sprintf(__IPU_WIDEN_ALL(__VA_ARGS__))
#define snprintf(...) snprintf(__IPU_WIDEN_ALL(__VA_ARGS__))
#endif

#endif // IPU_HOST_TYPES_H
