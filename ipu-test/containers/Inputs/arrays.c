#include <ipu.h>
#include <stdint.h>

typedef float Row[3];

__fp16 in[2][3];
static volatile Row out[2];
int64_t tile;
struct {
  char a, b;
} pairs[2] = {{1, 2}, {3, 4}};

int main(void) {
  tile = -(int)ipu_tile_id();
  for (int i = 0; i != 6; ++i)
    out[i / 3][i % 3] = 2 * (float)in[i / 3][i % 3];
  return 0; // DONE
}
