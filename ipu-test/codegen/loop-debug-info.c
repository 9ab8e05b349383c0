// Each line of a pipelined loop has a row inside the rpt, a variable is only
// where its value is, and none of that changes the code.

// RUN: %scalar -g %s | %check-bundles %s
// RUN: %scalar -g -fverbose-asm %s | %check-bundles %s --check-prefix=VALUE

// RUN: clang -march=ipu21 -O2 -g -c %s -o %t.o
// RUN: clang -march=ipu21 -O2 -g -S %s -o %t.s
// RUN: clang -march=ipu21 -c %t.s -o %t.s.o
// RUN: llvm-dwarfdump --debug-line %t.o | FileCheck %s --check-prefix=ROW
// RUN: llvm-dwarfdump --debug-line %t.s.o | FileCheck %s --check-prefix=ROW

// DEFINE: %{program} = %S/../differential/loops.c
// DEFINE: %{code} = -march=ipu21 -c %{program} -o %t.o && llvm-objdump -dr %t.o
// RUN: clang -O2 %{code} > %t.plain && clang -O2 -g %{code} | diff %t.plain -
// RUN: clang -Os %{code} > %t.plain && clang -Os -g %{code} | diff %t.plain -

#line 100
float dot(const float *a, const float *b, unsigned short n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) {
    float x = a[i];
    float y = b[i];
    float product = x * y;
    sum += product;
  }
  return sum;
}

// CHECK:      rpt
// CHECK:      .loc 1 103
// CHECK-NEXT: .loc_second 1 105
// CHECK-NEXT: { ld32step {{.*}} ; f32mul {{.*}} }
// CHECK:      .loc 1 104
// CHECK-NEXT: .loc_second 1 106
// CHECK-NEXT: { ld32step {{.*}} ; f32add {{.*}} }

// ROW:      0x0000000000000018 103
// ROW-NEXT: 0x000000000000001c 105 {{.*}} is_stmt
// ROW-NEXT: 0x0000000000000020 104
// ROW-NEXT: 0x0000000000000024 106 {{.*}} is_stmt
// ROW-NEXT: 0x0000000000000028 105

// At the load of y, x is this iteration's, and the sum is a step behind.
// VALUE:      rpt
// VALUE:      { ld32step [[X:\$a[0-9]]], {{.*}} ; f32mul
// VALUE:      x <- [[X]]
// VALUE-NOT:  x <-
// VALUE:      dot:sum <- undef
// VALUE-NOT:  {{(x|sum) <-}}
// VALUE:      { ld32step {{.*}} ; f32add
