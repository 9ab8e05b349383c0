// A loop is counted if its count is known on entry, and is a rpt if that count
// is sure to fit the CPU's counter.

// RUN: %scalar %s | %check-bundles %s --check-prefixes=CHECK,MK2
// RUN: %scalar %s -march=ipu2 | %check-bundles %s --check-prefixes=CHECK,MK2
// RUN: %scalar %s -march=ipu1 | %check-bundles %s --check-prefixes=CHECK,MK1
// RUN: %scalar %s -msupervisor | FileCheck %s --check-prefix=BRANCH \
// RUN:   --implicit-check-not=rpt --implicit-check-not={
// RUN: %scalar %s -mboth | FileCheck %s --check-prefix=BRANCH \
// RUN:   --implicit-check-not=rpt --implicit-check-not={
// RUN: %scalar %s -O0 | not grep -E 'rpt|brnzdec|step|[{]'
// BRANCH: brnzdec

#define SUM(count)                                                             \
  int sum = 0;                                                                 \
  for (unsigned i = 0; i < (count); ++i)                                       \
    sum += a[i];                                                               \
  return sum

// CHECK-LABEL: by_type:
// MK2: rpt $m1, 1
// MK1: brnzdec
int by_type(int *a, unsigned short n) { SUM(n); }

// CHECK-LABEL: by_byte:
// CHECK: rpt $m1, 1
int by_byte(int *a, unsigned char n) { SUM(n); }

// CHECK-LABEL: by_mask:
// CHECK: rpt $m{{[0-9]}}, 1
int by_mask(int *a, unsigned n) { SUM(n & 4095); }

// CHECK-LABEL: by_assumption:
// CHECK: rpt $m1, 1
int by_assumption(int *a, unsigned n) {
  __builtin_assume(n <= 4095);
  SUM(n);
}

// CHECK-LABEL: by_test:
// CHECK: rpt $m1, 1
int by_test(int *a, unsigned n) {
  if (n > 1000)
    return -1;
  SUM(n);
}

// CHECK-LABEL: shared_by_workers:
// CHECK: rpt $m{{[0-9]}}, 1
int shared_by_workers(int *a, unsigned char worker, unsigned n) {
  int sum = 0;
  for (unsigned i = worker; i < (n & 0x3fff); i += 6)
    sum += a[i];
  return sum;
}

// CHECK-LABEL: largest_for_mk1:
// CHECK: rpt 4095, 1
int largest_for_mk1(int *a) { SUM(4095); }

// CHECK-LABEL: too_large_for_mk1:
// MK2: setzi [[N:\$m[0-9]]], 4096
// MK2: rpt [[N]], 1
// MK1: setzi [[N:\$m[0-9]]], 4095
// MK1: brnzdec [[N]]
int too_large_for_mk1(int *a) { SUM(4096); }

// CHECK-LABEL: one_too_many:
// CHECK-NOT: rpt
// CHECK: brnzdec
int one_too_many(int *a, unsigned short n) { SUM(n + 1u); }

// CHECK-LABEL: any_count:
// CHECK-NOT: rpt
// CHECK: brnzdec
int any_count(int *a, unsigned n) { SUM(n); }

// CHECK-LABEL: wide_count:
// CHECK-NOT: {{rpt|brnzdec}}
void wide_count(volatile int *a, unsigned long long n) {
  for (unsigned long long i = 0; i < n; ++i)
    *a = 0;
}

// CHECK-LABEL: unknown_count:
// CHECK-NOT: {{rpt|brnzdec}}
int *unknown_count(int *a) {
  while (*a)
    ++a;
  return a;
}

// CHECK-LABEL: nest:
// CHECK-DAG: rpt
// CHECK-DAG: brnzdec
int nest(int **rows, unsigned height, unsigned char width) {
  int sum = 0;
  for (unsigned y = 0; y < height; ++y)
    for (unsigned x = 0; x < width; ++x)
      sum += rows[y][x];
  return sum;
}

// CHECK-LABEL: early_exit:
// CHECK-NOT: rpt
// CHECK: brnzdec
int early_exit(int *a, unsigned char n) {
  for (unsigned i = 0; i < n; ++i)
    if (a[i] < 0)
      return a[i];
  return 0;
}
