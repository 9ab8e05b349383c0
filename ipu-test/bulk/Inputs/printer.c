// Arguments: LINES, or 0 for no end. Every line of every tile is different.
#include <ipu.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
  unsigned lines = atoi(argv[1]), tile = ipu_tile_id();
  char text[] = "line 00000000 tile 00000000\n";
  for (unsigned line = 0; !lines || line != lines; ++line) {
    for (int k = 0; k != 8; ++k) {
      text[12 - k] = "0123456789abcdef"[line >> 4 * k & 15];
      text[26 - k] = "0123456789abcdef"[tile >> 4 * k & 15];
    }
    write(1, text, sizeof text - 1);
  }
}
