//===-- Assembly.inc ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Shared by the runtime's assembly files.

  .cfi_sections .debug_frame

// Opens a function in a section of its own, with the unwinding rules of a leaf.
.macro FUNCTION name
  .section .text.\name, "ax", @progbits
  .globl \name
  .type \name, @function
  .p2align 2
\name:
  .cfi_startproc
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

// Gives a function a second name.
.macro ALIAS name, function
  .globl \name
  .type \name, @function
  .set \name, \function
.endm
