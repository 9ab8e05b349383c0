// Counted and pipelined loops, with the counts and overlaps at which a prologue
// or an early load could go wrong.
// RUN: %compare %s --tile=-mllvm --tile=-verify-machineinstrs
// RUN: %compare %s --tile=-march=ipu1

#include "Inputs/Digest.h"

enum { SIZE = 160, MIDDLE = 64 };
static float floats[SIZE];
static unsigned words[SIZE];

#define KERNELS(X)                                                             \
  X(dot, sum += to[i] * from[i])                                               \
  X(scale, to[i] = 0.5f * from[i])                                             \
  X(axpy, to[i] += 0.5f * from[i])                                             \
  X(backward, to[-i] = from[-i] + 1)                                           \
  X(opposed, to[-i] = from[i] + 1)                                             \
  X(strided, to[2 * i] = from[2 * i + 1] - from[2 * i])                        \
  X(window, to[i] = (from[i] + from[i + 1] + from[i + 2]) / 4)                 \
  X(prefix, to[i] = sum += from[i])                                            \
  X(exchange, float old = to[i]; to[i] = from[i] + 1; from[i] = old * 2)       \
  X(scatter, to[word[i] % 4] += from[i])                                       \
  X(converted, word[i] += (int)(from[i] * 3) + i)                              \
  X(search, if (from[i] > 6) break; sum += from[i])                            \
  X(column, word[i * (to - from)] += word[i])                                  \
  X(nested, for (int j = 0; j < i; ++j) sum += from[j] * to[i - j])

#define DEFINE(name, Count, ...)                                               \
  static NOINLINE float name##_##Count(float *to, float *from, unsigned *word, \
                                       Count n) {                              \
    float sum = 1;                                                             \
    for (int i = 0; i < n; ++i) {                                              \
      __VA_ARGS__;                                                             \
    }                                                                          \
    return sum;                                                                \
  }
#define DEFINE_BOTH(name, ...)                                                 \
  DEFINE(name, uint8_t, __VA_ARGS__) DEFINE(name, int, __VA_ARGS__)
KERNELS(DEFINE_BOTH)

static NOINLINE void reset(void) {
  for (int i = MIDDLE - 32; i < MIDDLE + 32; ++i) {
    floats[i] = i * 7 & 15;
    words[i] = i * 2654435761u;
  }
}

static NOINLINE void mix_results(float sum) {
  MIX(sum);
  for (int i = MIDDLE - 32; i < MIDDLE + 32; ++i) {
    uint32_t bits;
    memcpy(&bits, &floats[i], sizeof bits);
    digest = (digest ^ digest >> 15 ^ bits) * 16777619u + words[i];
  }
}

static const int counts[] = {0, 1, 2, 3, 9};
static const int distances[] = {-2, -1, 0, 1, 2, 3};

#define TRY(kernel)                                                            \
  EACH(c, counts) EACH(d, distances) {                                         \
    reset();                                                                   \
    mix_results(kernel(floats + MIDDLE + HIDE(distances[d]),                   \
                       HIDE(floats + MIDDLE), HIDE(words + MIDDLE),            \
                       HIDE(counts[c])));                                      \
  }                                                                            \
  REPORT(#kernel);
#define TRY_BOTH(name, ...) TRY(name##_uint8_t) TRY(name##_int)

#define LONG_LOOP(count)                                                       \
  for (unsigned i = 0, n = (count); i < n; ++i)                                \
  digest += digest >> 3 ^ 5

// Either side of what each CPU's counter holds.
static NOINLINE void long_loops(void) {
  LONG_LOOP(HIDE(4095) & 4095);
  LONG_LOOP((HIDE(4095) & 4095) + 1);
  LONG_LOOP(HIDE((unsigned short)65535));
  LONG_LOOP(HIDE((unsigned short)65535) + 1);
}

int main(void) {
  KERNELS(TRY_BOTH)
  RUN(long_loops);
}
