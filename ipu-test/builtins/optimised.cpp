// A pure builtin is shared, hoisted, dropped and folded. The others all stay.
// RUN: clang++ -O2 -S -emit-llvm %s -o - | FileCheck %s

extern "C" {

// CHECK-LABEL: @shared(
// CHECK:       call i32 @__builtin_ipu_swap8
// CHECK-NOT:   call {{.*}} @
unsigned shared(unsigned x, float y) {
  (void)__builtin_ipu_f32sigm(y);
  return __builtin_ipu_swap8(x) * __builtin_ipu_swap8(x);
}

// CHECK-LABEL: @hoisted(
// CHECK:       call float @__builtin_ipu_f32absadd
// CHECK:       phi
// CHECK-NOT:   call {{.*}} @
void hoisted(volatile float *to, float x, float y, int n) {
  for (int i = 0; i < n; ++i)
    if (i & 1)
      *to = __builtin_ipu_f32absadd(x, y);
}

// CHECK-LABEL: @folded(
// CHECK-NEXT:  ret i32 [[#0x22114433 + 5]]
unsigned folded() {
  return __builtin_ipu_swap8(0x11223344) + __builtin_ipu_is_worker_mode() +
         unsigned(__builtin_ipu_f32max(__builtin_ipu_f32sigm(0), 0) * 8);
}

// CHECK-LABEL:   @draws(
// CHECK-COUNT-2: call i32 @__builtin_ipu_urand32
// CHECK-NEXT:    ret i32 1
unsigned draws(unsigned *p) {
  *p = 1;
  __builtin_ipu_urand32();
  __builtin_ipu_urand32();
  return *p;
}
}
