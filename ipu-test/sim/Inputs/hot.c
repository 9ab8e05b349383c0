unsigned table[64], sum;

__attribute__((noinline)) void pause(void) { __asm__ volatile("" ::: "memory"); }

__attribute__((noinline)) void add(unsigned turns) {
  for (unsigned i = 0; i != turns; ++i) {
    table[i % 64] += i;
    sum += 1;
    __asm__ volatile("" ::: "memory");
  }
}

int main(void) {
  add(6400);
  pause();
  add(6400);
  return *(volatile unsigned *)(sum - 12800);
}
