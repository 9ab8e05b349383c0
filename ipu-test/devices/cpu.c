// The host gives the same output as tiles do, but for the order between tiles.
// RUN: clang -march=ipu21 -O1 -msupervisor %s -o %t.elf
// RUN: ipu-run --device Sim21:ipus=2,tiles=3 %t.elf word > %t.tiles || test $? = 3
// RUN: ipu-run --device cpu:ipus=2,tiles=3 %s word > %t.host || test $? = 3
// RUN: diff <(sort %t.tiles) <(sort %t.host)
// RUN: FileCheck %s < %t.host

// CHECK:      [0] word 0 of 6
// CHECK-NEXT: [1] word 1 of 6
// CHECK:      [5] word 5 of 6
// CHECK-NEXT: [0] has 42
// CHECK-NEXT: [1] has 63
// CHECK-NEXT: [2] has 21
// CHECK-NEXT: [3] has 105

// A program that the user builds runs under ipu-run, and alone as one tile.
// RUN: host=$(dirname "$(command -v ipu-run)")/../lib/ipu-host
// RUN: cc -Wall -Wno-comment -Werror -I$host/include %s -L$host -lipu -o %t.exe
// RUN: %t.exe alone | FileCheck %s --check-prefix=ALONE
// RUN: ipu-run --device Cpu:tiles=1 %t.exe alone | FileCheck %s --check-prefix=ALONE
// ALONE:      {{^}}alone 0 of 1
// ALONE-NEXT: {{^}}has 21

// RUN: set +x; try() { ipu-run --device Cpu:ipus=2,tiles=3 --merge "$@" || echo "code $?"; }; \
// RUN: { try %t.exe lines; try %t.exe exit; try %t.exe crash; try %t.exe far; \
// RUN:   try %t.exe size; try --timeout 0.2 %t.exe spin; try %t.elf; try --stats %t.exe; \
// RUN:   try %S/cpu.test; CC=false try %s; CC=absent try %s; } 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ODD
// ODD-DAG:  ] worker 0 says this{{$}}
// ODD-DAG:  ] worker 5 says this{{$}}
// ODD:      [0-5] unfinished{{$}}
// ODD:      code 3
// ODD:      error: deadlock: no tile can go on
// ODD-NEXT:   tiles 0,2-5: waiting in ipu_sync; tile 1 exited
// ODD-NEXT: code 124
// ODD:      [1] last words
// ODD:      error: tile 1 faulted
// ODD-NEXT:   tile 1: SIGABRT
// ODD-NEXT:   tiles 0,2-5: waiting in ipu_sync
// ODD-NEXT: code 134
// ODD:      [1] ipu_exchange: the source tile is on another IPU
// ODD:      code 134
// ODD:      tiles 0-1: ipu_exchange: the source tile did not offer the same number
// ODD:      code 134
// ODD:      error: timed out after 0.2 seconds
// ODD:        : still running
// ODD:      code 124
// ODD-NEXT: error: {{.*}}.elf is built for a tile
// ODD-NEXT: code 125
// ODD-NEXT: error: --stats needs a simulated device
// ODD-NEXT: code 125
// ODD-NEXT: error: cannot run {{.*}}cpu.test on the host: Permission denied
// ODD-NEXT: code 125
// ODD-NEXT: error: the host's compiler, false, could not build
// ODD-NEXT: code 125
// ODD-NEXT: error: there is no host compiler 'absent': name one in CC

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static IPU_INTERLEAVED int parts[6];
static const char *mode;

static int is(const char *name) { return strcmp(mode, name) == 0; }

static IPU_WORKER void kernel(void *scale) {
  parts[ipu_worker_id()] = (ipu_worker_id() + 1.0f) * *(unsigned *)scale;
  if (is("lines")) {
    printf("worker %u", ipu_worker_id());
    printf(" says this\n");
  }
}

int main(int argc, char **argv) {
  mode = argv[1];
  unsigned tile = ipu_tile_id(), scale = tile + 1;
  printf("%s %u of %u\n", mode, tile, ipu_tile_count());
  if (tile == 1) {
    if (is("exit"))
      return 0;
    if (is("crash")) {
      printf("last words");
      abort();
    }
    while (is("spin"))
      ipu_cycles();
  }
  ipu_run_all(kernel, &scale);
  ipu_sync();

  int sum[2] = {0}, got[2];
  for (int worker = 0; worker != 6; ++worker)
    sum[0] += parts[worker];
  unsigned source = (tile / 3 * 3 + (tile + 1) % 3) % ipu_tile_count();
  ipu_exchange(got, tile == 1 && is("far") ? 4 : source, sum,
               tile == 1 && is("size") ? 8 : 4);
  printf("has %d\n", got[0]);
  if (is("lines"))
    printf("unfinished");
  return tile < 3 ? 0 : tile;
}
