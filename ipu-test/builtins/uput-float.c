// Without its overloads, uput refuses to make an integer of a float unasked.
// RUN: for language in c c++; do \
// RUN:   not clang -x$language -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error: && \
// RUN:   clang -x$language -include ipu_builtins.h -c %s -o %t.o || exit; done

void set(float x) {
  __builtin_ipu_uput((unsigned)x, 8);
  __builtin_ipu_uputf(x, 8);
  // CHECK: uput-float.c:[[@LINE+1]]:3: error: '__builtin_ipu_uput' would convert this float to an integer
  __builtin_ipu_uput(x, 8);
}
