// The rest of the C library agrees with the host's, in both modes.
// RUN: clang-19 -w %s -o %t.host -lm && %t.host < /dev/null > %t.expected
// RUN: clang -march=ipu21 -fno-builtin %s -o %t && ipu-run %t | diff - %t.expected
// RUN: clang -march=ipu2 -O2 -msupervisor %s -o %t && ipu-run %t | diff - %t.expected

#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <inttypes.h>
#include <locale.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>
#include <time.h>
#include <uchar.h>
#include <wctype.h>
#include <wchar.h>

static volatile float x = 0.75f;

static void numbers(void) {
  // A table of the library's functions suits the mode of its file.
  static float (*volatile table[])(float) = {cosf, cbrtf};
  printf("%.5g %.5g\n", table[0](x), table[1](x));
  float complex z = exp(x * I) / (x + I);
  long double complex w = csinl(sqrt((double complex)z));
  printf("%.4f %.4f %.6Lf %.6Lf\n", creal(z), cimag(z), creal(w), fabs(w));
  printf("%d %d\n", fegetround() == FE_TONEAREST, fesetround(FE_TONEAREST));

  lldiv_t parts = lldiv(-9000000001, 7);
  printf("%lld %lld %jd\n", parts.quot, parts.rem, strtoimax("-0x7fffffffffff", NULL, 0));
  errno = 0;
  printf("%llu ", strtoull("99999999999999999999", NULL, 10));
  printf("%d\n", errno == ERANGE);

  static atomic_int flag;
  atomic_store(&flag, 3);
  atomic_thread_fence(memory_order_seq_cst);
  printf("%d %d\n", atomic_load(&flag), atomic_is_lock_free(&flag));
}

static int compare(const void *a, const void *b) {
  return *(const short *)a - *(const short *)b;
}

static void text(void) {
  char line[40] = "a tile, a worker";
  memmove(line + 1, line, 9);
  for (char *word = strtok(line, " ,"); word; word = strtok(NULL, " ,"))
    printf("%c%s ", toupper(*word), word + 1);

  short values[] = {5, -3, 9, 0, 7}, key = 7;
  qsort(values, 5, sizeof *values, compare);
  printf("%d %d %d\n", values[0], values[4],
         (int)((short *)bsearch(&key, values, 5, sizeof key, compare) - values));

  strftime(line, sizeof line, "%F %T", gmtime(&(time_t){1000000000}));
  wchar_t wide[8];
  swprintf(wide, 8, L"%d", 123);
  char16_t unit;
  mbrtoc16(&unit, "u", 1, &(mbstate_t){0});
  printf("%s %zu %d %d %s\n", line, wcslen(wide), unit, (int)towupper(L'q'),
         setlocale(LC_ALL, NULL));
}

static void memory(void) {
  int *grown = NULL;
  for (int size = 1; size <= 4096; size *= 2) {
    grown = realloc(grown, size * sizeof *grown);
    grown[size - 1] = size;
  }
  void *volatile aligned = aligned_alloc(256, 512);
  printf("%d %d\n", grown[63], (int)((uintptr_t)aligned % 256));
  setenv("ON_A_TILE", "yes", 1);
  printf("%s %d\n", getenv("ON_A_TILE"), !getenv("NOT_SET"));
}

static jmp_buf point;
static void jump(int signal) { longjmp(point, 0); }

int main(void) {
  numbers();
  text();
  memory();
  signal(SIGTERM, jump);
  switch (setjmp(point)) {
  case 0:
    raise(SIGTERM);
    break;
  case 1:
    puts("jumped");
  }
  printf("%d %d\n", !fopen("/no/such/file", "r"), getchar());
}
