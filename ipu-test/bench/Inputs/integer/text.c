// Compresses text by repeats: bytes, which a tile stores through a routine.
#include "bench.h"

enum { Size = 4096 };
static unsigned char text[Size + 16], packed[2 * Size];
static unsigned short latest[256];

static unsigned work(unsigned x) {
  for (int i = 0; i != Size; ++i)
    text[i] = "etaoin  "[(x = next(x)) % 8];
  unsigned size = 0, sum = 0;
  for (unsigned i = 1; i < Size;) {
    unsigned key = (text[i] * 31 + text[i + 1]) % 256, from = latest[key], same = 0;
    latest[key] = i;
    while (from < i && same != 15 && text[from + same] == text[i + same])
      ++same;
    packed[size++] = same > 1 ? 128 + same : text[i];
    if (same > 1)
      packed[size++] = i - from;
    i += same > 1 ? same : 1;
  }
  while (size)
    sum = sum * 33 + packed[--size];
  return sum;
}
