// Plain C, so that the host can run it too.

#include <stdio.h>

static int collatz(unsigned n) {
  int steps = 0;
  while (n != 1) {
    if (n % 2)
      n = 3 * n + 1;
    else
      n /= 2;
    ++steps;
  }
  return steps;
}

int never(int n) {
  return n + 1;
}

static int fibonacci(int n) {
  if (n < 2)
    return n;
  return fibonacci(n - 1) + fibonacci(n - 2);
}

int main(void) {
  int total = 0;
  for (unsigned n = 1; n != 30; ++n) {
    switch (n % 4) {
    case 0:
      total += collatz(n);
      break;
    case 1:
      total += fibonacci(n / 3);
      continue;
    default:
      --total;
    }
    if (total < -100)
      total = never(total);
  }
  printf("%d\n", total);
  return 0;
}
