// Bodies under gravity: roots and division.
#include "bench.h"

enum { Count = 16 };
static struct { float x, y, vx, vy; } bodies[Workers][Count];

static float work(int worker, int round) {
  __typeof__(*bodies[0]) *b = bodies[worker];
  for (int i = 0; i != Count && !round; ++i)
    b[i].x = i * 1.5f + worker, b[i].y = i * i % 7;
  for (int i = 0; i != Count; ++i)
    for (int j = 0; j != Count; ++j) {
      float dx = b[j].x - b[i].x, dy = b[j].y - b[i].y;
      float square = dx * dx + dy * dy + 0.5f;
      float pull = 0.01f / (square * __builtin_sqrtf(square));
      b[i].vx += dx * pull, b[i].vy += dy * pull;
    }
  for (int i = 0; i != Count; ++i)
    b[i].x += 0.1f * b[i].vx, b[i].y += 0.1f * b[i].vy;
  return b[3].x;
}
