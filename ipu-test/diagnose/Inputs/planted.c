// Each four arguments plant a bug: its name, the step, the tile and the worker.
// The comment with its name marks the line that a diagnosis must give.

#include <ipu.h>
#include <stdlib.h>
#include <string.h>

#define KEPT __attribute__((noinline))

static struct Bug {
  const char *name;
  int step, worker;
} bugs[4];
static int count;
static volatile int step, work, ready, room, *volatile wild;
int table[4];

KEPT static int planted(const char *name, int worker) {
  for (struct Bug *bug = bugs; bug != bugs + count; ++bug)
    if (bug->step == step && bug->worker == worker && !strcmp(bug->name, name))
      return 1;
  return 0;
}

// clang-format off
IPU_WORKER static void kernel(void *unused) {
  int worker = ipu_worker_id(), value, *next = table;
  if (planted("stuck", worker))
    while (!ready); // stuck
  if (planted("stuck-too", worker))
    while (!room); // stuck-too
  if (planted("index", worker))
    __asm__ volatile("ld32 %0, %1, $mzero, %2" : "=r"(value) : "r"(table), "r"(1 << 20)); // index
  if (planted("stride", worker))
    __asm__ volatile(".rept 2; ld32step %0, $mzero, %1+=, %2; .endr" : "=&r"(value), "+&r"(next) : "r"(-(1 << 16))); // stride
}

KEPT static void await(void) {
  while (!ready); // await await-too
}

KEPT void checkpoint(void) { ++work; }

KEPT static void settle(void) {
  if (planted("return", 0)) return; // return
  ipu_sync();
  ++work;
}

KEPT static void finish(void) {
  if (!planted("skip-last", 0)) // skip-last
    ipu_sync();
}

int main(int argc, char **argv) {
  for (char **word = argv + 1; *word; word += 4)
    if (atoi(word[2]) == ipu_tile_id())
      bugs[count++] = (struct Bug){word[0], atoi(word[1]), atoi(word[3])};
  for (step = 0; step != 4; ++step) {
    if (planted("checkpoint", 0))
      checkpoint();
    if (planted("exit", 0))
      exit(3); // exit
    if (planted("trap", 0))
      __builtin_trap(); // trap
    if (planted("abort", 0))
      abort(); // abort
    if (planted("store", 0))
      *wild = 1; // store
    if (planted("load", 0))
      work = *wild; // load
    if (planted("spin", 0))
      while (!ready); // spin
    if (planted("spin-too", 0))
      while (!room); // spin-too
    if (planted("await", 0))
      await();
    if (planted("await-too", 0))
      await();
    ipu_run_all(kernel, 0);
    if (!planted("skip", 0)) // skip
      ipu_sync();
    settle();
    finish();
  }
  return 0;
}
