// Main and aux instructions take turns, as far as the registers allow.
// RUN: %scalar %s | %check-bundles %s

// CHECK-LABEL: four:
// CHECK-COUNT-4: { {{ld|st}}32 {{.*}} ; f32mul {{.*}} }
void four(float *restrict to, const float *from, float k) {
  to[0] = k * from[0];
  to[1] = k * from[1];
  to[2] = k * from[2];
  to[3] = k * from[3];
}

// CHECK-LABEL: two_chains:
// CHECK-COUNT-3: { {{mul|xor}} {{.*}} ; f32{{.*}} }
float two_chains(int *to, int a, int b, float x, float y) {
  *to = (a * b ^ a) * b;
  return (x * y - x) / y;
}

// A load does not pass a store that it may depend on.
// CHECK-LABEL: aliased:
// CHECK:      ld32
// CHECK-NEXT: f32mul
// CHECK-NEXT: st32
// CHECK-NEXT: ld32
void aliased(float *to, const float *from, float k) {
  to[0] = k * from[0];
  to[1] = k * from[1];
}

// Early loads would pair, but nothing is spilt for them.
// CHECK-LABEL: pressure:
// CHECK-NOT: $m11
// CHECK: br $m10
float pressure(const float *a, float x) {
#pragma unroll
  for (int i = 0; i < 32; ++i)
    x = (x * x + x) * x + a[i];
  return x;
}
