// The iterations of a loop overlap, and none reads beyond the data.
// RUN: %scalar %s | %check-bundles %s
// RUN: %scalar %s -Os | %check-bundles %s --check-prefix=SIZE

// The loads before the kernel make up for the iteration that it has less.
// CHECK-LABEL: dot:
// CHECK:      brz $m2,
// CHECK-NEXT: ld32step
// CHECK-NEXT: ld32step
// CHECK-NEXT: add $m2, $m2, -1
// CHECK-NEXT: { rpt $m2, 1 ; fnop }
// CHECK-NEXT: .LBB
// CHECK-NEXT: { ld32step {{.*}} ; f32mul {{.*}} }
// CHECK-NEXT: { ld32step {{.*}} ; f32add {{.*}} }
// CHECK-NEXT: .LBB
// CHECK-NEXT: f32mul
// CHECK-NEXT: f32add
// SIZE-LABEL: dot:
// SIZE:       f32mul
// SIZE-NOT:   f32mul
// SIZE:       br $m10
float dot(const float *a, const float *b, unsigned short n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i] * b[i];
  return sum;
}

// CHECK-LABEL: constant_count:
// CHECK-NOT: brz
// CHECK: rpt 999, 1
void constant_count(float *restrict to, const float *from, float k) {
  for (int i = 0; i < 1000; ++i)
    to[i] = k * from[i];
}

// A count of one skips the kernel, and the branch takes a slot.
// CHECK-LABEL: any_count:
// CHECK:      ld32step
// CHECK:      add $m1, $m1, -1
// CHECK:      brz $m1,
// CHECK:      [[KERNEL:.LBB[0-9_]+]]:
// CHECK-NEXT: { ld32step {{.*}} ; f32{{.*}} }
// CHECK-NEXT: { brnzdec $m6, [[KERNEL]] ; f32{{.*}} }
float any_count(const float *a, unsigned n) {
  float sum = 0;
  for (unsigned i = 0; i < n; ++i)
    sum += a[i] * a[i];
  return sum;
}

// The stores get a pointer of their own.
// CHECK-LABEL: in_place:
// CHECK:      rpt $m1, 1
// CHECK-NEXT: .LBB
// CHECK-NEXT: { ld32step {{.*}} ; f32mul {{.*}} }
// CHECK-NEXT: { st32step {{.*}} ; fnop }
void in_place(float *x, unsigned short n, float k) {
  for (int i = 0; i < n; ++i)
    x[i] *= k;
}

// CHECK-LABEL: in_order:
// CHECK:      rpt $m2, 2
// CHECK-NEXT: .LBB
// CHECK-NEXT: ld32step
// CHECK-NEXT: f32mul
// CHECK-NEXT: st32step
void in_order(volatile float *to, volatile float *from, unsigned short n) {
  for (int i = 0; i < n; ++i)
    to[i] = from[i] * 3;
}

// No more than four pairs are live at once in any schedule, but some of them
// cannot keep each value in one pair all round the loop.
// CHECK-LABEL: crowded:
// CHECK:     rpt
// CHECK-NOT: { {{.*}}$m11{{.*}} ;
// CHECK:     br $m10
typedef float float2 __attribute__((vector_size(8)));
typedef int int2 __attribute__((vector_size(8)));
void crowded(float2 *restrict g, const float2 *h, float2 limit) {
  for (int i = 0; i < 50; ++i) {
    int2 mask = (int2)(h[i] > limit);
    g[i] = (float2)((int2)h[i] & mask | (int2)g[i] & ~mask);
  }
}
