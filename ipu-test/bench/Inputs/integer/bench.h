// What the integer programs share, on a tile or on RISC-V Linux. Each defines
// work(), which is called ROUNDS times. The exit status is a checksum.

static unsigned work(unsigned seed);

static inline unsigned next(unsigned x) {
  x ^= x << 13;
  x ^= x >> 17;
  return x ^ x << 5;
}

int main(void) {
  unsigned x = 1;
  for (int round = 0; round != ROUNDS; ++round)
    x = next(x + work(x)) | 1;
  return x / 2 % 64 + 1;
}

#ifdef __riscv
__asm__(".globl _start\n_start: call main\nli a7, 93\necall");

__attribute__((no_builtin)) void *memset(void *to, int byte, unsigned size) {
  for (char *p = to; size--;)
    *p++ = byte;
  return to;
}
#endif
