# A relocatable link keeps each record in a section of its own.
# RUN: clang -c %s -o %t.o
# RUN: clang -r %t.o %t.o -o %t.both.o
# RUN: llvm-readelf -S %t.both.o | FileCheck %s
# CHECK-COUNT-2: ] .stack_sizes PROGBITS {{[0-9a-f]+ [0-9a-f]+}} 000005

f:
  br $lr

  .section .stack_sizes
  .long f
  .uleb128 8
