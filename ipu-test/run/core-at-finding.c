// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -march=ipu21 -msupervisor -g %s -o a.elf
// DEFINE: %{run} = sh -c 'ipu-run --device Sim21 --check --stats "$@" 2>&1; echo "exit code $?"' sh

// The run is the same with a core as without.
// RUN: %{run} a.elf > plain && %{run} --core a.core a.elf > saved
// RUN: grep -v '^Saved a core file at the first finding' saved | diff - plain
// RUN: grep 'exit code 66' saved
// RUN: %lldb a.elf -c a.core -o 'p step' | FileCheck %s

// That of a later fault takes its place.
// RUN: %{run} --core b.core a.elf abort | FileCheck %s --check-prefix=FAULT
// RUN: %lldb a.elf -c b.core -o 'p step' | grep -F '(int) 7'
// FAULT: Fault: tiles 0-3
// FAULT: Saved a core file, which

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

int step;

int main(int argc, char **argv) {
  int *block = malloc(4 * sizeof *block);
  for (step = 0; step != 7; ++step) {
    if (ipu_tile_id() == 2)
      block[step < 5 ? step : 4] = 1;
    ipu_sync();
  }
  // CHECK: (int) 4
  puts("done");
  if (argc > 1)
    abort();
}
