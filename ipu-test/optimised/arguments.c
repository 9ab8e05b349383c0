// Arguments are available at -O2, wherever the ABI puts them.

// RUN: %compare 55 %s
// RUN: %compare 55 %s -msupervisor

#include <ipudef.h>

#define KEPT __attribute__((noinline))

typedef char char4 __attribute__((vector_size(4)));
typedef short short2 __attribute__((vector_size(4)));
typedef int int2 __attribute__((vector_size(8)));

struct Point {
  int x;
  float y;
};

volatile int sink, one = 1;

KEPT void on_stack(int a, int b, int c, int d, long long wide, double real,
                   int2 pair, short narrow) {
  sink = a + b + c + d;
  sink = wide >> 30;
  sink = real;
  sink = pair[0] - pair[1];
  sink = narrow;
}

KEPT void halves(half one_half, half2 two, half4 four) {
  sink = one_half;
  sink = two[0] + two[1];
  half2 twice = two + two;
  sink = four[0] + four[1] + four[2] + four[3];
  sink = twice[0] * twice[1];
}

KEPT void floats(float single, float2 pair, float4 quad, float late) {
  sink = single;
  sink = pair[0] * pair[1];
  float4 twice = quad + quad;
  sink = twice[0] + twice[1] + twice[2] + twice[3];
  sink = late;
}

KEPT void integers(char4 bytes, short2 shorts, struct Point point, _Bool flag) {
  sink = bytes[0] + bytes[3];
  sink = shorts[0] * shorts[1];
  struct Point moved = {point.x + 1, point.y * 2};
  sink = moved.x;
  sink = moved.y;
  sink = flag;
}

int main(void) {
  int n = one;
  on_stack(n, n + 1, n + 2, n + 3, (5LL << 32) + n, n + 0.5, (int2){n, 9}, -n);
  halves(n, (half2){n, 2.5}, (half4){3, n, 5, 6});
  floats(n, (float2){n, 2}, (float4){n, 4, 5, 6}, n + 7);
  integers((char4){n, 2, 3, 4}, (short2){-n, 7}, (struct Point){n, 1.5}, n);
  return 0;
}
