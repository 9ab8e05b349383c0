// The C library agrees with the host's, in both modes.
// RUN: clang-19 -w %s -o %t.host -lm && %t.host > %t.expected
// RUN: clang -march=ipu21 -fno-builtin %s -o %t && ipu-run %t | diff - %t.expected
// RUN: clang -march=ipu21 -O2 -msupervisor %s -o %t && ipu-run %t | diff - %t.expected

#include <complex.h>
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

static volatile float x = 0.75f;
static float (*const table[])(float) = {cosf, cbrtf};

#define ONE(name) printf(#name " %.12g %.5g\n", name(x), name##f(x))
#define TWO(name) printf(#name " %.12g %.5g\n", name(x, 0.5), name##f(x, 0.5))

static void maths(void) {
  ONE(sin), ONE(cos), ONE(tan), ONE(asin), ONE(acos), ONE(atan), ONE(sinh);
  ONE(cosh), ONE(tanh), ONE(exp), ONE(exp2), ONE(expm1), ONE(log), ONE(log2);
  ONE(log10), ONE(log1p), ONE(sqrt), ONE(erf), ONE(tgamma), ONE(floor);
  ONE(ceil), ONE(round), ONE(rint), ONE(trunc);
  TWO(pow), TWO(atan2), TWO(hypot), TWO(fmod), TWO(fmin), TWO(remainder);
  printf("%.5g %.5g %ld\n", table[0](x), table[1](x), lroundf(10 * x));
  float complex z = cexpf(x * I) / (x + I);
  printf("%.4f %.4f %d\n", crealf(z), cimagf(z), !!isnan(log(-x)));
}

static int compare(const void *a, const void *b) {
  return *(const short *)a - *(const short *)b;
}

static void text(void) {
  char line[80], word[8];
  float single;
  double real;
  uint64_t big;
  snprintf(line, sizeof line, "%-6s|%+8.2e|%zu|%" PRIx64, "tile", 1234.5,
           sizeof word, UINT64_C(0xfedcba9876543210));
  int fields = sscanf(line, "%7s |%lf|%f|%" SCNx64, word, &real, &single, &big);
  printf("%s %d %c %g %g %" PRIu64 "\n", line, fields, toupper(*word), real,
         single, big);
  printf("%.17g %.9g %lld\n", strtod("1e-300", NULL), strtof("0.1", NULL),
         strtoll("-0x7fffffffffff", NULL, 0));
  memmove(line + 1, line, 9);
  puts(strstr(line, "ti"));

  short values[] = {5, -3, 9, 0, 7};
  qsort(values, 5, sizeof *values, compare);
  printf("%d %d %d\n", values[0], values[2], values[4]);
  strftime(line, sizeof line, "%F %T", gmtime(&(time_t){1000000000}));
  wchar_t wide[8];
  swprintf(wide, 8, L"%d", 123);
  printf("%s %zu\n", line, wcslen(wide));
}

static jmp_buf point;
static void jump(int signal) { longjmp(point, 0); }

int main(void) {
  maths();
  text();
  signal(SIGTERM, jump);
  switch (setjmp(point)) {
  case 0:
    raise(SIGTERM);
    break;
  case 1:
    puts("jumped");
  }
  printf("%d\n", !fopen("/no/such/file", "r"));
}
