// Counts the ways to place eight queens: many short calls.
#include "bench.h"

static int columns[8];

__attribute__((noinline)) static int is_safe(int row, int column) {
  for (int r = 0; r != row; ++r) {
    int apart = columns[r] - column;
    if (!apart || apart == row - r || apart == r - row)
      return 0;
  }
  return 1;
}

static unsigned place(int row) {
  if (row == 8)
    return 1;
  unsigned ways = 0;
  for (int column = 0; column != 8; ++column)
    if (is_safe(row, column)) {
      columns[row] = column;
      ways += place(row + 1);
    }
  return ways;
}

static unsigned work(unsigned x) {
  columns[0] = x / 2 % 8;
  return place(1);
}
