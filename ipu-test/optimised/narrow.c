// A char or a short is right, whichever way its register was extended.

// RUN: %compare 75 %s
// RUN: %compare 75 %s -msupervisor

#define KEPT __attribute__((noinline))

signed char bytes[] = {-5, 100, -128, 7, -1, 3};
unsigned short shorts[] = {65000, 2, 32768, 9, 40000, 11};
volatile int sink, count = 6;

KEPT void pause(void) { sink = 0; }

KEPT int loaded(const signed char *p, const unsigned short *q) {
  signed char a = p[0], b = p[1], c = p[2];
  unsigned char d = p[4];
  short e = q[0];
  unsigned short f = q[2];
  pause();
  sink = a * b;
  sink = c + d;
  return e ^ f;
}

KEPT int widened(signed char c, unsigned char u, short s) {
  int wide = c, plain = u;
  long long longer = s;
  short sum = c + s;
  unsigned char low = s;
  pause();
  sink = c < 0;
  sink = u == 3;
  return s + sum + low;
}

KEPT int in_a_loop(const signed char *p, const unsigned short *q,
                   unsigned char n) {
  short total = 0;
  for (unsigned char i = 0; i < n; ++i) {
    signed char byte = p[i];
    unsigned short word = q[i];
    total += byte * word;
  }
  return total;
}

int main(void) {
  sink = loaded(bytes, shorts);
  sink = widened(bytes[0], bytes[2], shorts[0]);
  sink = in_a_loop(bytes, shorts, count);
  return 0;
}
