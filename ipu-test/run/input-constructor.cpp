// An input outlasts the code that initialises its variable, on every run.
// RUN: printf '\x05\0\0\0' > %t.bin
// DEFINE: %{run} = ipu-run --device Sim21:tiles=2 --in counter=%t.bin --in computed=%t.bin \
// DEFINE:   --in plain=%t.bin --in idle=%t.bin
// RUN: clang++ -O2 %s -o %t && %{run} %t | FileCheck %s --check-prefix=ONCE
// ONCE: 5 5 5 15 0

// RUN: clang++ -g %s -o %t
// RUN: printf '%%s\n' 'ipu app continue' run 'process launch -s' 'ipu app continue' > %t.commands
// RUN: %{run} --in sim::grid.cells=%t.bin --debug=%t.commands %t | FileCheck %s
// RUN: %{run} --in ::sim::grid.cells=%t.bin --out 'sim::grid.cells[0]'=%t.out %t
// RUN: cat %t.bin %t.bin | cmp - %t.out
// CHECK-COUNT-3: [0-1] 5 5 5 15 5

// One tile by itself, with a breakpoint where the input is loaded.
// RUN: printf '%%s\n' 'process launch -s' 'ipu memory load counter %t.bin' continue \
// RUN:   'breakpoint set -n main --skip-prologue false' run 'p counter.n' \
// RUN:   'ipu memory forget' 'breakpoint delete 1' run > %t.commands
// RUN: %lldb %t -o 'platform connect Sim21:tiles=1' -s %t.commands | FileCheck %s --check-prefix=LLDB
// LLDB: Each run will load them again.
// LLDB: 5 1 0 0 0
// LLDB: stop reason = breakpoint 1.1
// LLDB: (int) 5
// LLDB: 1 1 0 0 0

#include <cstdio>
#include <vector>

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

namespace sim {
struct Grid {
  std::vector<int> cells = {0};
} grid;
} // namespace sim

int main() {
  std::printf("%d %d %d %d %d\n", counter.n, computed, plain.n, total, sim::grid.cells[0]);
}
