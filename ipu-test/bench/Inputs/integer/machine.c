// An interpreter of random bytecode: a jump table.
#include "bench.h"

static unsigned code[64], stack[16];

static unsigned work(unsigned x) {
  for (int i = 0; i != 64; ++i)
    code[i] = x = next(x);
  unsigned top = 0, sum = x;
  for (unsigned step = 0; step != 20000; ++step) {
    unsigned word = code[step % 64];
    switch (word % 8) {
    case 0: stack[top++ % 16] = sum; break;
    case 1: sum += stack[--top % 16]; break;
    case 2: sum ^= word; break;
    case 3: sum *= word | 1; break;
    case 4: sum = sum << 5 | sum >> 27; break;
    case 5: stack[top % 16] -= sum; break;
    case 6: sum = sum < word ? sum + step : ~sum; break;
    case 7: sum -= stack[word / 8 % 16]; break;
    }
  }
  return sum;
}
