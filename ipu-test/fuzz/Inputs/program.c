// What the fuzzers load: many kinds of type, then a fault on tile 1.
#include <ipu.h>

enum Place { First, Second };
typedef struct State {
  struct {
    unsigned char count;
    int bits : 3;
  } rows[2];
  const float weights[2];
  struct State *next;
  union {
    long long wide;
    double real;
  };
} State;

State state = {.next = &state};
_Float16 grid[2][3];
static inline __attribute__((always_inline)) int inner(int depth) {
  volatile short local[2] = {depth, Second};
  return local[1] + *(int *)(depth == 1 ? (void *)16 : grid);
}

IPU_WORKER static void kernel(void *depth) {
  state.rows[1].count = inner((int)depth);
}

int main(void) {
  ipu_run_all(kernel, (void *)ipu_tile_id());
  ipu_sync();
  __builtin_debugtrap();
}
