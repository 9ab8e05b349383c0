// Variables are right, or unavailable, in ordinary functions: nests of loops,
// structures, strings, and values of two words.

// RUN: %compare 50 %s
// RUN: %compare 50 %s -Os
// RUN: %compare 50 %s -msupervisor

#define KEPT __attribute__((noinline))

volatile int sink, seven = 7;
volatile float real_sink;

struct Particle {
  float x, v;
  short id;
  unsigned char alive;
};

struct Particle particles[7];
float matrix[49], vector[7], out[7];
int keys[9] = {5, -3, 9, 0, 7, -8, 2, 2, 1};
char text[] = "hello, tile";

KEPT void init(int n) {
  for (int i = 0; i < n; ++i) {
    struct Particle p = {i, 1 - i, -i, i & 1};
    particles[i] = p;
    vector[i] = i - 2;
    for (int j = 0; j < n; ++j)
      matrix[i * n + j] = i - j;
  }
}

KEPT void matvec(float *restrict y, const float *a, const float *x,
                 unsigned char n) {
  for (int r = 0; r < n; ++r) {
    const float *row = a + r * n;
    float s = 0;
    for (int c = 0; c < n; ++c)
      s += row[c] * x[c];
    y[r] = s;
  }
}

KEPT void sort(int *a, int n) {
  for (int i = 1; i < n; ++i) {
    int key = a[i];
    int j = i - 1;
    while (j >= 0 && a[j] > key) {
      a[j + 1] = a[j];
      --j;
    }
    a[j + 1] = key;
  }
}

KEPT unsigned crc(const char *s) {
  unsigned c = ~0u;
  while (*s) {
    unsigned char b = *s++;
    c ^= b;
    for (int k = 0; k < 2; ++k) {
      unsigned mask = -(c & 1);
      c = c >> 1 ^ (0xedb88320 & mask);
    }
  }
  return ~c;
}

KEPT long long wide_sum(const int *a, unsigned short n) {
  long long t = 1;
  for (int i = n - 1; i >= 0; i -= 2) {
    long long sq = (long long)a[i] * 1000000007;
    t += sq;
  }
  return t;
}

KEPT void shared(float *to, const float *from, unsigned char w,
                 unsigned short n) {
  for (unsigned i = w; i < n; i += 6) {
    float x = from[i];
    to[i] = x * x + 1;
  }
}

KEPT void down(float *to, const float *from, unsigned short n) {
  for (int i = n; i-- > 0;) {
    float x = from[i];
    to[i] = x + 3;
  }
}

KEPT float move(struct Particle *p, unsigned char n, float dt) {
  float least = 0;
  for (int i = 0; i < n; ++i) {
    struct Particle q = p[i];
    if (!q.alive)
      continue;
    q.x += q.v * dt;
    if (q.x < least)
      least = q.x;
    p[i].x = q.x;
  }
  return least;
}

KEPT double mean(const int *a, int n) {
  double s = 0;
  for (int i = 0; i < n; ++i) {
    double x = a[i];
    s += x / n;
  }
  return s;
}

int main(void) {
  int n = seven;
  init(n);
  matvec(out, matrix, vector, n);
  sort(keys, n + 2);
  sink = crc(text);
  sink = wide_sum(keys, n + 2) >> 20;
  shared(matrix, matrix + 9, n - 6, n * 5);
  down(matrix, matrix + 21, n * 3);
  real_sink = move(particles, n, 2);
  sink = mean(keys, n);
  return 0;
}
