// An output that cannot be saved does not hide what the checkers have found.
// RUN: clang++ -g %s -o %t
// RUN: not ipu-run --device Sim21:tiles=2 --check --out cells=%t.bin %t 2>&1 | FileCheck %s
// CHECK: bounds: tile
// CHECK: 'cells' differs in type or size between tiles 0 and 1, where it has 4 and 8 bytes

#include <ipu.h>
#include <vector>

std::vector<int> cells;

int main() {
  cells.resize(1 + ipu_tile_id());
  cells.data()[1] = 1;
}
