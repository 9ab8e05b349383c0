// A value is followed through every kind of copy, optimised or not.
// RUN: sed -n 's|^// DO: ||p' %s > %t.lldb
// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -msupervisor -g $level %s -o %t.elf && \
// RUN:   %lldb %t.elf -o 'platform connect Sim21:tiles=4' -s %t.lldb \
// RUN:     | FileCheck %s || exit; \
// RUN: done

#include <ipu.h>
#include <stdlib.h>
#include <string.h>

float cells[16], out[16], in[16], halo[16], odd;
char letters[8], packed[16];
short narrow;
int wide, product, quotient, sorted[100], fixed;
volatile float zero;
volatile int size = sizeof out, four = 4, six = 6;

static int compare(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

int main(void) {
  int tile = ipu_tile_id();
  if (tile == 1)
    cells[3] = zero / zero;
  memcpy(out, cells, size);
  ipu_exchange(in, (tile + 1) % 4, out, size);
  memcpy(halo, in, size);

  memcpy(packed + 1, &halo[3], four);
  memcpy(&odd, packed + 1, four);

  letters[1] = four + six;
  letters[2] = six - four;
  memmove(letters + 3, letters + 1, four);
  narrow = letters[3];
  wide = *(volatile short *)&narrow;

  product = four * six;
  quotient = *(volatile int *)&product / four;
  for (int i = 0; i != 100; ++i)
    sorted[i] = (i * four * 2 + 5) % 101;
  qsort(sorted, 100, sizeof *sorted, compare);
  letters[0] = fixed = 42;
  extern volatile unsigned rows[6];
  void pass_on(unsigned);
  rows[0] = four * 1000;
  pass_on(four - 3);
  extern volatile long long shifted;
  shifted = (long long)four << 33;
}

// A library with no debug information, which moves a byte on with masks.
volatile unsigned rows[6];
volatile long long shifted;
__attribute__((nodebug, noinline)) void pass_on(unsigned byte) {
  for (unsigned row = 1; row != 6; ++row) {
    unsigned from = 8 * byte, to = 8 * (byte = (byte + 1) % 4);
    unsigned piece = rows[row - 1] >> from & 0xff;
    rows[row] = (rows[row] & ~(0xffu << to)) | piece << to;
  }
}

// DO: run
// DO: ipu origin -t 0 halo[3]
// CHECK-LABEL: ipu origin -t 0 halo[3]
// CHECK-NEXT: tile 0, halo[3] at {{.*}}: written by supervisor
// CHECK-NEXT:   in main at origin-copies.c:30
// CHECK-NEXT: tile 0, in[3] at {{.*}}: received from tile 1
// CHECK-NEXT:   in main at origin-copies.c:29
// CHECK-NEXT: tile 1, out[3] at {{.*}}: written by supervisor
// CHECK-NEXT:   in main at origin-copies.c:28
// CHECK-NEXT: tile 1, cells[3] at {{.*}}: written by supervisor
// CHECK-NEXT:   in main at origin-copies.c:27
// CHECK-NEXT: tile 1, $m0: NaN, computed by supervisor
// CHECK-NEXT:   in main at origin-copies.c:27
// CHECK-NEXT:   __divsf3; operands (1) $m0 = 0, (2) $m1 = 0
// CHECK-NEXT: (lldb)

// Byte by byte, and out of line.
// DO: ipu origin odd
// CHECK:      tile 0, odd at
// CHECK:      tile 0, packed[{{[1-4]}}] at
// CHECK:      __divsf3
// DO: ipu origin wide
// CHECK-LABEL: ipu origin wide
// CHECK:      tile 0, narrow at
// CHECK:      tile 0, letters[3] at
// CHECK:      tile 0, letters[1] at
// CHECK:      10, computed by supervisor
// CHECK-NEXT:   in main at origin-copies.c:35
// CHECK-NEXT:   add {{.*}} = {{4.* = 6|6.* = 4}}

// DO: ipu origin quotient
// CHECK-LABEL: ipu origin quotient
// CHECK:      6, computed by supervisor
// CHECK-NEXT:   in main at origin-copies.c:42
// CHECK-NEXT:   __divsi3; operands (1) $m0 = 24, (2) $m1 = 4{{$}}
// DO: ipu origin --operand 1 quotient
// CHECK:      __divsi3; {{.*}}; following 1
// CHECK-NEXT: tile 0, product at
// CHECK:      24, computed by supervisor
// DO: ipu origin quotient -o 2
// CHECK:      tile 0, four at {{.*}}: never written
// DO: ipu origin quotient -o 1,3
// CHECK:      error: there is no operand 3: the computation at origin-copies.c:41 has 2
// DO: ipu origin quotient -o 2,1
// CHECK:      error: there is no operand 1: the chain does not end at a computation
// DO: ipu origin quotient -o 0
// CHECK:      error: '0' is not the number of an operand

// DO: ipu origin sorted[10]
// CHECK-LABEL: ipu origin sorted[10]
// CHECK:      tile 0, sorted[89] at
// CHECK-NEXT:   in main at origin-copies.c:44
// DO: ipu origin letters[0]
// CHECK-LABEL: ipu origin letters[0]
// CHECK:      the constant 42, set by supervisor

// DO: ipu origin ((char *)&rows[5])[2]
// CHECK:      tile 0, rows[5]+2 at
// CHECK-NEXT:   in main at origin-copies.c:50
// CHECK-NEXT: ... 4 copies by the library on tile 0, which --all shows
// CHECK-NEXT: tile 0, rows[0]+1 at
// CHECK:      4000, computed by
// DO: ipu origin --all ((char *)&rows[5])[2]
// CHECK:      tile 0, rows[3] at

// DO: ipu origin shifted
// CHECK-LABEL: ipu origin shifted
// CHECK:      8, computed by

// DO: ipu origin --go halo[3]
// CHECK:      Process 2 stopped
// CHECK:      main at origin-copies.c:27
