#include <ipu.h>
#include <stdbool.h>

typedef float pair __attribute__((vector_size(8)));
enum Colour { Red = -1, Green };

_Float16 halves[2][3];
__fp16 stored[2] = {0.25, -3};
long long wide = -5000000000;
unsigned char bytes[3] = {1, 2, 255};
bool flags[2] = {false, true};
double doubles[2] = {1e100, -0.5};
pair pairs[2] = {{1, 2}, {3, 4}};
enum Colour colours[2] = {Red, Green};
struct {
  short part[2];
} whole = {{-1, 2}};

IPU_WORKER static void fill(void *unused) {
  for (int i = 0; i != 6; ++i)
    halves[i / 3][i % 3] = ipu_tile_id() + i / 2.0f;
}

int main(void) {
  int local[2] = {ipu_tile_id(), -7};
  int length = 3, ramp[length], rows[length][2];
  for (int i = 0; i != length; ++i)
    ramp[i] = i + 1;
  ipu_run_all(fill, 0);
  return local[0]; // line 30
}
