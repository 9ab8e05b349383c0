#include <array>
#include <ipu.h>

int count = 1, cells[6], halo, other;
std::array<float, 3> samples = {1, 2, __builtin_nanf("")};
namespace inner {
int only = 9, count = 8;
}

struct Base {
  int size = 2;
};
struct Box : Base {
  int own = 3;
  void method() {
    ipu_sync(); // METHOD
  }
};

IPU_WORKER static void fill(void *) { cells[ipu_worker_id()] = 1; }

int main() {
  int count = 77, size = 55, own = 56, only = 200, offer = 5;
  ipu_sync(); // MAIN
  Box().method();
  ipu_run_all(fill, nullptr);
  ipu_exchange(&halo, 0, &offer, sizeof(int));
  return 0;
}
