#include <ipu.h>
#include <stdio.h>

struct State {
  float *sum;
  const float *addend;
};
void __runCodelet_test__Add___float(struct State *);

enum { COUNT = 24 };
IPU_INTERLEAVED static float sum[COUNT], addend[COUNT];

int main(void) {
  for (int i = 0; i != COUNT; ++i) {
    sum[i] = i + 1;
    addend[i] = 10 * (i + 1);
  }
  __runCodelet_test__Add___float(&(struct State){sum, addend});
  for (int i = 0; i != COUNT; ++i)
    printf("%g ", sum[i]);
  puts("");
}
