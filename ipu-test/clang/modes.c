// RUN: clang -S -emit-llvm %s -o %t
// RUN: FileCheck %s -DFILE=worker < %t
// RUN: clang -msupervisor -S -emit-llvm %s -o %t
// RUN: FileCheck %s -DFILE=supervisor < %t

__attribute__((always_inline)) static inline int helper(void) { return 1; }

// Each function is told apart by its name, which also becomes an attribute.
#define NAMED(name) __attribute__((no_builtin(#name)))

// CHECK: "no-builtin-abs" {{.*}}"target-features"="+[[FILE]]"
NAMED(abs) int plain(void) { return helper(); }
// CHECK: "no-builtin-cos" {{.*}}"target-features"="+worker"
NAMED(cos) __attribute__((target("worker"))) int a(void) { return helper(); }
// CHECK: "no-builtin-exp" {{.*}}"target-features"="+supervisor"
NAMED(exp) __attribute__((target("supervisor"))) int b(void) { return helper(); }
// CHECK: "no-builtin-log" {{.*}}"target-features"="+both"
NAMED(log) __attribute__((target("both"))) int c(void) { return helper(); }
// CHECK: "no-builtin-sin" {{.*}}"target-features"="+worker"
NAMED(sin) __attribute__((colossus_vertex)) void vertex(void) {}
