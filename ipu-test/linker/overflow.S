// Memory can be filled to its last byte, and the linker counts any excess.
// DEFINE: %{link} = clang -nostdlib %s -o %t

// RUN: %{link} -march=ipu21 -DCODE=0x34000 -DDATA=0x68000
// RUN: %{link} -march=ipu21 -DINTERLEAVED=0x68000
// RUN: %{link} -march=ipu1 -DCODE=0x20000 -DINTERLEAVED=0x20000

// RUN: not %{link} -march=ipu21 -DCODE=0x34010 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: error: code does not fit in the executable region of ipu21 (0x4c000-0x7ffff): overflowed by 16 bytes
// TEXT-NEXT: >>> .text: 213008 bytes at 0x4c000

// RUN: not %{link} -march=ipu1 -DDATA=0x40000 2>&1 | FileCheck %s --check-prefix=ALL
// ALL: error: the program does not fit in the tile memory of ipu1 (0x40000-0x7ffff): overflowed by 8 bytes
// ALL-NEXT: >>> .text: 8 bytes
// ALL-NEXT: >>> .bss: 262144 bytes

// RUN: not %{link} -march=ipu2 -DINTERLEAVED=0x68020 2>&1 | FileCheck %s --check-prefix=TOP
// TOP: error: interleaved data does not fit in the interleaved region of ipu2 (0x80000-0xe7fff): overflowed by 32 bytes

// RUN: not %{link} -march=ipu2 -Wl,-Ttext=0x40000 2>&1 | FileCheck %s --check-prefix=LOW
// LOW: error: section '.text' starts 49152 bytes below the executable region of ipu2

#ifndef CODE
#define CODE 8
#endif

  .globl _start
_start:
  bri _start
  .zero CODE - 4

#ifdef DATA
  .bss
  .zero DATA
#endif

#ifdef INTERLEAVED
  .section .interleaved, "aw", @nobits
  .zero INTERLEAVED
#endif
