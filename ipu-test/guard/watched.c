// A watchpoint on the word hides no lost store, wherever in a window of cycles
// the two workers meet.
// RUN: clang -msupervisor -g -O2 %s -o %t
// RUN: for turns in 1000 1300 5000; do \
// RUN:   %lldb %t -o 'platform connect Sim21:tiles=1' -o "process launch -s -- $turns" \
// RUN:     -o 'watchpoint set expression -w write -s 4 -- &bytes' \
// RUN:     -o 'watchpoint ignore -i 100 1' -o continue | FileCheck %s || exit; \
// RUN: done
// CHECK: lost store: worker 3's narrow store to bytes

#include <ipu.h>
#include <stdlib.h>

_Alignas(4) volatile char bytes[4];
int turns;

IPU_WORKER void kernel(void *unused) {
  unsigned self = ipu_worker_id();
  if (self % 3)
    return;
  for (unsigned i = turns; i; --i)
    __asm__ volatile("");
  bytes[self % 2] = 1;
}

int main(int argc, char **argv) {
  turns = atoi(argv[1]);
  ipu_run_all(kernel, 0);
}
