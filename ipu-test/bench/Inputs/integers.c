// Everyday integer work, for a tile or for RISC-V Linux. The exit status is a
// checksum of all of it. ROUNDS sets its length.

enum { Count = 2048, Side = 24 };
static unsigned values[Count], table[256], composite[Count / 4];
static unsigned a[Side][Side], b[Side][Side], c[Side][Side];

static unsigned next(unsigned x) {
  x ^= x << 13;
  x ^= x >> 17;
  return x ^ x << 5;
}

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

static unsigned crc(const unsigned char *bytes, unsigned size) {
  unsigned sum = ~0u;
  while (size--)
    sum = table[(sum ^ *bytes++) & 0xff] ^ sum >> 8;
  return sum;
}

static unsigned sieve(unsigned limit) {
  unsigned primes = 0;
  for (unsigned n = 2; n < limit; ++n) {
    if (composite[n / 32] >> n % 32 & 1)
      continue;
    ++primes;
    for (unsigned m = 2 * n; m < limit; m += n)
      composite[m / 32] |= 1u << m % 32;
  }
  return primes;
}

static unsigned multiply(unsigned x) {
  for (int i = 0; i != Side; ++i)
    for (int j = 0; j != Side; ++j)
      a[i][j] = b[j][i] = x = next(x);
  for (int i = 0; i != Side; ++i)
    for (int j = 0; j != Side; ++j)
      for (int k = 0; k != Side; ++k)
        c[i][j] += a[i][k] * b[k][j];
  return c[x % 16][x / 16 % 16];
}

int main(void) {
  for (unsigned i = 0; i != 256; ++i) {
    table[i] = i;
    for (int bit = 0; bit != 8; ++bit)
      table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
  }
  unsigned x = 1;
  for (int round = 0; round != ROUNDS; ++round) {
    for (int i = 0; i != Count; ++i)
      values[i] = x = next(x);
    sort(values, values + Count - 1);
    x += crc((unsigned char *)values, sizeof values);
    x += sieve(4 * Count + x % 64);
    x += multiply(x);
  }
  return x % 64 + 1;
}

#ifdef __riscv
__asm__(".globl _start\n_start: call main\nli a7, 93\necall");
#endif
