// unruly.py puts control characters in place of each X_X... and F_F...

#include <assert.h>
#include <stdio.h>

typedef struct sX_XXXXXXXXXXXXXXXXXXXX {
  const char *mX_XXXXXXXXXXXXXXXXXXXX;
  enum { eX_XXXXXXXXXXXXXXXXXXXX } kind;
  char text[32];
} tX_XXXXXXXXXXXXXXXXXXXX;

__attribute__((section("dX_XXXXXXXXXXXXXXXXXXXX")))
tX_XXXXXXXXXXXXXXXXXXXX thing = {"X_XXXXXXXXXXXXXXXXXXXX", 0,
                                 "X_XXXXXXXXXXXXXXXXXXXX"};
int vX_XXXXXXXXXXXXXXXXXXXX[2];

void fX_XXXXXXXXXXXXXXXXXXXX(int argc) {
  int *lX_XXXXXXXXXXXXXXXXXXXX = vX_XXXXXXXXXXXXXXXXXXXX;
  assert(argc != 2 && "X_XXXXXXXXXXXXXXXXXXXX"); // F_FFFFFFFFFFFFFFF
  lX_XXXXXXXXXXXXXXXXXXXX[1000000] = 1;
}

int uX_XXXXXXXXXXXXXXXXXXXX(void) {
  int wX_XXXXXXXXXXXXXXXXXXXX;
  return wX_XXXXXXXXXXXXXXXXXXXX ? 1 : puts("");
}

int main(int argc, char **argv) {
  if (argc == 3)
    return uX_XXXXXXXXXXXXXXXXXXXX();
  printf("out %s é\r\n", thing.text);
  // A character's bytes come in separate writes.
  for (const char *c = "err X_XXXXXXXXXXXXXXXXXXXX é\n"; *c; ++c) {
    fputc(*c, stderr);
    fflush(stderr);
  }
  fX_XXXXXXXXXXXXXXXXXXXX(argc);
}
