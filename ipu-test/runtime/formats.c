// printf and scanf agree with the host's, on every CPU.
// RUN: clang-19 -w %s -o %t.host && %t.host > %t.expected
// RUN: clang -march=ipu1 -w %s -o %t && ipu-run %t | diff - %t.expected
// RUN: clang -march=ipu2 -w -O2 -msupervisor %s -o %t && ipu-run %t | diff - %t.expected

#define _GNU_SOURCE
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static void print(void) {
  printf("%d %i %u %o %x %X %c %s %% \u00e9\n", -1, 2, -3, 8, 255, 255, 'c', "s");
  printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%.0d] [%*d] [%#x] [%#o]\n", 1,
         2, -3, 4, 5, 6, 0, -4, 7, 8, 9);
  printf("%hhd %hhu %hd %ld %lld %llx %jd %zu %td\n", 200, 300, 70000, -5L,
         INT64_MIN, UINT64_MAX, INTMAX_MAX, sizeof(int), (ptrdiff_t)-2);
  printf("%" PRId8 " %" PRIu16 " %" PRIx32 " %" PRId64 " %" PRIuPTR "\n",
         INT8_MIN, UINT16_MAX, UINT32_MAX, INT64_MAX, (uintptr_t)9);
  printf("[%8.2s] [%-4s] [%.*s] [%3c] %ls %lc %p\n", "tile", "a", 3, "worker",
         'x', L"wide", L'w', (void *)0x1234);
  printf("%2$s %1$d %2$s\n", 1, "second");

  static const double values[] = {0, -0.0, 0.5, 2.5, 0.1, -1234.5678, 999999.5,
                                  1e-5, 1e22, DBL_MAX, DBL_MIN, INFINITY, NAN};
  for (unsigned i = 0; i != sizeof values / sizeof *values; ++i) {
    double v = values[i];
    printf("%f %.0f %F %e %.0E %g %G %.17g %a %.2A [%+012.3f] [%-9.2g] %Lg\n",
           v, v, v, v, v, v, v, v, v, v, v, v, (long double)v);
  }
  printf("%.30f %#.0f %#g %g\n", 0.1, 1.0, 1.0, DBL_TRUE_MIN);

  int before, all = printf("abc%n de\n", &before);
  printf("%d %d\n", before, all);
}

static void strings(void) {
  char small[6], *made;
  int wanted = snprintf(small, sizeof small, "%d|%.2f", 1234, 5.678);
  printf("%d %s %d\n", wanted, small, snprintf(NULL, 0, "%s%g", "ab", 0.25));
  printf("%d [%s] ", sprintf(small, "%s", ""), small);
  printf("%d ", snprintf(small, 1, "abc") + small[0]);
  wanted = asprintf(&made, "%2000d|", 7);
  printf("%d %s", wanted, made + 1998);
  wanted = asprintf(&made, "");
  printf(" %d [%s]\n", wanted, made);
}

static void scan(void) {
  int a, b, used;
  unsigned x;
  signed char tiny;
  long long big;
  float single;
  double real, endless;
  char word[8], set[8], letter;
  int fields = sscanf(" -12 0x1f ff 7 -9000000000 2.5e3,0.1 -inf tile abc9 skip!",
                      "%d %i %x %hhd %lld %f,%lf %lg %7s %[a-c]%c %*[a-z]%n", &a,
                      &b, &x, &tiny, &big, &single, &real, &endless, word, set,
                      &letter, &used);
  printf("%d: %d %d %u %d %lld %g %.17g %g %s %s %c %d\n", fields, a, b, x, tiny,
         big, single, real, endless, word, set, letter, used);
  printf("%d %d\n", sscanf("x", "%d", &a), sscanf("", "%d", &a));

  static const char *const hexadecimal[] = {
      "0x1.8p1", "-0XA.bCP-03,", "+0x.01e", "0x0", "0x1p0", "0x1.f.8", "0x1p+1f",
      "0x1.fffffffffffffp1023", "0x1p-1074", "0x000.0008p+010", "00x1", "0.x1"};
  for (int i = 0; i != sizeof hexadecimal / sizeof *hexadecimal; ++i) {
    fields = sscanf(hexadecimal[i], "%lf%n", &real, &used);
    printf("%d: %.17g %d\n", fields, real, used);
    wchar_t wide[32];
    mbstowcs(wide, hexadecimal[i], 32);
    fields = swscanf(wide, L"%f%n", &single, &used);
    printf("%d: %.9g %d\n", fields, single, used);
  }
  fields = sscanf("0x1234 0x1p4 0x2p1", "%4f%d %*a %la", &single, &a, &real);
  printf("%d: %g %d %g\n", fields, single, a, real);

  static const char *const texts[] = {"1e-300", "0x.8p-1", "-inf", "1e999", "4.9e-324",
                                      "9007199254740993", "1.5e", "junk"};
  for (unsigned i = 0; i != sizeof texts / sizeof *texts; ++i) {
    char *end;
    real = strtod(texts[i], &end);
    printf("%.17g %.9g [%s]\n", real, strtof(texts[i], NULL), end);
  }
}

int main(void) {
  print();
  strings();
  scan();
}
