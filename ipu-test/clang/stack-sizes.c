// RUN: clang -march=ipu21 -O1 -fstack-size-section -c %s -o %t.o
// RUN: llvm-readobj -S %t.o | grep -c 'Name: .stack_sizes' | grep -x 3
// RUN: clang %t.o -Wl,--gc-sections -o %t
// RUN: llvm-readelf --stack-sizes %t | FileCheck %s --implicit-check-not=unused

// CHECK: {{^ *}}0 leaf
__attribute__((noinline)) int leaf(volatile int *values) { return *values; }

int unused(void) { return 0; }

// The array, and the return address.
// CHECK: {{^ *}}408 main
int main(void) {
  int values[100] = {};
  return leaf(values);
}
