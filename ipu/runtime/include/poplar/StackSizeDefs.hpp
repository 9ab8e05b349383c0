//===-- StackSizeDefs.hpp ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_STACKSIZEDEFS_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_STACKSIZEDEFS_HPP

// How a function records the stack that it needs.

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
#else

/// At file scope: the bytes that `name`, a symbol or a string, uses together
/// with all that it calls. Only assembly inside a function can take an operand.
#define DEF_STACK_USAGE(size, name) __IPU_STACK_USAGE(size, name, __COUNTER__)
#define __IPU_STACK_USAGE(size, name, n) __IPU_STACK_RECORD(size, #name, n)
#define __IPU_STACK_RECORD(size, name, n)                                      \
  __attribute__((__used__, __nodebug__)) static void __ipu_stack_##n(void) {   \
    __asm__(".pushsection .stack_sizes.override." name ", \"\", @progbits\n"   \
            ".long " name "\n"                                                 \
            ".uleb128 %c0 | 0x80000000\n"                                      \
            ".popsection" ::"n"(size));                                        \
  }

#endif

#endif // IPU_RUNTIME_INCLUDE_POPLAR_STACKSIZEDEFS_HPP
