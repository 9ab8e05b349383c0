// Findings inside libc++'s templates are at the user's line, and its correct
// use has none.
// RUN: for level in -O0 -O2; do \
// RUN:   clang++ -march=ipu21 -msupervisor -g $level %s -o %t && \
// RUN:   %found --check %t | FileCheck %s || exit; \
// RUN: done

#include <algorithm>
#include <atomic>
#include <ipu.h>
#include <optional>
#include <string>
#include <vector>

volatile int sink;

struct Table {
  Table() : size(sink + 6) {}
  int size;
};
std::atomic<int> done[6];
int results[6];

IPU_WORKER void correct(void *) {
  static Table table;
  unsigned self = ipu_worker_id();
  std::string text(self * 9, 'x');
  results[self] = table.size + (text + "y").find('y');
  done[self] = 1;
  while (!done[(self + 1) % 6])
    ;
  if (results[(self + 1) % 6] < 6)
    std::abort();
}

IPU_WORKER void fill(void *shared) {
  // CHECK:      race: tile 0, in fill(void*) at library.cpp:[[#@LINE+2]]
  // CHECK-NEXT:   (inside the C++ library)
  std::fill_n(static_cast<int *>(shared), sink + 2, ipu_worker_id());
}

__attribute__((noinline)) std::optional<int> find(int x) {
  return x ? std::optional(x) : std::nullopt;
}

int main() {
  ipu_run_all(correct, nullptr);
  if (find(sink) == 3 || find(sink).value_or(1) != 1)
    return 1;

  std::vector<int> numbers(3);
  ipu_run_all(fill, numbers.data());

  volatile int *first = numbers.data();
  numbers.resize(100);
  // CHECK: bounds: tile 0, in main at library.cpp:[[#@LINE+3]]: a heap block is used after
  // CHECK:   allocated in main at library.cpp:[[#@LINE-6]]
  // CHECK:   freed in main at library.cpp:[[#@LINE-3]]
  sink = first[2];
}
// CHECK: 2 findings.
