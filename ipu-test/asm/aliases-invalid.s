# RUN: not llvm-mc %s 2>&1 >/dev/null \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:1: error: 'nop' takes 0 operands, not 1
nop $m0
# CHECK: :[[#@LINE+1]]:10: error: expected an $a register
mov $a0, $m0
# CHECK: :[[#@LINE+1]]:6: error: expected an $m register, an $a register or an $a pair such as $a0:1
zero $a0:3
# CHECK: :[[#@LINE+1]]:16: error: expected a constant in [-32768, 32767]{{$}}
adds $m0, $m0, 32768
# CHECK: :[[#@LINE+1]]:16: error: expected a constant in [0, 65535]
addz $m0, $m0, -1
# CHECK: :[[#@LINE+1]]:15: error: expected a constant in [-32767, 32767]
sub $m0, $m0, -32768
# CHECK: :[[#@LINE+1]]:14: error: expected a constant that is known here; use 'setzi' for an address
ldconst $m0, label
# CHECK: :[[#@LINE+1]]:14: error: expected a 32-bit constant
ldconst $m0, 0x100000000
# CHECK: :[[#@LINE+1]]:9: error: expected an $a register or an $m register
ldconst $a0:1, 1
# CHECK: :[[#@LINE+1]]:1: error: 'ldconst' takes 2 operands, not 1
ldconst $m0
# CHECK: :[[#@LINE+1]]:1: error: 'ld32' takes 3 or 4 operands, not 2
ld32 $m0, $m1
# CHECK: :[[#@LINE+1]]:16: error: expected a constant in [0, 4095]
ld32 $m0, $m1, 4096
# CHECK: :[[#@LINE+1]]:16: error: expected a constant in [0, 4095]
st32 $m0, $m1, $m2
# CHECK: :[[#@LINE+1]]:1: error: 'ld32step' takes 4 operands, not 3
ld32step $m0, $m1+=, 1
