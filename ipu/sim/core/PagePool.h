//===-- PagePool.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A chip fills hundreds of megabytes in a second, and faulting those in from
// malloc takes longer than simulating it. So they come from huge pages.

#ifndef IPU_SIM_CORE_PAGEPOOL_H
#define IPU_SIM_CORE_PAGEPOOL_H

#include <cstdint>
#include <memory>

namespace ipu::sim {

constexpr uint32_t PageSize = 4096;

// Any thread may call these.
void *allocatePage();
void freePage(void *Page);

/// For a container that often holds exactly a page.
template <typename T> struct PageAllocator {
  using value_type = T;

  T *allocate(size_t Count) {
    return Count * sizeof(T) == PageSize ? static_cast<T *>(allocatePage())
                                         : std::allocator<T>().allocate(Count);
  }
  void deallocate(T *Items, size_t Count) {
    if (Count * sizeof(T) == PageSize)
      freePage(Items);
    else
      std::allocator<T>().deallocate(Items, Count);
  }

  bool operator==(PageAllocator) const { return true; }
  bool operator!=(PageAllocator) const { return false; }
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_PAGEPOOL_H
