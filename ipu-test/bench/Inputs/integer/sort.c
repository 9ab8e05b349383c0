// Quicksort: recursion, and branches that cannot be predicted.
#include "bench.h"

enum { Count = 2048 };
static unsigned values[Count];

static void sort(unsigned *low, unsigned *high) {
  while (low < high) {
    unsigned pivot = low[(high - low) / 2], *i = low, *j = high;
    while (i <= j) {
      while (*i < pivot)
        ++i;
      while (*j > pivot)
        --j;
      if (i <= j) {
        unsigned swapped = *i;
        *i++ = *j;
        *j-- = swapped;
      }
    }
    sort(low, j);
    low = i;
  }
}

static unsigned work(unsigned x) {
  for (int i = 0; i != Count; ++i)
    values[i] = x = next(x);
  sort(values, values + Count - 1);
  return values[x % Count];
}
