// Variables are right, or unavailable, in hardware loops of every shape. The
// numbers are small whole ones, so that the order of a sum does not matter.

// RUN: %compare 50 %s | FileCheck %s
// RUN: %compare 50 %s -O3 -ffast-math | FileCheck %s
// RUN: %compare 40 %s -Os

// CHECK: {{[1-9][0-9][0-9]+}} stops in rpt

#include <ipudef.h>

#define KERNEL __attribute__((noinline))

enum { N = 21 };

_Alignas(8) float xs[N + 3], ys[N + 3], zs[N + 3];
_Alignas(8) half hs[N + 3], gs[N + 3];
int is[N + 3];
float2 pairs[N + 3];
half4 quads[N + 3];
volatile unsigned short count = N;
volatile float sink;

KERNEL float dot(const float *a, const float *b, unsigned short n) {
  float sum = 0;
  for (unsigned i = 0; i < n; ++i) {
    float product = a[i] * b[i];
    sum += product;
  }
  return sum;
}

KERNEL void scale(float *restrict to, const float *restrict from, float factor,
                  unsigned short n) {
  for (unsigned i = 0; i < n; ++i) {
    float scaled = from[i] * factor;
    to[i] = scaled;
  }
}

KERNEL int total(const int *next, unsigned short n) {
  int sum = 0;
  while (n) {
    int value = *next++;
    sum += value;
    --n;
  }
  return sum;
}

static float square(float x) {
  float result = x * x;
  return result;
}

static float distance(float x, float y) {
  float difference = x - y;
  return square(difference);
}

KERNEL float inlined(unsigned short n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += distance(xs[i], ys[i]);
  return sum;
}

KERNEL float half_dot(unsigned short n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += (float)hs[i] * gs[i];
  return sum;
}

KERNEL float2 lanes(float2 start, half4 step, unsigned short n) {
  float2 sum = start;
  half4 ramp = step;
  for (int i = 0; i < n; ++i) {
    float2 pair = pairs[i];
    sum += pair;
    ramp += step;
    quads[i] = ramp;
  }
  float low = sum[0], high = sum[1];
  sink = low * high;
  return sum;
}

KERNEL int nested(unsigned short rows, unsigned short columns) {
  int best = 0;
  for (int row = 0; row < rows; ++row) {
    int sum = 0;
    for (int column = 0; column < columns; ++column)
      sum += is[row + column] ^ row;
    if (sum > best)
      best = sum;
  }
  return best;
}

KERNEL void fill(unsigned short n) {
  for (int i = 0; i < n; ++i) {
    int odd = 2 * i + 1;
    is[i] = odd;
    xs[i] = odd;
    ys[i] = i + 2;
    hs[i] = i;
    gs[i] = 3;
    pairs[i] = (float2){i, odd};
  }
}

int main(void) {
  fill(count);
  sink = dot(xs, ys, count);
  scale(zs, xs, sink, count);
  sink = total(is, count);
  sink = inlined(count);
  sink = half_dot(count);
  sink = lanes((float2){sink, 2}, (half4){1, 2, 3, count}, count)[1];
  sink = nested(count / 7, count / 2);
  return 0;
}
