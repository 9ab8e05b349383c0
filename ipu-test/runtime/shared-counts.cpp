// Workers that copy one shared_ptr leave its counts right, with no race.
// RUN: clang++ -march=ipu21 -msupervisor -O2 -g %s -o %t
// RUN: ipu-run %t
// RUN: ipu-run --check %t

#include <assert.h>
#include <ipu.h>
#include <memory>

static std::shared_ptr<int> Shared;
static std::weak_ptr<int> Weak;
static int Sums[6];

__attribute__((noinline)) static int read(std::shared_ptr<int> P) {
  return P.use_count() > 1 ? *P : 0;
}

static IPU_WORKER void share(void *) {
  unsigned Self = ipu_worker_id();
  for (unsigned I = 0; I != 50; ++I) {
    Sums[Self] += read(Shared) + read(std::weak_ptr<int>(Weak).lock());
    // So that the workers drift apart.
    for (volatile unsigned J = 0; J < (I * 7 + Self) % (Self + 2); J = J + 1)
      continue;
  }
}

int main() {
  Weak = Shared = std::make_shared<int>(7);
  ipu_run_all(share, nullptr);
  for (int Sum : Sums)
    assert(Sum == 50 * 2 * 7);
  assert(Shared.use_count() == 1);
  Shared.reset();
  assert(!Weak.lock());
}
