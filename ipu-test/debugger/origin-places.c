// RUN: clang -march=ipu21 -g -O1 %s -o %t.elf
// RUN: sed -n 's|^// DO: ||p' %s > %t.lldb
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=1' -s %t.lldb | FileCheck %s

volatile struct State {
  char letter;
  short counts[3];
  unsigned low : 3, high : 4, wide : 20;
} state;

__attribute__((noinline)) void fill(volatile struct State *s, int *in_register) {
  s->low = 1;
  s->high = 2;
  s->wide = 3;
  s->counts[1] = 4;
  s->letter = 5;
  *in_register = 6;
}

int main(void) {
  int result;
  fill(&state, &result);
  return result;
}

// An exited tile has no frame.
// DO: run
// DO: ipu origin state.low
// CHECK:      tile 0, state.low at {{.*}}: written by worker 0
// CHECK-NEXT:   in fill at origin-places.c:12
// DO: ipu origin state.counts[1]
// CHECK:      tile 0, state.counts[1] at {{.*}}: written by worker 0
// CHECK-NEXT:   in fill at origin-places.c:15
// DO: ipu origin --size 1 &state
// CHECK:      tile 0, state.letter at
// CHECK-NEXT:   in fill at origin-places.c:16
// DO: ipu origin state.counts + 1 --size 2
// CHECK:      tile 0, state.counts[1] at

// DO: breakpoint set -l 17
// DO: ipu reverse continue
// DO: ipu origin s->high
// CHECK:      tile 0, s->high at
// CHECK-NEXT:   in fill at origin-places.c:13
// DO: ipu origin state.wide
// CHECK:      tile 0, state.wide at
// CHECK-NEXT:   in fill at origin-places.c:14
// CHECK:      the constant 3, set by
// DO: ipu origin in_register
// CHECK:      tile 0, in_register from {{.*}}, computed by worker 0
// CHECK-NEXT:   in main at origin-places.c:2
// DO: ipu origin $sp
// CHECK:      tile 0, $sp at 0xe7
