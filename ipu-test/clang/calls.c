// RUN: clang -S -emit-llvm %s -o - | FileCheck %s

#include <ipudef.h>
#include <stdarg.h>

struct Small { char c; };

// CHECK: define{{.*}} signext i8 @narrow(i16 noundef zeroext %0, i1 noundef zeroext %1)
char narrow(unsigned short a, _Bool b) { return 0; }

// CHECK: define{{.*}} half @floats(half noundef %0, <2 x float> noundef %1, double noundef %2)
half floats(half a, float2 b, double c) { return a; }

// The caller copies a struct of any size.
// CHECK: define{{.*}} void @records(ptr {{.*}}sret(%struct.Small) align 1 %0, ptr noalias noundef %1)
struct Small records(struct Small s) { return s; }

// CHECK-LABEL: @variadic(
// CHECK-NOT: ptrmask
// CHECK: getelementptr inbounds i8, ptr %{{.*}}, i32 8
// CHECK: load i64, ptr %{{.*}}, align 4
long long variadic(int n, ...) {
  va_list list;
  va_start(list, n);
  return va_arg(list, long long);
}

// CHECK-LABEL: @promote(
// CHECK: call i64 (i32, ...) @variadic(i32 noundef 0, double noundef %{{.*}}, i32 noundef %{{.*}})
void promote(half h, char4 v) { variadic(0, h, v); }

// CHECK: define{{.*}} preserve_allcc i32 @vertex()
__attribute__((colossus_vertex)) int vertex(void) { return 1; }
int (*entry)(void) __attribute__((colossus_vertex)) = vertex;

// CHECK-LABEL: @assembly(
// CHECK: asm sideeffect "{ mov $$m0, $0; fnop }", "r,~{m0},~{a1}"
void assembly(int x) { __asm__("{ mov $m0, %0; fnop }" ::"r"(x) : "$m0", "a1"); }
