#include <array>
#include <cstdio>
#include <ipu.h>

static volatile int Seed = 3;

static inline int twice(int N) { return Seed * N; }

namespace inner {
static int twice(short N) { return N + Seed; }
} // namespace inner

template <typename T> static T halve(T N) { return N / Seed; }

namespace {
struct Box {
  int Own = Seed;

  Box() { ++Seed; }
  ~Box() { --Seed; }
  [[gnu::noinline]] int twice() const {
    int Sum = 0;
    for (int I = 0; I < Own; ++I)
      Sum += ::twice(I);
    return Sum;
  }
};
} // namespace

int unused(int N) { return twice(N) + 1; }

IPU_WORKER static void fill(void *To) {
  auto &Cells = *static_cast<std::array<float, 48> *>(To);
  for (float &Cell : Cells)
    Cell = Cell * 3 + 1;
}

int main() {
  std::array<float, 48> Cells{};
  auto Both = [](int N) { return halve(N) + halve(2U); };
  ipu_run_all(fill, &Cells);
  std::printf("%d\n", Box().twice() + inner::twice(4) + twice(Both(Seed)));
}
