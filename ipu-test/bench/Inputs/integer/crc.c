// CRC-32 by table: one long chain of loads.
#include "bench.h"

static unsigned table[256], words[2048];

static unsigned work(unsigned x) {
  for (unsigned i = 0; i != 256; ++i) {
    table[i] = i;
    for (int bit = 0; bit != 8; ++bit)
      table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
  }
  for (int i = 0; i != 2048; ++i)
    words[i] = x = next(x);
  unsigned sum = ~0u;
  for (unsigned i = 0; i != sizeof words; ++i)
    sum = table[(sum ^ ((unsigned char *)words)[i]) & 0xff] ^ sum >> 8;
  return sum;
}
