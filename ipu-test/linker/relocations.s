# Known words, from source to image.
# RUN: clang -march=ipu21 -c %s -o %t.o
# RUN: llvm-objdump -r %t.o | FileCheck %s --check-prefix=NAMES
# RUN: ld.lld %t.o -o %t --defsym=a=0x40388 --defsym=f=0x40358 --defsym=v=0x50004
# RUN: llvm-readelf -x .text -x .data %t | FileCheck %s

# NAMES: R_COLOSSUS_20 a
# NAMES: R_COLOSSUS_19_S2 f
# NAMES: R_COLOSSUS_RUN v
# CHECK: 0x0004c000 88030419 d6000118 01000114
  .supervisor
  .globl _start
_start:
  setzi $m0, a
  call $m0, f
  run $m0, $m0, v

# NAMES: R_COLOSSUS_64 v+0x4
# NAMES: R_COLOSSUS_RELATIVE_16_S2 v
# CHECK: 08000500 00000000 0110
  .data
  .quad v + 4
  .short v@relative@16@s2
