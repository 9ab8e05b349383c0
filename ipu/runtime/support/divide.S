//===-- divide.S ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Integer division, which stops the tile if the divisor is zero. Any context
// may run it. A word takes five instructions for each bit of its quotient.
// Wider operands go on to compiler-rt's routines, which the build names
// __unchecked_NAME.

#include "Assembly.inc"
#include "SystemCalls.h"

// Long division of $m0 by $m1, which goes to \small if the quotient is zero.
// Otherwise it leaves the remainder in $m0, above the last $m2 bits of the
// quotient. The first bit has no room there, and is added to \first.
.macro DIVIDE small, first
  brz $m1, __ipu_divide_by_zero
  cmpult $m2, $m0, $m1
  brnz $m2, \small
  // The divisor moves left until its first bit is under the dividend's.
  clz $m2, $m1
  clz $m3, $m0
  sub $m2, $m2, $m3
  shl $m1, $m1, $m2
  add $m3, $m1, -1
  cmpult $m6, $m3, $m0
  .ifnb \first
  add \first, \first, $m6
  .endif
  mul $m1, $m1, $m6
  sub $m0, $m0, $m1
  // The other steps divide by half of that, D. $m1 is D - 1, and $m3 is 2D - 1,
  // so one subtraction takes D from the remainder and sets the quotient's bit.
  shr $m1, $m3, 1
  mov $m5, $m2
  bri 2f
1:
  cmpult $m6, $m1, $m0
  mul $m6, $m6, $m3
  add $m0, $m0, $m0
  sub $m0, $m0, $m6
2:
  brnzdec $m5, 1b
.endm

// Puts the quotient's \first bit in place of the remainder.
.macro QUOTIENT first
  shr $m1, $m0, $m2
  sub $m1, \first, $m1
  shl $m1, $m1, $m2
  add $m0, $m0, $m1
.endm

// Negates \value if \sign is negative. `abs` would make 0 of the lowest number.
.macro NEGATE value, sign
  shrs $m2, \sign, 31
  xor \value, \value, $m2
  sub \value, \value, $m2
.endm

FUNCTION __udivsi3
  zero $m4
  DIVIDE 3f, $m4
  QUOTIENT $m4
  br $lr
3:
  zero $m0
  br $lr
END __udivsi3

FUNCTION __umodsi3
  DIVIDE 3f
  shr $m0, $m0, $m2
3:
  br $lr
END __umodsi3

// $m4 has the result's sign at its top, and the first bit at its bottom.
FUNCTION __divsi3
  xor $m4, $m0, $m1
  andc $m4, $m4, 1
  NEGATE $m0, $m0
  NEGATE $m1, $m1
  DIVIDE 3f, $m4
  and $m3, $m4, 1
  QUOTIENT $m3
  NEGATE $m0, $m4
  br $lr
3:
  zero $m0
  br $lr
END __divsi3

FUNCTION __modsi3
  mov $m4, $m0
  NEGATE $m0, $m0
  NEGATE $m1, $m1
  DIVIDE 3f
  shr $m0, $m0, $m2
3:
  NEGATE $m0, $m4
  br $lr
END __modsi3

// An alias could stand for a worker's division in a profile or a backtrace.
  .irp name, divsi3, udivsi3, modsi3, umodsi3
FUNCTION __supervisor_\name
  bri __\name
END __supervisor_\name
  .endr

  .irp name, divdi3, udivdi3, moddi3, umoddi3
FUNCTION __\name
  or $m4, $m2, $m3
  brnz $m4, __unchecked_\name
  bri __ipu_divide_by_zero
END __\name
  .endr

FUNCTION __ipu_divide_by_zero
  setzi $m0, SYSCALL_ABORT
  setzi $m1, .Lmessage
  bri _doSyscall
END __ipu_divide_by_zero

  .section .rodata.__ipu_divide_by_zero, "a"
.Lmessage:
  .asciz "integer division by zero"
