// An input is either refused, or is what the program then reads.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: printf '\3\0\0\0' > 4.bin && cat 4.bin 4.bin > 8.bin
// RUN: for i in 1 2 3 4; do cat 8.bin; done > 32.bin
// DEFINE: %{refuses} = sh -c 'why=$1; shift; ipu-run "$@" 2> err; \
// DEFINE:   [ $? = 125 ] && grep -F "$why" err || ! cat err' sh

// RUN: clang -march=ipu21 -O2 -g %s -o O2
// RUN: %{refuses} "cannot load 'constant': it is const" --in constant=8.bin O2
// RUN: %{refuses} "cannot load 'placed': it is const" --in placed=8.bin O2
// RUN: %{refuses} 'it is static, and never written' --in unwritten=32.bin O2
// RUN: %{refuses} "cannot load 'ranged': it is static," --in ranged=4.bin O2
// RUN: %{refuses} 'may remove or split' --in removed=4.bin O2
// RUN: %{refuses} 'may remove or split' --in split=8.bin O2
// RUN: %{refuses} "has shrunk 'shrunk'" --in shrunk=4.bin O2
// RUN: %{refuses} "has shrunk 'shrunk'" --out shrunk=out.bin O2
// RUN: ipu-run --in plain=4.bin --in kept=4.bin --in written=32.bin \
// RUN:   --out constant=out.bin O2 | grep -x '3 3 3 1'
// RUN: printf '\1\0\0\0\1\0\0\0' | cmp - out.bin
// RUN: %lldb O2 -o 'process launch -s' -o 'ipu memory load constant 8.bin' \
// RUN:   | grep "error: cannot load 'constant': it is const"

// RUN: clang -march=ipu21 -O2 %s -o bare
// RUN: %{refuses} 'it is read-only' --in constant=8.bin bare
// RUN: %{refuses} 'it is read-only' --in unwritten=32.bin bare
// RUN: %{refuses} 'it is static' --in ranged=4.bin bare
// RUN: ipu-run --in plain=4.bin --in written=32.bin bare | grep -x '3 1 3 1'

// Without the optimiser, only const is folded.
// RUN: clang -march=ipu21 -O0 -g %s -o O0
// RUN: %{refuses} 'it is const' --in constant=8.bin O0
// RUN: ipu-run --in removed=4.bin O0 | grep -x '1 1 1 3'

// Assembly has no static variables, though its symbols may be local.
// RUN: printf '.data\ncount: .long 1\n.size count, 4\n' > data.s
// RUN: clang -march=ipu21 -O2 -g %s data.s -Wl,--no-gc-sections -o mixed
// RUN: ipu-run --in count=4.bin mixed

#include <stdio.h>

const int constant[2] = {1, 1};
__attribute__((section(".data.placed"))) const int placed[2] = {1, 1};
static int unwritten[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static int ranged = 1, removed = 1, shrunk = 1, split[2] = {1, 1};

int plain = 1;
static const volatile int kept = 1;
static int written[8] = {1, 1, 1, 1, 1, 1, 1, 1};

__attribute__((noinline)) void change(int how) {
  ranged = how > 5 ? 2 : 3;
  shrunk = 70;
  split[0] += how;
  split[1] -= how;
  written[how] = how;
}

int main(int argc, char **argv) {
  if (argc > 1)
    change(argc);
  printf("%d %d %d %d\n", plain, kept, written[argc], removed);
  return constant[argc] + placed[argc] + unwritten[argc] + ranged + shrunk +
             split[0] * split[1] !=
         7;
}
