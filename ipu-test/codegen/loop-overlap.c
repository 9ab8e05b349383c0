// A load may go early if the iteration before does not store to it.
// RUN: %scalar %s -fno-discard-value-names -mllvm -stop-after=colossus-loop-overlap \
// RUN:   | FileCheck %s --implicit-check-not=colossus.early \
// RUN:     --implicit-check-not='body.plain:'

#define LOOP(statement)                                                        \
  for (int i = 0; i < n; ++i)                                                  \
  statement

// CHECK-LABEL: define {{.*}} @restricted(
// CHECK: load float{{.*}} !colossus.early
void restricted(float *restrict to, float *from, int n) {
  LOOP(to[i] = 3 * from[i]);
}

// CHECK-LABEL: define {{.*}} @two_apart(
// CHECK: load float{{.*}} !colossus.early
void two_apart(float *x, int n) { LOOP(x[i + 2] = 3 * x[i]); }

// CHECK-LABEL: define {{.*}} @unknown_index(
// CHECK: load i32{{.*}} !colossus.early
void unknown_index(float *x, int *index, int n) { LOOP(x[index[i]] *= 3); }

// The load reads half of what was stored an iteration before.
typedef float Pair __attribute__((vector_size(8), aligned(4)));
// CHECK-LABEL: define {{.*}} @partly(
void partly(float *x, int n) {
  LOOP(*(Pair *)&x[2 * i + 1] = 3 * *(Pair *)&x[2 * i]);
}

// CHECK-LABEL: define {{.*}} @tested(
// CHECK: icmp ult i32 {{.*}}, 7
// CHECK: body.plain:
// CHECK: store float
// CHECK: load float{{.*}} !colossus.early
void tested(float *to, float *from, int n) { LOOP(to[i] = 3 * from[i]); }

// CHECK-LABEL: define {{.*}} @other_strides(
void other_strides(float *to, float *from, int n) {
  LOOP(to[2 * i] = 3 * from[i]);
}

// A loop with no counter is not pipelined, so a copy would be wasted.
// CHECK-LABEL: define {{.*}} @uncounted(
void uncounted(float *to, float *from, unsigned long long n) {
  for (; n; --n)
    *to++ = 3 * *from++;
}
