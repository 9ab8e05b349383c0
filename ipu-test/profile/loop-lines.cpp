// A loop is named by its own line, whatever its last branch belongs to.

// RUN: clang++ -march=ipu21 -O2 -g %s -o %t.elf
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=1' -o run \
// RUN:   -o 'ipu profile -f edges' -o 'ipu profile -f nearest' | FileCheck %s

constexpr unsigned N = 600;
float p[N], q[N], low, high, points[N][4], centres[4][4];
int labels[N];
volatile unsigned first, count = N;

// CHECK-LABEL: -f edges
// CHECK: The loop in edges({{.*}}) at loop-lines.cpp:[[#@LINE+2]]{{ }}
[[gnu::noinline]] void edges(const float *from, float *to, unsigned start) {
  for (unsigned i = start; i < N; i += 6) {
    float left = i ? from[i - 1] : low;
    float right = i + 1 < N ? from[i + 1] : high;
    to[i] = 3 * from[i] - left - right;
  }
}

static float distance(const float *a, const float *b) {
  float sum = 0;
  for (int i = 0; i != 4; ++i)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

// CHECK-LABEL: -f nearest
// CHECK: The loop in nearest({{.*}}) at loop-lines.cpp:[[#@LINE+2]]{{ }}
[[gnu::noinline]] void nearest(unsigned start, unsigned end) {
  for (unsigned i = start; i < end; i += 6) {
    int best = 0;
    float least = __builtin_inff();
    for (int k = 0; k != 4; ++k)
      if (float d = distance(points[i], centres[k]); d < least)
        least = d, best = k;
    labels[i] = best;
  }
}

int main() {
  for (int turn = 0; turn != 4; ++turn) {
    edges(p, q, first);
    nearest(first, count);
  }
}
