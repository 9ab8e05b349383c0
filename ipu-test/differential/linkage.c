// Symbols of every kind, across two files, and C from before prototypes.
// RUN: %compare %s %S/Inputs/linkage-other.c -fcommon -std=gnu17 \
// RUN:   -Wno-implicit-int

#include "Inputs/Digest.h"
#include <stdlib.h>

int tentative[3];
void bump(void);
float scale(float, short);
inline int inline_only(int x) { return x + 1; }

__attribute__((weak)) int replaced_data = 1;
__attribute__((weak)) int replaced(void) { return 1; }
__attribute__((weak)) extern int missing_data;
__attribute__((weak)) float missing(float);

float original(float x) { return x + 1; }
float alias(float) __attribute__((alias("original")));
int original_data = 5;
extern int alias_data __attribute__((alias("original_data")));
int renamed(void) __asm__("replaced");

__attribute__((section(".data.mine"), aligned(256))) char placed[3] = {1, 2, 3};
static float (*const table[])(float, short) = {scale, 0};
static const char *const inside = &"constant"[3];
static int *const before = tentative - 1;

static void symbols(void) {
  bump();
  MIX(tentative[1] + 10 * replaced_data + 100 * replaced() + 1000 * renamed());
  MIX(&missing_data ? missing_data : -1);
  MIX(missing ? missing(1) : -1);
  MIX(alias(1) + alias_data + inline_only(HIDE(2)));
  MIX(scale(1.5f, -3) + table[HIDE(0)](2.5f, 4));
  MIX(HIDE((uintptr_t)placed) % 256 + placed[2] + *inside + HIDE(before)[2]);
  // An address far outside its object, which comes back in.
  MIX(((char *)((uintptr_t)placed - 2000000000))[HIDE(2000000001)]);
}

double unprototyped();

static NOINLINE old_style(c, f, s, d, last)
char c;
float f;
unsigned short s;
double d;
{
  MIX(f);
  return c + s + d + last;
}

static void old_c(void) {
  MIX(unprototyped((char)-1, 2.5f, 1LL << 40));
  MIX(old_style(0x1ff, 0.1, -1, 4.0, 5));
}

__attribute__((constructor(200))) static void second(void) { puts("second"); }
__attribute__((constructor(101))) static void first(void) { puts("first"); }
__attribute__((destructor)) static void last(void) { puts("last"); }
static void at_exit(void) { puts("at exit"); }

int main(void) {
  atexit(at_exit);
  RUN(symbols);
  RUN(old_c);
}
