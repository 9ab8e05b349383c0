// The bugs that heat.c can be built with. Choose one with -DBUG=NAME, and its
// tile with -DCULPRIT=N.

#include <ipu.h>
#include <stdlib.h>

#define EARLY_RETURN 1   // returns before a barrier
#define WRONG_VALUE 2    // takes a halo from the wrong tile
#define EARLY_EXIT 3     // ends its program before a barrier
#define ENDLESS_LOOP 4   // loops before a barrier
#define OTHER_BARRIER 5  // waits at a barrier of another zone
#define FEW_ANSWERS 6    // sits out fewer barriers than there are
#define MANY_ANSWERS 7   // sits out more barriers than there are
#define STUCK_WORKER 8   // one worker never exits
#define BAD_ADDRESS 9    // indexes far past an array
#define BANK_CONFLICT 10 // loads twice from one bank at once
#define DEEP_STACK 11    // recurses for ever
#define FLOAT_FAULT 12   // overflows one lane of a vector
#define SLOW_TILE 13     // is right, but keeps the others waiting

#ifndef BUG
#define BUG 0
#endif
#ifndef CULPRIT
#define CULPRIT 1033
#endif

// Whether this tile has that bug. A smaller device counts round to its culprit.
#define BUGGY(name) (BUG == name && ipu_tile_id() == CULPRIT % ipu_tile_count())

volatile unsigned never_set;

static unsigned descend(unsigned depth) {
  return never_set ? 0 : descend(depth + 1) ^ never_set;
}

IPU_WORKER static void bugs_of_a_worker(float *cells) {
  if (BUGGY(STUCK_WORKER) && ipu_worker_id() == 3)
    while (!never_set)
      continue;
  if (BUGGY(BAD_ADDRESS) && ipu_worker_id() == 3)
    cells[1000000 + never_set] = 0;
  if (BUGGY(DEEP_STACK) && ipu_worker_id() == 3)
    never_set = descend(0);
  if (BUGGY(SLOW_TILE))
    for (unsigned i = 0; i != 200 + never_set; ++i)
      continue;
#ifdef __IPU__
  static _Alignas(8) float pairs[4];
  if (BUGGY(BANK_CONFLICT))
    __asm__ volatile("tapack $m0:1, %0, %1, $mzero\n"
                     "ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0"
                     :
                     : "r"(&pairs[0]), "r"(&pairs[2])
                     : "$m0", "$m1", "$a0", "$a1", "$a2", "$a3");
  if (BUGGY(FLOAT_FAULT)) {
    typedef float pair __attribute__((vector_size(8)));
    volatile pair squares = {20, 3e30f};
    __asm__ volatile("setzi $a0, 7\n uput $FP_CTL, $a0" ::: "$a0");
    squares = squares * squares;
  }
#endif
}

static void bugs_of_the_supervisor(int is_last_step) {
  if (BUGGY(EARLY_EXIT))
    exit(0);
  while (BUGGY(ENDLESS_LOOP) && !never_set)
    continue;
#ifdef __IPU__
  if (BUGGY(OTHER_BARRIER))
    __asm__ volatile("sync 6");
  // Two barriers are left, this one and settle's. `sans N` answers N + 1.
  if (!is_last_step || (BUG != FEW_ANSWERS && BUG != MANY_ANSWERS))
    return;
  if (BUGGY(FEW_ANSWERS) || BUGGY(MANY_ANSWERS)) {
    __asm__ volatile("sans %0\n sync 1" ::"i"(BUG == FEW_ANSWERS ? 0 : 2));
    exit(0);
  }
  ipu_sync();
#endif
}
