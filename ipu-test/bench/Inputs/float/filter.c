// A filter with taps that the workers share, and then a rectifier.
#include "bench.h"

enum { Count = 256, Taps = 8 };
float taps[Taps] = {0.1f, -0.2f, 0.3f, 0.7f, 0.4f, -0.3f, 0.2f, -0.1f};
static float in[Workers][Count + Taps], out[Workers][Count];

static float work(int worker, int round) {
  for (int i = 0; i != Count + Taps; ++i)
    in[worker][i] = (i * (worker + 3) + round) % 32 - 15.5f;
  for (int i = 0; i != Count; ++i) {
    float sum = 0;
    for (int t = 0; t != Taps; ++t)
      sum += taps[t] * in[worker][i + t];
    out[worker][i] = sum > 0 ? sum : 0.01f * sum;
  }
  return out[worker][round % Count];
}
