#include <ipu.h>

IPU_WORKER void twice(float *to, const float *from, int pairs);
IPU_WORKER void twice_in_place(float *data, int words, int waits);
IPU_WORKER float sum(const float *data, int words);

_Alignas(8) float input[24] = {1}, shared[32] = {2};
_Alignas(8) __attribute__((section(".interleave"))) float output[26];
volatile float total;
int bug;

IPU_WORKER static void alone(void *unused) {
  if (ipu_worker_id() == 0)
    twice(output, input, 12 + bug);
}

// Worker 0 reads ahead before its neighbour writes, and the others after.
IPU_WORKER static void together(void *unused) {
  int self = ipu_worker_id();
  if (self == 0 && bug)
    total = sum(shared, 5);
  twice_in_place(shared + 4 * self, 4, self == 1 ? 200 : 0);
}

int main(int argc, char **argv) {
  bug = argc > 1;
  ipu_run_all(alone, 0);
  ipu_run_all(together, 0);
}
