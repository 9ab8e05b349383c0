//===-- rounding.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_ROUNDING_H
#define IPU_RUNTIME_INCLUDE_IPU_ROUNDING_H

/// Rounds the float with the bits \p __word to a narrower format, to nearest
/// and ties to even. Gives the exponent and fraction fields, with no sign and
/// no upper limit.
inline unsigned __ipu_round_magnitude(unsigned __word, int __fraction_bits,
                                      int __bias) {
  int __exponent = int(__word >> 23 & 0xff) - 127 + __bias;
  unsigned __significand = (__word & 0x7fffff) | 0x800000;
  int __dropped = 23 - __fraction_bits;
  if (__exponent < 1) {
    __dropped += 1 - __exponent;
    __exponent = 1;
  }
  if (__dropped > 24)
    return 0;
  unsigned __odd = __significand >> __dropped & 1;
  __significand += (1u << (__dropped - 1)) - 1 + __odd;
  // The leading bit, and any carry, add to the exponent.
  return (unsigned(__exponent - 1) << __fraction_bits) +
         (__significand >> __dropped);
}

#endif // IPU_RUNTIME_INCLUDE_IPU_ROUNDING_H
