// </script><img src="x" onerror="document.title = 'not text'"> {{data}}

#include <ipu.h>
#include <math.h>
#include <stdlib.h>

enum class Colour { Red, Green };
struct Point {
  short X;
  int Sign : 3;
  Colour Shade;
  float Weights[2];
};

char Greeting[] = "</script><b>\033[1m";
float Cells[40];
int Shared;
void *Block;

IPU_WORKER static void race(void *) { Shared = ipu_worker_id(); }

static int visit(const Point &Corner, char Letter) {
  return Corner.X + Letter + Greeting[0]; // The stop
}

int main() {
  int Tile = ipu_tile_id();
  for (float &Cell : Cells)
    Cell = Tile;
  if (Tile == 2)
    Cells[30] = NAN;
  if (Tile == 5)
    Cells[39] = INFINITY;
  if (Tile == 3)
    ipu_run_all(race, nullptr);
  if (Tile == 7)
    Block = malloc(100000);
  return !visit({short(Tile), -2, Colour::Green, {0.5, 2}}, 'q');
}
