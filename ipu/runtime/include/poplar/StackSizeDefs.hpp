//===-- StackSizeDefs.hpp ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_STACKSIZEDEFS_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_STACKSIZEDEFS_HPP

// How assembly records the stack that it needs.

// The flags of a section of worker code: allocated, executable, and bit 30.
#define FUNCTION_IS_WORKER "0x40000006"

#ifdef __ASSEMBLER__
// clang-format off

// The bytes that a function or a section uses itself.
.macro DEF_STACK_SIZE_OWN size name
  .pushsection ".stack_sizes.\name", "", @progbits
  .long \name
  .uleb128 \size
  .popsection
.endm

// The bytes that it uses together with all that it calls.
.macro DEF_STACK_USAGE size name
  DEF_STACK_SIZE_OWN ((\size)|0x80000000), \name
.endm

// clang-format on
#endif

#endif // IPU_RUNTIME_INCLUDE_POPLAR_STACKSIZEDEFS_HPP
