// Makes every kind of frame and call.

#include <alloca.h>
#include <ipu.h>
#include <stdarg.h>
#include <stdlib.h>

#define KEEP __attribute__((noinline))

int with_frame(int (*callback)(int), int value);
int without_frame(int value);

struct Pair {
  int first, second;
};

volatile int three = 3;

KEEP int leaf(int n) { return n + three; }

KEEP int recurse(int n) {
  return n < 2 ? leaf(n) : recurse(n - 1) * recurse(n - 2);
}

KEEP static void touch(volatile char *bytes) { *bytes = leaf(0); }

KEEP int variable_frame(int n) {
  for (int i = 1; i != 3; ++i) {
    char bytes[n * i];
    touch(bytes);
  }
  touch(alloca(n));
  return n;
}

KEEP int realigned(int n) {
  _Alignas(64) char bytes[8];
  touch(bytes);
  touch(alloca(n));
  return bytes[0];
}

KEEP int large_frame(void) {
  char bytes[20000];
  touch(&bytes[19000]);
  return bytes[19000];
}

KEEP int variadic(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  while (count--)
    leaf(va_arg(arguments, int));
  va_end(arguments);
  return three;
}

KEEP int jump_table(int n) {
  switch (n) {
  case 0:
    return leaf(7) - 1;
  case 1:
    return recurse(1) * 3;
  case 2:
    abort();
  case 3:
    return variadic(1, n) + 2;
  case 4:
    return large_frame() ^ 5;
  }
  return 0;
}

KEEP struct Pair in_memory(struct Pair p) {
  return (struct Pair){leaf(p.second), p.first};
}

KEEP float floats(float a, float b) { return leaf(1) * a + leaf(2) * b; }

static int compare(const void *a, const void *b) {
  return leaf(*(const int *)a) - leaf(*(const int *)b);
}

IPU_WORKER static void kernel(void *unused) { leaf(ipu_worker_id()); }

int main(void) {
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof(int), compare);
  int sum = numbers[0] + recurse(3) + variable_frame(three) + realigned(three);
  sum += jump_table(three) + jump_table(three + 1) +
         in_memory((struct Pair){1, 2}).first;
  sum += floats(0.5f, 1) + 90 / three;
  sum += with_frame(leaf, 1) + without_frame(2);
#ifdef __SUPERVISOR__
  ipu_run_all(kernel, NULL);
#endif
  return sum;
}
