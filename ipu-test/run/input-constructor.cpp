// An input outlasts the code that initialises its variable.
// RUN: printf '\x05\0\0\0' > %t.bin
// DEFINE: %{run} = ipu-run --in counter=%t.bin --in computed=%t.bin --in plain=%t.bin --in idle=%t.bin
// RUN: clang++ -O2 %s -o %t && %{run} %t | FileCheck %s
// RUN: clang++ -g %s -o %t && %{run} %t | FileCheck %s
// RUN: echo 'ipu app continue' > %t.commands && %{run} --debug=%t.commands %t | FileCheck %s
// CHECK: 5 5 5 15

// RUN: printf '%%s\n' 'process launch -s' 'ipu memory load '{counter,counter.n,plain}' %t.bin' \
// RUN:   'ipu break main' 'ipu app continue' 'ipu memory load counter %t.bin' \
// RUN:   'ipu app continue' > %t.commands
// RUN: %lldb %t -s %t.commands | FileCheck %s --check-prefix=LLDB
// LLDB: warning: the initialiser of 'counter' has yet to run
// LLDB: warning: the initialiser of 'counter.n' has yet to run
// LLDB: Each run will load them again.
// LLDB-NOT: warning
// LLDB: for this run only.
// LLDB-NOT: warning
// LLDB: 5 6 5 10

#include <cstdio>

struct Plain {
  int n;
} plain;
struct Counter {
  Counter() : n(1) {}
  int n;
} counter;
struct Idle {
  Idle() {}
  int n;
} idle;
int computed = plain.n + 1;
int total = 2 * plain.n + idle.n;

int main() { std::printf("%d %d %d %d\n", counter.n, computed, plain.n, total); }
