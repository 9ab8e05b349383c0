// The edit distance of two strings, by dynamic programming.
#include "bench.h"

enum { Size = 128 };
static unsigned letters[2][Size / 4];
static int rows[2][Size + 1];

static int least(int a, int b) { return a < b ? a : b; }

static unsigned work(unsigned x) {
  for (int i = 0; i != Size / 2; ++i)
    letters[i % 2][i / 2] = (x = next(x)) & 0x03030303;
  const char *a = (char *)letters[0], *b = (char *)letters[1];
  for (int j = 0; j <= Size; ++j)
    rows[0][j] = j;
  for (int i = 1; i <= Size; ++i) {
    int *row = rows[i % 2], *above = rows[!(i % 2)];
    row[0] = i;
    for (int j = 1; j <= Size; ++j)
      row[j] = least(least(row[j - 1], above[j]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
  }
  return rows[Size % 2][Size];
}
