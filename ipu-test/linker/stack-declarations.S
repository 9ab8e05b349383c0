// A stack declaration draws a warning if it names no symbol, or too few bytes.
// RUN: clang -c %s -o %t.o
// RUN: clang -nostdlib %t.o -o %t 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: clang -r %t.o -o %t.r.o
// RUN: clang -nostdlib %t.r.o -o %t 2>&1 | FileCheck %s --implicit-check-not=warning

// Collected functions are still symbols.
// RUN: clang -nostdlib %t.o -o %t -Wl,--gc-sections 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING --implicit-check-not=warning

// RUN: printf '#include <poplar/StackSizeDefs.hpp>\nDEF_STACK_USAGE(64, main); DEF_STACK_USAGE(0, "mian"); \
// RUN:   int main(int n, char **v) { volatile int frame[100]; return frame[n] = 0; }' > %t.c
// RUN: clang -O2 %t.c -o %t 2>&1 | FileCheck %s --check-prefix=COMPILED
// COMPILED: warning: 'main' is declared to use 64 bytes of stack, but uses 40{{.$}}
// COMPILED: warning: the stack declaration of 'mian' names no symbol

#include <poplar/StackSizeDefs.hpp>

.macro FUNCTION name, bytes, callee
  .section .text.\name, "ax"
  .type \name, @function
\name:
  add $sp, $sp, -\bytes
  .ifnb \callee
  call $lr, \callee
  .endif
  add $sp, $sp, \bytes
  br $lr
  .size \name, . - \name
.endm

// CHECK: warning: the stack declaration of 'Group' names no symbol
// CHECK-NEXT: >>> declared in {{.*}}.o
// MISSING: warning: the stack declaration of 'Group' names no symbol
DEF_STACK_USAGE 0 Group

DEF_STACK_USAGE 16 exact
  .globl exact
FUNCTION exact, 16

// CHECK: warning: 'short' is declared to use 8 bytes of stack, but uses 16{{$}}
DEF_STACK_SIZE_OWN 8 short
FUNCTION short, 16

// CHECK: warning: '.text.section' is declared to use 0 bytes of stack, but uses 8{{$}}
DEF_STACK_USAGE 0 .text.section
FUNCTION section, 8

DEF_STACK_SIZE_OWN 8 own
FUNCTION own, 8, exact

// CHECK: warning: 'total' is declared to use 8 bytes of stack, but uses 32 with its callees
DEF_STACK_USAGE 8 total
FUNCTION total, 8, own

DEF_STACK_USAGE 800 recursive
FUNCTION recursive, 8, recursive

// Neither a register that only shares the name, nor the next function, counts.
  .text
  .worker
  .globl _start
DEF_STACK_USAGE 0 _start
_start:
  exitz $mzero
DEF_STACK_USAGE 0 counting
counting:
  setzi $m11, 64
  add $m11, $m11, -8
  exitz $mzero
