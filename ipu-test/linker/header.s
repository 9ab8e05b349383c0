# RUN: clang -march=ipu1 -c %s -o %t.1.o
# RUN: clang -march=ipu2 -c %s -o %t.2.o
# RUN: clang -c %s -o %t.21.o
# RUN: ld.lld %t.1.o -o %t && llvm-readelf -h %t | FileCheck %s -DFLAGS=0x1 -DBASE=0x40000
# RUN: ld.lld %t.2.o -o %t && llvm-readelf -h %t | FileCheck %s -DFLAGS=0x2 -DBASE=0x4C000
# RUN: ld.lld %t.21.o -o %t && llvm-readelf -h %t | FileCheck %s -DFLAGS=0x21 -DBASE=0x4C000
# CHECK: Class: ELF32
# CHECK: OS/ABI: Standalone App
# CHECK: Machine: f8
# CHECK: Entry point address: [[BASE]]
# CHECK: Flags: [[FLAGS]]{{$}}

## Tools know the format, and take the CPU from the flags.
# RUN: llvm-objdump -f %t | FileCheck %s --check-prefix=FORMAT
# FORMAT: file format elf32-colossus
# FORMAT: architecture: colossus
# RUN: echo 'f8v4class $a0, $a1' | clang -march=ipu21 -x assembler -c - -o %t.f8.o
# RUN: llvm-objdump -d %t.f8.o | FileCheck %s --check-prefix=CPU
# CPU: f8v4class

## The first architecture wins, with a warning.
# RUN: ld.lld %t.2.o %t.1.o -o %t 2>&1 | FileCheck %s --check-prefix=MIXED
# RUN: llvm-readelf -h %t | FileCheck %s -DFLAGS=0x2 -DBASE=0x4C000
# MIXED: warning: {{.*}}.1.o is for ipu1, but {{.*}}.2.o and the output are for ipu2

## Raw data has none.
# RUN: ld.lld -m elf32colossus -b binary %s -e 0x4c000 -o %t
# RUN: llvm-readelf -h %t | FileCheck %s -DFLAGS=0x0 -DBASE=0x4C000

# RUN: cp %t.1.o %t.bad.o
# RUN: printf '\007' | dd of=%t.bad.o bs=1 seek=36 conv=notrunc
# RUN: not ld.lld %t.bad.o -o %t 2>&1 | FileCheck %s --check-prefix=UNKNOWN
# UNKNOWN: bad.o: unknown IPU architecture 0x7 in e_flags

# RUN: not ld.lld -shared %t.1.o -o %t 2>&1 | FileCheck %s --check-prefix=STATIC
# STATIC: tile programs are static

  .weak _start
_start:
  bri _start
