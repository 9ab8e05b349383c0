// One of each of the library's containers. Tile 2 differs from the others.

#include <algorithm>
#include <array>
#include <cmath>
#include <ipu.h>
#include <ipudef.h>
#include <memory>
#include <optional>
#include <span>
#include <stdio.h>
#include <string>
#include <vector>

struct Point {
  float x;
  short id;
  int n[2];
};

struct Grid {
  std::vector<float> cells;
  std::unique_ptr<Point> top;
};

std::vector<float> v(400, 1.f);
std::array<int, 4> a{1, 2, 3, 4};
std::vector<std::vector<int>> rows{{1, 2}, {3, 4, 5}};
std::vector<Point> points{{1.5, 2, {3, 4}}, {5, 6, {7, 8}}};
std::string word = "hi", sentence = "too long to be kept in the object";
std::optional<int> five = 5, none;
std::unique_ptr<int[]> block = std::make_unique<int[]>(5);
std::shared_ptr<Point> shared = std::make_shared<Point>(points[1]), null;
Grid grid{{1, 2, 3}, std::make_unique<Point>(points[0])};
int2 lanes = {10, 255};
std::vector<bool> flags(40);
volatile int sink;

__attribute__((noinline)) int add(std::span<int> part,
                                  const std::vector<float> &all) {
  sink = part.size();
  return part[sink - 1] + all[sink];
}

__attribute__((noinline)) void done() { sink = 0; }

int main() {
  if (ipu_tile_id() == 2)
    v[300] = NAN;
  for (size_t count = 1; count != 4; ++count)
    block[count] = add({a.data() + 1, count}, v);
  flags[33] = true;
  done();
  printf("%g %d\n", v[0] + points[1].x, a[0]);
  grid.cells[2] += v[1];
}
