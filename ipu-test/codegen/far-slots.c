// With every register in use, a local is still reached when outgoing arguments
// or padding put the whole frame beyond the range of an offset.
// RUN: clang -O2 -mllvm -verify-machineinstrs -S %s -o - | FileCheck %s

#define REGISTERS(X) X(a), X(b), X(c), X(d), X(e), X(f), X(g), X(h), X(i)
#define OUT(name) "=r"(name)
#define IN(name) "r"(name)
#define NAME(name) name

#define STORE_UNDER_PRESSURE(local)                                            \
  int REGISTERS(NAME);                                                         \
  asm volatile("" : REGISTERS(OUT));                                           \
  local = a;                                                                   \
  asm volatile("" : : REGISTERS(IN))

// CHECK-LABEL: padded:
// CHECK:      setzi $m6, 32768
// CHECK:      st32 {{\$m[0-9]+}}, $m11, $m6, 0
void padded(void) {
  _Alignas(32768) volatile int first = 0, second;
  STORE_UNDER_PRESSURE(second);
}
