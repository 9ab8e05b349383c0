# RUN: not llvm-mc -mcpu=ipu2 %s 2>&1 >/dev/null \
# RUN:   | FileCheck %s --implicit-check-not=error:

## Statements.
# CHECK: :[[#@LINE+1]]:1: error: unknown instruction 'f32ad'; did you mean 'f32add'?
f32ad $a0, $a0, $a0
# CHECK: :[[#@LINE+1]]:1: error: unknown instruction 'frobnicate'{{$}}
frobnicate
# CHECK: :[[#@LINE+1]]:1: error: 'add' takes 3 operands, not 2
add $m0, $m1
# CHECK: :[[#@LINE+1]]:1: error: 'br' takes 1 operand, not 2
br $m0, $m1
# CHECK: :[[#@LINE+1]]:14: error: expected ',' or the end of the statement
add $m0, $m1 $m2
# CHECK: :[[#@LINE+1]]:14: error: expected an operand after ','
add $m0, $m1,

## Modes and architectures.
# CHECK: :[[#@LINE+1]]:1: error: 'sync' is only for the supervisor, and this is not '.supervisor' code
sync 2
# CHECK: :[[#@LINE+1]]:1: error: this form of 'swap8' needs ipu21, but the target is ipu2
swap8 $a0, $a1
# CHECK: :[[#@LINE+1]]:14: error: $CR is only for the supervisor
get $m0, 1 + $CR
# CHECK: :[[#@LINE+1]]:10: error: $FP_NFMT needs ipu21, but the target is ipu2
get $a0, $FP_NFMT
.supervisor
.allow_invalid_execution_mode
.error_on_invalid_execution_mode
# CHECK: :[[#@LINE+1]]:1: error: 'exitz' is only for workers, and this is not '.worker' code
exitz $m0
.worker

## Registers.
# CHECK: :[[#@LINE+1]]:5: error: expected an $m register, not a symbol
add $m16, $m0, $m0
# CHECK: :[[#@LINE+1]]:5: error: expected an $m register, not a symbol
add $M0, $m0, $m0
# CHECK: :[[#@LINE+1]]:10: error: expected an $a register
and $a0, $m0, 1
# CHECK: :[[#@LINE+1]]:14: error: expected an $a pair such as $a0:1
not64 $a0:1, $a2
# CHECK: :[[#@LINE+1]]:17: error: expected an $a pair such as $a0:1 or a broadcast such as $a0:B
f32v2add $a0:1, $m2, $a4:5
# CHECK: :[[#@LINE+1]]:17: error: ':' must follow a numbered register, such as $a4
f32v2add $a0:1, $azero:B, $a4:5
# CHECK: :[[#@LINE+1]]:10: error: instructions take groups of 2 or 4 $a registers
f32v4acc $a0:7
# CHECK: :[[#@LINE+1]]:10: error: the last register is number 15
f32v4acc $a14:17
# CHECK: :[[#@LINE+1]]:8: error: the last pair of $m registers is $m10:11
tapack $m12:13, $m0, $m0, $m0
# CHECK: :[[#@LINE+1]]:11: error: expected the number of the group's last register, B, BL or BU
not64 $a0:x, $a0:1
# CHECK: :[[#@LINE+1]]:16: error: expected an $m register
ldz8 $m0, $m1, $azero, 0
.allow_invalid_operands
.error_on_invalid_operands
# CHECK: :[[#@LINE+1]]:7: error: a group of 2 registers must start at a multiple of 2
not64 $a1:2, $a0:1

## Marks.
# CHECK: :[[#@LINE+1]]:20: error: expected '+=' after this register
ld32step $m0, $m1, $m2, 1
# CHECK: :[[#@LINE+1]]:29: error: expected '>>' after this register
ldb16b16 $a0:1, $m0, $m1++, $m2@
# CHECK: :[[#@LINE+1]]:16: error: expected no mark after this register
ld32 $m0, $m1, $m2+=, 1
# CHECK: :[[#@LINE+1]]:11: error: expected '+=' or '++'
ld32 $m0, $m1+4, 1

## Immediates.
# CHECK: :[[#@LINE+1]]:15: error: expected a constant in [-32768, 32767] or a constant in [0, 65535]
add $m0, $m0, 65536
# CHECK: :[[#@LINE+1]]:14: error: expected a 32-bit constant whose low 20 bits are zero or a constant in [0, 4095]
or $m0, $m0, 0x100001
# CHECK: :[[#@LINE+1]]:21: error: expected an $m register or a constant in [0, 4095], not a symbol
ld32 $m0, $m1, $m2, later
# CHECK: :[[#@LINE+1]]:5: error: expected a label or a word address in [0, 524287]
bri 0x80000
# CHECK: :[[#@LINE+1]]:10: error: expected a label or a word address
brz $m0, $m1
# CHECK: :[[#@LINE+1]]:16: error: a register cannot be part of an expression
setzi $m0, 1 + $m1
# CHECK: :[[#@LINE+1]]:12: error: a decimal must be a whole operand and end in 'h'
setzi $a0, 1.5
# CHECK: :[[#@LINE+1]]:16: error: a decimal must be a whole operand
setzi $a0, 1 + 1.5h
# CHECK: :[[#@LINE+1]]:12: error: the largest half is 65504.0h
setzi $a0, 70000.0h
# CHECK: :[[#@LINE+1]]:7: error: expected a 16-bit integer or a half literal such as 1.5h
.half $a0
# CHECK: :[[#@LINE+1]]:7: error: expected a 16-bit integer
.half 65536
# CHECK: :[[#@LINE+1]]:7: error: out of range literal value
.byte 256
