// Every way to transfer control, on each CPU.
// RUN: %compare %s --tile=-march=ipu1
// RUN: %compare %s --tile=-march=ipu2
// RUN: %compare %s --tile=-march=ipu21 --tile=-g

#include "Inputs/Digest.h"
#include <setjmp.h>
#include <stdlib.h>

static NOINLINE void note(int value) { MIX(value); }

#define SWITCH(T)                                                              \
  static NOINLINE void switch_##T(T value) {                                   \
    switch (value) {                                                           \
    case (T)-2: note(1);                                                       \
    case 0: note(2); break;                                                    \
    case 1: MIX(value); break;                                                 \
    case 2: return;                                                            \
    case 3: note(value * 5);                                                   \
    default: note(6); break;                                                   \
    case 5 ... 8: MIX(~value); break;                                          \
    case 64: case 70: case 77: case 90: note(8); break;                        \
    case (T)0x8000000080008080: note(9);                                       \
    }                                                                          \
  }
SWITCH(int8_t)
SWITCH(uint16_t)
SWITCH(int32_t)
SWITCH(int64_t)

static NOINLINE const char *lookup(unsigned value) {
  switch (value) {
  case 0: return "zero";
  case 1: return "one";
  case 2: return "two";
  case 4: return "four";
  }
  return "many";
}

static void switches(void) {
  for (int64_t i = -4; i < 96; ++i) {
    int64_t value = i == 94 ? 0x100000001 : i == 95 ? 0x8000000080008080 : i;
    switch_int8_t(value);
    switch_uint16_t(value);
    switch_int32_t(value);
    switch_int64_t(value);
    note(lookup(value)[1]);
  }
}

static void duffs_device(void) {
  for (int count = 1; count < HIDE(10); ++count) {
    int rounds = (count + 3) / 4;
    switch (count % 4)
      do {
      case 0: note(0);
      case 3: note(3);
      case 2: note(2);
      case 1: note(1);
      } while (--rounds);
  }
}

static void computed_goto(void) {
  static void *const labels[] = {&&add, &&twice, &&again, &&stop};
  static const int offsets[] = {0, &&twice - &&add, &&again - &&add};
  static volatile const char program[] = {0, 1, 0, 2, 3};
  int next = 0, rounds = 3;
  float total = 0;
  goto *labels[program[next++]];
add:
  total += 1.5f;
  goto *(&&add + offsets[program[next++]]);
twice:
  total *= 2;
  goto *labels[program[next++]];
again:
  if (--rounds)
    next = 0;
  goto *labels[program[next++]];
stop:
  MIX(total);
}

static void assembly_goto(void) {
  for (int i = 0; i < HIDE(3); ++i) {
#ifdef __IPU__
    asm goto("brz %0, %l1" : : "r"(i) : : zero);
#else
    if (i == 0)
      goto zero;
#endif
    note(i);
  zero:
    note(-1);
  }
}

static jmp_buf landing;

static NOINLINE float dive(int depth, int value, float kept) {
  char scratch[depth + 1];
  fill(scratch, sizeof scratch, depth);
  if (depth == 0)
    longjmp(landing, value);
  return dive(depth - 1, value, kept * 2) + kept + scratch[HIDE(0)];
}

static NOINLINE void jump_about(void) {
  volatile int round = 0;
  switch (setjmp(landing)) {
  case 0: note(10); break;
  case 1: note(11); break;
  case 2: note(12); break;
  default: return;
  }
  int value = round++;
  dive(HIDE(5), value, 1);
}

// The caller's registers must come back as they were.
static void long_jumps(void) {
  int a = HIDE(1), b = HIDE(2), c = HIDE(3);
  float x = HIDE(4.f), y = HIDE(5.f);
  jump_about();
  MIX(a + 10 * b + 100 * c + x / y);
}

static int descending(const void *a, const void *b) {
  return *(const short *)b - *(const short *)a;
}
static float halve(float x) { return x / 2; }
static float square(float x) { return x * x; }
static NOINLINE float (*choose(int which))(float) {
  return which ? halve : square;
}

static void function_pointers(void) {
  short items[] = {3, -1, 4, 1, -5, 9, 2, 6};
  qsort(items, COUNT(items), sizeof *items, descending);
  mix_bytes(items, sizeof items);
  MIX(choose(HIDE(0))(choose(HIDE(1))(7)));
}

static void release(int *resource) { note(*resource); }

static void cleanups(void) {
  for (int i = 0; i < HIDE(4); ++i) {
    __attribute__((cleanup(release))) int resource = i;
    if (i == 1)
      continue;
    if (({ if (i == 2) return; i; }))
      note(100);
  }
}

int main(void) {
  RUN(switches);
  RUN(duffs_device);
  RUN(computed_goto);
  RUN(assembly_goto);
  RUN(long_jumps);
  RUN(function_pointers);
  RUN(cleanups);
}
