// The compiler finds its linker and headers through a link, with no PATH.
// RUN: rm -rf %t && mkdir -p "%t/a folder" && cd "%t/a folder"
// RUN: ln -s "$(command -v clang)" ipu-clang && ln -s "$(command -v clang)" ipu-clang++
// RUN: env PATH= ./ipu-clang -march=ipu21 -msupervisor -g -nostdlib -Werror %s -o "a b.elf"
// RUN: llvm-objdump -d "a b.elf" | FileCheck %s
// RUN: echo '#include <cstddef>' | env PATH= ./ipu-clang++ -fsyntax-only -x c++ -

// Without -msupervisor, assembly starts in worker mode.
// RUN: not clang -c %s -o %t.o

// CHECK: 4c000: {{.*}} sync 0x2
  .globl _start
_start:
  sync 2
