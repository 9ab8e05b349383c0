// A counted loop gets rpt, brnzdec or a plain branch, whichever is best.
// RUN: %scalar %s | %check-bundles %s --check-prefixes=CHECK,SPEED
// RUN: %scalar %s -Os | %check-bundles %s --check-prefixes=CHECK,SIZE

// A count of zero needs no test. Padding is for speed only.
// CHECK-LABEL: copy:
// SPEED-NOT:  brz
// SPEED:      { rpt $m2, 1 ; fnop }
// SPEED-NEXT: .LBB
// SPEED-NEXT: { ld32 [[V:\$m[0-9]]], $m1, $m15, 0 ; fnop }
// SPEED-NEXT: { st32 [[V]], $m0, $m15, 0 ; fnop }
// SPEED-NEXT: .LBB
// SPEED-NEXT: br $m10
// SIZE:       brz $m2,
// SIZE-NEXT:  add $m6, $m2, -1
// SIZE:       brnzdec $m6,
void copy(volatile int *to, volatile int *from, unsigned short n) {
  for (int i = 0; i < n; ++i)
    *to = *from;
}

// CHECK-LABEL: one_no_op:
// CHECK:      rpt $m0, 0
// CHECK:      { nop ; f32mul $a0, $a0, $a0 }
float one_no_op(float x, unsigned short n) {
  for (int i = 0; i < n; ++i)
    x *= x;
  return x;
}

// What is between the test and the loop must not run for a count of zero.
// CHECK-LABEL: guarded_load:
// CHECK: brz $m2,
// CHECK: ld32
// CHECK: rpt $m2, 0
void guarded_load(int *restrict to, const int *from, unsigned short n) {
  for (int i = 0; i < n; ++i)
    to[i] = *from;
}

// CHECK-LABEL: guarded_alloca:
// CHECK: brz $m0,
// CHECK: mov $m11,
void callee(void);
void guarded_alloca(unsigned short n, unsigned size) {
  if (n) {
    volatile int *p = __builtin_alloca(size);
    for (int i = 0; i < n; ++i)
      p[i] = i;
  }
  callee();
}

#define TIMES4(x) x x x x

// CHECK-LABEL: much_padding:
// CHECK-NOT: rpt
// CHECK: brnzdec
void much_padding(volatile int *p, unsigned short n) {
  for (int i = 0; i < n; ++i) {
    TIMES4(TIMES4(*p = 0;))
  }
}

#define PAIRS256 TIMES4(TIMES4(TIMES4(TIMES4(*p = x; x *= k;))))

// CHECK-LABEL: longest_body:
// CHECK: rpt $m1, 255
float longest_body(volatile float *p, unsigned short n, float x, float k) {
  for (int i = 0; i < n; ++i) {
    PAIRS256
  }
  return x;
}

// CHECK-LABEL: too_long:
// CHECK-NOT: rpt
// CHECK: brnzdec
float too_long(volatile float *p, unsigned short n, float x, float k) {
  for (int i = 0; i < n; ++i) {
    PAIRS256 *p = x;
  }
  return x;
}

// CHECK-LABEL: with_assembly:
// CHECK-NOT: rpt
// CHECK: brnzdec
void with_assembly(unsigned short n) {
  for (int i = 0; i < n; ++i)
    __asm__ volatile("nop");
}

// CHECK-LABEL: with_call:
// CHECK-NOT: rpt
// CHECK: call $m10
// CHECK-NEXT: brnzdec $m7,
void with_call(unsigned short n) {
  for (int i = 0; i < n; ++i)
    callee();
}

// CHECK-LABEL: spilt_counter:
// CHECK-NOT: {{rpt|brnzdec}}
// CHECK: add [[N:\$m[0-9]+]], [[N]], -1
// CHECK: brnz [[N]],
void spilt_counter(unsigned short n) {
  for (int i = 0; i < n; ++i)
    __asm__ volatile("" ::
                         : "$m0", "$m1", "$m2", "$m3", "$m4", "$m5", "$m6",
                           "$m7", "$m8", "$m9", "$m10");
}

// The branch that follows a body does not pair with its last instruction.
// CHECK-LABEL: branch_after:
// CHECK:      rpt $m0, 0
// CHECK-NEXT: .LBB
// CHECK-NEXT: { nop ; f32mul {{.*}} }
// CHECK-NEXT: bri
void use(float);
void branch_after(float x, unsigned char n, int rarely) {
  if (__builtin_expect(rarely, 0))
    for (int i = 0; i < n; ++i)
      x *= x;
  use(x);
  use(x);
}
