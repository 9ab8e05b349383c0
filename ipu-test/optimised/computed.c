// A variable that the program never needs is computed by the debugger, and one
// that was spilt is gone once its slot is used for another.

// RUN: %compare 55 %s
// RUN: %compare 55 %s -msupervisor

#define KEPT __attribute__((noinline))

volatile int sink, negative = -77, large = 0x7ffffff0;

KEPT void pause(void) { sink = 0; }

KEPT int unused(int x, unsigned u, int big) {
  int quotient = x / 3, rest = x % 5, shifted = x >> 2, product = x * -9;
  unsigned top = u >> 28, wrapped = big * 16u + 7, half = (u + 100) >> 1;
  unsigned negated = -u, carried = (u << 4) >> 8;
  _Bool below = x < 4, above = u > 5, same = x == -77;
  short low = big;
  int again = (signed char)big, sum = x + big;
  long long wide = x, scaled = (long long)big * 8;
  unsigned long long plain = u;
  pause();
  sink = x;
  sink = u;
  return big;
}

KEPT void spilt(void) {
  unsigned a = negative, b = a * large, c = b ^ large, d = c + large;
  unsigned e = d - large;
  pause();
  sink = a, sink = b, sink = c, sink = d, sink = e;
  unsigned f = large, g = f + negative, h = g ^ negative, i = h * negative;
  unsigned j = i - negative;
  pause();
  sink = f, sink = g, sink = h, sink = i, sink = j;
  pause();
}

// The way that skips the reloads leaves the variables in their slots.
KEPT void reused(int rarely) {
  unsigned a = negative, b = a * large, c = b ^ large, d = c + large;
  unsigned e = d - large;
  pause();
  if (rarely) {
    sink = a, sink = b, sink = c, sink = d, sink = e;
    return;
  }
  unsigned f = large, g = f + negative, h = g ^ negative, i = h * negative;
  unsigned j = i - negative;
  pause();
  sink = f, sink = g, sink = h, sink = i, sink = j;
}

int main(void) {
  sink = unused(negative, negative, large);
  spilt();
  reused(large < 0);
  return 0;
}
