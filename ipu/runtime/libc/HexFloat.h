//===-- HexFloat.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The syntax of a hexadecimal float after its `0x`, for scan-hex-floats.patch.

#ifndef IPU_RUNTIME_LIBC_HEXFLOAT_H
#define IPU_RUNTIME_LIBC_HEXFLOAT_H

/// What has just been read. A number may end in the states from HEX_WHOLE on.
enum HexState {
  HEX_NONE,
  HEX_PREFIX,
  HEX_BARE_POINT,
  HEX_MARK,
  HEX_SIGN,
  HEX_WHOLE,
  HEX_FRACTION,
  HEX_EXPONENT,
};

/// Gives HEX_NONE if \p c is no part of the number.
static inline enum HexState next_hex_state(enum HexState state, int c) {
  const int is_digit = c >= '0' && c <= '9', lower = c | 0x20;
  if (state == HEX_MARK && (c == '+' || c == '-'))
    return HEX_SIGN;
  if (state == HEX_MARK || state == HEX_SIGN || state == HEX_EXPONENT)
    return is_digit ? HEX_EXPONENT : HEX_NONE;

  const int has_point = state == HEX_BARE_POINT || state == HEX_FRACTION;
  if (is_digit || (lower >= 'a' && lower <= 'f'))
    return has_point ? HEX_FRACTION : HEX_WHOLE;
  if (c == '.' && !has_point)
    return state == HEX_WHOLE ? HEX_FRACTION : HEX_BARE_POINT;
  return lower == 'p' && state >= HEX_WHOLE ? HEX_MARK : HEX_NONE;
}

#endif // IPU_RUNTIME_LIBC_HEXFLOAT_H
