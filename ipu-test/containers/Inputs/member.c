// Each -DNUMBER gives another image, with `value` at another address.
#include <stdio.h>

int padding[NUMBER + 1] = {1};
int value[2] = {NUMBER, 0};

static void report(int number) { printf("member %d\n", number); }

int main(void) {
  report(value[0] * padding[0]);
  return value[1];
}
