#include <ipu.h>
#include <string.h>

int without_frame(int value);

struct Pair {
  int first, second;
};

int watched[6];
char letter;
float scale = 2;

int factorial(int n) {
  if (n < 2)
    return 1;
  return n * factorial(n - 1);
}

struct Pair make(int n) {
  struct Pair made = {n, n + 1};
  return made;
}

struct Pair pass_on(int n) { return make(n); }

float half_of(float x) { return x / scale; }

int leaf(int n) { return n; }

int main(void) {
  int total = factorial(3);
  letter = 'a' + 60 / total;
  total += pass_on(4).second;
  for (int i = 0; i != 6; ++i)
    watched[i] = i + 1;
  total += half_of(watched[3]);
  total += without_frame(1);
  return total;
}
