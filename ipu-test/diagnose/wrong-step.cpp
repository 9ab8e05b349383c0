// The first barrier that a tile missed is named, though the hang comes much
// later, and no branch of the tile's is its own.

// RUN: for level in -O0 -O2; do \
// RUN:   clang++ -march=ipu21 -msupervisor -g $level %s -o %t || exit; \
// RUN:   for how in pointer virtual table branch extra; do \
// RUN:     %run --device Sim21:tiles=8 %t $how \
// RUN:       | FileCheck %s --check-prefixes=CHECK,$how || exit; \
// RUN:   done; \
// RUN: done
// RUN: %run --device Sim21:tiles=8 %t assert | FileCheck %s --check-prefix=assert

// RUN: clang++ -march=ipu21 -msupervisor -g %s -o %t
// RUN: %lldb %t -o 'platform connect Sim21:tiles=8' -o 'run pointer' \
// RUN:   -o 'ipu diagnose --json' -o 'ipu diagnose --go' -o 'p step' \
// RUN:   | FileCheck %s --check-prefix=go
// RUN: %lldb %t -o 'platform connect Sim21:tiles=8' -o 'b finish' \
// RUN:   -o 'run right' -o 'ipu diagnose' -o 'ipu diagnose --go' \
// RUN:   | FileCheck %s --check-prefix=right --implicit-check-not='of step'

#include <assert.h>
#include <ipu.h>
#include <string.h>

static const char *how;
static int mine, theirs;
static volatile int work, steps = 10;

__attribute__((noinline)) static bool odd(const char *name, int step) {
  return (ipu_tile_id() == 5) & (step == 3) & !strcmp(how, name);
}

static void share() { ipu_exchange(&theirs, (ipu_tile_id() + 1) % 8, &mine, 4); }
static void rest() {}
static void (*volatile hooks[])() = {share, rest};

struct Stage {
  virtual void run() { share(); }
};
struct Idle : Stage {
  void run() override {}
};
static Stage stage;
static Idle idle;
static Stage *volatile stages[] = {&stage, &idle};

__attribute__((noinline)) void finish() { ipu_sync(); }

int main(int, char **argv) {
  how = argv[1];
  unsigned tile = ipu_tile_id();
  for (int step = 0; step < steps; ++step) {
    // Roles, uneven work, and a barrier that is made up for are all harmless.
    for (unsigned i = 0; i != tile; ++i)
      work = work + 1;
    if (tile == 5)
      share();
    work = 0;
    if (tile != 5)
      share();

    mine = step;
    // pointer: Hang: tile 5 missed the exchange at wrong-step.cpp:[[@LINE+3]] while
    // pointer: First wrong step: tile 5 missed the exchange at wrong-step.cpp:[[@LINE+2]], when step was 3.
    // pointer-NEXT: It parted from tile 0 in main at wrong-step.cpp:[[@LINE+1]], after 14 barriers.
    hooks[odd("pointer", step) | odd("assert", step)]();
    // go: "first_wrong_step":{"barriers":14,{{.*}}"kind":"missed","line":[[@LINE-1]],{{.*}}"tile":5,"variables":{"step":3}}
    // go: Process 6 stopped
    // go: stop reason = first wrong step
    // go-NEXT: at wrong-step.cpp:[[@LINE-4]]
    // go: (int) 3
    // assert: Out of step: tile 5 missed the exchange at wrong-step.cpp:[[@LINE-6]], when step was 3.

    // virtual: First wrong step: tile 5 missed the exchange at wrong-step.cpp:[[@LINE+1]], when step was 3.
    stages[odd("virtual", step)]->run();
    assert(!odd("assert", step - 2));

    // table: First wrong step: tile 5 missed the exchange at wrong-step.cpp:[[@LINE+4]], when step was 3.
    // table-NEXT: It parted from tile 0 in main at wrong-step.cpp:[[@LINE+1]],
    switch (step % 2 ? 2 * odd("table", step) : step / 2) {
    case 0:
      share();
      break;
    case 1:
      work = 5;
      ipu_exchange(&mine, tile, &theirs, 4);
      break;
    case 2:
      work = work * 3;
      break;
    case 3:
      work = work + step;
      break;
    case 4:
      work = work ^ 8;
    }

    // Every tile goes both ways here.
    // branch: Hang: tile 5 missed the exchange at wrong-step.cpp:[[@LINE+4]] while
    // branch: First wrong step: tile 5 missed the exchange at wrong-step.cpp:[[@LINE+3]], when step was 3.
    // extra: First wrong step: tile 5 went to an extra exchange at wrong-step.cpp:[[@LINE+2]], when step was 4.
    if (step % 2 ^ odd("branch", step) ^ odd("extra", step - 1))
      share();
  }
  finish();
}

// CHECK: exit code 124
// right: Stopped: no tile looks stuck.
// right: error: history shows no wrong step to go back to
