#include <assert.h>
#include <stdlib.h>

static inline __attribute__((always_inline)) int peek(volatile int *place) {
  return *place;
}

__attribute__((noinline)) int recurse(int depth) {
  volatile int here = depth;
  return depth < 0 ? 0 : recurse(depth + 1) + here;
}

void (*volatile unset)(void);

__attribute__((noinline)) int fail(char how) {
  assert(how != 'a');
  if (how == 'b')
    abort();
  if (how == 'c')
    unset();
  return how == 's' ? recurse(0) : peek((int *)4);
}

int main(int argc, char **argv) { return fail(*argv[1]) + 1; }
