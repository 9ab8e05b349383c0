// An input outlasts the code that initialises its variable.
// RUN: printf '\x05\0\0\0' > %t.bin
// DEFINE: %{run} = ipu-run --in counter=%t.bin --in computed=%t.bin --in plain=%t.bin
// RUN: clang++ -O2 %s -o %t && %{run} %t | FileCheck %s
// RUN: clang++ -g %s -o %t && %{run} %t | FileCheck %s
// RUN: echo 'ipu app continue' > %t.commands && %{run} --debug=%t.commands %t | FileCheck %s
// CHECK: 5 5 5 10

// RUN: printf '%%s\n' 'process launch -s' 'ipu memory load '{counter,counter.n,plain}' %t.bin' \
// RUN:   'ipu break main' 'ipu app continue' 'ipu memory load counter %t.bin' \
// RUN:   'ipu app continue' > %t.commands
// RUN: %lldb %t -s %t.commands | FileCheck %s --check-prefix=LLDB
// LLDB: cannot load 'counter' yet: its initialiser would overwrite it
// LLDB: cannot load 'counter.n' yet
// LLDB: Each run will load them again.
// LLDB: for this run only.
// LLDB: 5 6 5 10

#include <cstdio>

struct Plain {
  int n;
} plain;
struct Counter {
  Counter() : n(1) {}
  int n;
} counter;
int computed = plain.n + 1;
int twice = 2 * plain.n;

int main() { std::printf("%d %d %d %d\n", counter.n, computed, plain.n, twice); }
