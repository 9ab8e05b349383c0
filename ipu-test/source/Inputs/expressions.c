#include <ipudef.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct Point {
  int x, y;
};

int counter;
const char *label = "tile";

int square(int n) { return n * n; }
int bump(void) { return ++counter; }
void set(int *place, int value) { *place = value; }
struct Point mirror(struct Point p) { return (struct Point){p.y, p.x}; }

// Its arguments fill both register files, and spill.
double mixed(signed char a, float b, long long c, half d, float2 e, double f,
             float g, float h, float i, int2 j, half k) {
  return (double)c + a + 10 * b + 100 * d + e[1] + f + g + 2 * h + 3 * i +
         j[1] + k;
}

double total(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  while (count--)
    sum += va_arg(arguments, double);
  va_end(arguments);
  return sum;
}

int spin(void) {
  for (;;)
    ;
}

int main(int argc, char **argv) {
  int n = 7, *null = 0, numbers[] = {10, 20, 30};
  unsigned char byte = 200;
  long long big = 1LL << 40;
  half h = 1.5;
  float f = 0.25f, nan = NAN;
  double d = 2.5;
  float2 pair = {1, 2};
  int2 integers = {3, 4};
  struct Point p = {1, 2}, q = {0, 0};
  int (*pointer)(int) = square;
  printf("%d\n", n); // Before.
  printf("%d %d %d %g %g %d\n", n, q.x, counter, (double)h, f, numbers[1]);
  // Only the library functions that are used get linked.
  if (argc > 1)
    return bump() + spin() + total(0) + strlen(label) + mirror(p).x +
           mixed(0, 0, 0, 0, pair, 0, 0, 0, 0, integers, 0) +
           (set(&n, 0), strcmp(label, *argv));
  return 0;
}
