//===-- stores.S ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The narrowest store instruction writes a word, so narrower and misaligned
// stores are calls: the address in $m0, the value in $m1. Each rewrites whole
// words, so two workers that write parts of one word race.

#include "Assembly.inc"

// Stores the low \bytes bytes of $m1 at $m0, within one word.
.macro MERGE bytes
  andc $m2, $m0, 3
  ld32 $m3, $m2, $mzero, 0
  and $m4, $m0, 3
  shl $m4, $m4, 3
  shr $m5, $m3, $m4
  xor $m5, $m5, $m1
  .if \bytes == 1
  and $m5, $m5, 0xff
  .else
  sort4x16lo $m5, $m5, $mzero
  .endif
  shl $m5, $m5, $m4
  xor $m3, $m3, $m5
  st32 $m3, $m2, $mzero, 0
.endm

// Stores \count pieces of \bytes bytes each.
.macro STORE name, bytes, count
FUNCTION \name
  MERGE \bytes
  .rept \count - 1
  shr $m1, $m1, 8 * \bytes
  add $m0, $m0, \bytes
  MERGE \bytes
  .endr
  br $lr
END \name
.endm

STORE __st8, 1, 1
STORE __st16, 2, 1
STORE __st16_misaligned, 1, 2
STORE __st32_align1, 1, 4
STORE __st32_align2, 2, 2

ALIAS __supervisor_st16_misaligned, __st16_misaligned
ALIAS __supervisor_st32_align1, __st32_align1
ALIAS __supervisor_st32_align2, __st32_align2

// Workers store a half or a float from $a0.
.macro STORE_FLOAT name, store
FUNCTION \name
  atom $m1, $a0
  bri \store
END \name
.endm

  .worker
STORE_FLOAT __st16f, __st16
STORE_FLOAT __st16f_misaligned, __st16_misaligned
STORE_FLOAT __st32f_align1, __st32_align1
STORE_FLOAT __st32f_align2, __st32_align2
