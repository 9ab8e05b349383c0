// An access advances its pointer, without being asked.
// RUN: %scalar %s | %check-bundles %s

#include <ipudef.h>

#define READ(type, name)                                                       \
  type name(const type **cursor) { \
    type value = **cursor; \
    ++*cursor; \
    return value; \
  }

// CHECK-LABEL: signed_byte:
// CHECK: lds8step $m{{[0-9]}}, $m15, $m{{[0-9]}}+=, 1
READ(signed char, signed_byte)
// CHECK-LABEL: unsigned_short:
// CHECK: ldz16step $m{{[0-9]}}, $m15, $m{{[0-9]}}+=, 1
READ(unsigned short, unsigned_short)
// CHECK-LABEL: one_half:
// CHECK: ldb16step $a0, $m15, $m{{[0-9]}}+=, 1
READ(half, one_half)
// CHECK-LABEL: two_floats:
// CHECK: ld64step $a0:1, $m15, $m{{[0-9]}}+=, 1
READ(float2, two_floats)

// CHECK-LABEL: backward:
// CHECK: st32step $a0, $m15, $m0+=, -128
float *backward(float *p, float value) {
  *p = value;
  return p - 128;
}

// CHECK-LABEL: too_far:
// CHECK-NOT: step
float *too_far(float *p, float value) {
  *p = value;
  return p + 128;
}

// CHECK-LABEL: by_register:
// CHECK-NOT: shl
// CHECK: stm32step $m1, $m0, $m2
int *by_register(int *p, int value, int stride) {
  *p = value;
  return p + stride;
}

// CHECK-LABEL: column:
// CHECK:      rpt
// CHECK:      ld32step $m{{[0-9]}}, $m15, $m0+=, $m2
// CHECK-NEXT: add
int column(const int *a, unsigned short n, int stride) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i * stride];
  return sum;
}

// CHECK-LABEL: fields:
// CHECK:      rpt $m1, 3
// CHECK-NOT:  add $m0
// CHECK:      ld32step
// CHECK-NOT:  add $m0
// CHECK:      ld32step
struct Point {
  int x, y, z;
};
int fields(const struct Point *p, unsigned short n) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += p[i].y * p[i].z;
  return sum;
}
