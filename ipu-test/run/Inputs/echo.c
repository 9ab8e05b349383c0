// Prints its arguments and its input, and saves twice that.
#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

int in[16], out[16];

int main(int argc, char **argv) {
  for (int i = 0; i != 16; ++i)
    out[i] = 2 * in[i];
  if (ipu_tile_id() == 0) // MIDDLE
    for (int i = 0; i != argc; ++i)
      printf("<%s>\n", argv[i]);
  printf("tile %u has %d\n", ipu_tile_id(), in[15]);
  if (in[0] < 0)
    abort();
  return 0;
}
