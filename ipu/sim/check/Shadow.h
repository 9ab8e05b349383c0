//===-- Shadow.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_SHADOW_H
#define IPU_SIM_CHECK_SHADOW_H

#include "ipu/sim/core/Memory.h"

namespace ipu::sim {

/// A value that is made when first changed, and that copies share until then.
template <typename Value> class CopyOnWrite {
public:
  /// Null if it has never been changed.
  const Value *get() const { return Held.get(); }

  template <typename Function> Value &edit(Function Initialize) {
    if (LLVM_UNLIKELY(Held.use_count() != 1))
      unshare(Initialize);
    return *Held;
  }
  Value &edit() {
    return edit([](Value &) {});
  }

private:
  template <typename Function>
  LLVM_ATTRIBUTE_NOINLINE void unshare(Function Initialize) {
    if (Held)
      Held = std::make_shared<Value>(*Held);
    else
      Initialize(*(Held = std::make_shared<Value>()));
  }

  std::shared_ptr<Value> Held;
};

/// A Cell for each word of tile memory. Pages are small, since a cell is much
/// larger than its word and a chip has many tiles.
template <typename Cell> class ShadowMemory {
public:
  static constexpr uint32_t PageBytes = 512;

  /// Null if nothing in its page has been changed.
  const Cell *find(uint32_t Address) const {
    const Bank *B = Banks[getBank(Address)].get();
    const Page *P = B ? (*B)[Address % BankSize / PageBytes].get() : nullptr;
    return P ? &(*P)[Address % PageBytes / 4] : nullptr;
  }

  /// The cells after it in its page follow it. \p GetInitial gives the first
  /// value of the cell for an address.
  template <typename Function>
  Cell &edit(uint32_t Address, Function GetInitial) {
    Bank &B = Banks[getBank(Address)].edit();
    return B[Address % BankSize / PageBytes].edit([=](Page &New) {
      for (auto [N, Each] : llvm::enumerate(New))
        Each = GetInitial(Address / PageBytes * PageBytes + 4 * N);
    })[Address % PageBytes / 4];
  }
  Cell &edit(uint32_t Address) {
    return edit(Address, [](uint32_t) { return Cell(); });
  }

private:
  using Page = std::array<Cell, PageBytes / 4>;
  using Bank = std::array<CopyOnWrite<Page>, BankSize / PageBytes>;

  static unsigned getBank(uint32_t Address) {
    return (Address - LowestAddress) / BankSize;
  }

  std::array<CopyOnWrite<Bank>, NumPages * PageSize / BankSize> Banks;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_SHADOW_H
