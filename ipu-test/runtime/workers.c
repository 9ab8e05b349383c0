// Six workers print, allocate and use the maths library at once.
// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu1 -msupervisor -fstack-check $level %s -o %t && \
// RUN:   ipu-run %t > %t.out 2> %t.err && \
// RUN:   %python %S/Inputs/check-lines.py %t.out %t.err || exit; \
// RUN: done

#include <assert.h>
#include <errno.h>
#include <ipu.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

IPU_WORKER static void print(void *rounds) {
  unsigned self = ipu_worker_id();
  for (int round = 0; round != *(int *)rounds; ++round) {
    printf("worker %u ", self);
    printf("round %d %.3f\n", round, powf(self, 1.5f));
    fprintf(stderr, "%s %u\n", "error from", self);
  }
}

IPU_WORKER static void allocate(void *unused) {
  unsigned self = ipu_worker_id(), seed = self;
  struct {
    unsigned char *data;
    size_t size;
  } blocks[8] = {0};
  errno = self;
  for (int step = 0; step != 300; ++step) {
    int i = rand_r(&seed) % 8;
    for (size_t byte = 0; byte != blocks[i].size; ++byte)
      assert(blocks[i].data[byte] == self * 8 + i);
    if (step % 2) {
      free(blocks[i].data);
      blocks[i].data = NULL;
    }
    blocks[i].size = 1 + rand_r(&seed) % 100;
    blocks[i].data = realloc(blocks[i].data, blocks[i].size);
    memset(blocks[i].data, self * 8 + i, blocks[i].size);
  }
  for (int i = 0; i != 8; ++i)
    free(blocks[i].data);
  assert(errno == self);
}

// Supervisor code that passes no float runs on a worker too.
static void begin_line(void *unused) { printf("%u", ipu_worker_id()); }

int main(void) {
  ipu_run_all(allocate, NULL);
  assert(mallinfo().uordblks == 0);
  ipu_run_all(print, &(int){10});
  printf("[");
  ipu_run_all(begin_line, NULL);
  puts("]");
}
