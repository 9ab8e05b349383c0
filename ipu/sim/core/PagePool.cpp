//===-- PagePool.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/core/PagePool.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Process.h"
#include <mutex>
#include <sys/mman.h>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

namespace {
class PagePool {
public:
  char *take();
  void give(char *Page);

private:
  void grow();
  void returnSpare();

  std::mutex Mutex;
  MutableArrayRef<char> Fresh;
  /// The pages that have been freed: with their memory, and without.
  std::vector<char *> Spare, Returned;
  size_t InUse = 0;
  std::vector<char *> HugeSlabs;
};
} // namespace

static constexpr size_t HugePageSize = 2 << 20, SlabSize = 16 * HugePageSize;

void PagePool::grow() {
  void *Slab = mmap(nullptr, SlabSize, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Slab == MAP_FAILED)
    report_bad_alloc_error("no memory is left for the tiles");
  Fresh = {static_cast<char *>(Slab), SlabSize};
  // A small program does not pay for clearing a huge page.
  MutableArrayRef<char> Huge = Fresh.drop_front(InUse ? 0 : HugePageSize);
  madvise(Huge.data(), Huge.size(), MADV_HUGEPAGE);
  HugeSlabs.push_back(Fresh.data());
}

char *PagePool::take() {
  std::lock_guard Lock(Mutex);
  std::vector<char *> &Free = Spare.empty() ? Returned : Spare;
  if (Free.empty()) {
    if (Fresh.empty())
      grow();
    Free.push_back(Fresh.data());
    Fresh = Fresh.drop_front(PageSize);
  }
  ++InUse;
  char *Page = Free.back();
  Free.pop_back();
  return Page;
}

void PagePool::returnSpare() {
  // The kernel would fill the holes again, to make huge pages of them.
  for (char *Slab : std::exchange(HugeSlabs, {}))
    madvise(Slab, SlabSize, MADV_NOHUGEPAGE);
  sort(Spare);
  for (ArrayRef<char *> Rest = Spare; !Rest.empty();) {
    size_t Count = 1;
    while (Count != Rest.size() && Rest[Count] == Rest[Count - 1] + PageSize)
      ++Count;
    madvise(Rest.front(), Count * PageSize, MADV_DONTNEED);
    Rest = Rest.drop_front(Count);
  }
  append_range(Returned, std::exchange(Spare, {}));
}

void PagePool::give(char *Page) {
  std::lock_guard Lock(Mutex);
  --InUse;
  Spare.push_back(Page);
  // What history drops to keep its budget may be wanted for other things. A
  // host with larger pages would clear the neighbours too.
  if (Spare.size() > InUse / 4 + SlabSize / PageSize &&
      sys::Process::getPageSizeEstimate() == PageSize)
    returnSpare();
}

/// Never destroyed, since a program may exit with a simulator still open.
static PagePool &getPool() {
  static PagePool &Pool = *new PagePool;
  return Pool;
}

void *sim::allocatePage() { return getPool().take(); }

void sim::freePage(void *Page) { getPool().give(static_cast<char *>(Page)); }
