//===-- Calls.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_CALLS_H
#define IPU_SIM_CHECK_CALLS_H

// Call stacks. A report needs the stack of an access that was made long ago, so
// every stack that occurs is kept as a path in one tree, and named by a number.

#include "ipu/sim/core/Memory.h"
#include "llvm/ADT/DenseMap.h"

namespace ipu::sim {

/// An instruction, and the calls that led to it.
struct Site {
  Site() = default;
  Site(uint16_t Node, uint32_t PC)
      : Node(Node), Word((PC - LowestAddress) / 4) {}

  uint32_t getPC() const { return LowestAddress + 4 * Word; }
  uint32_t getKey() const { return Node << 16 | Word; }

  /// In a CallTree, whose root is 0.
  uint16_t Node = 0;
  uint16_t Word = 0;
};

/// It only grows, and a number never changes its meaning, so the copies of a
/// tile can share one.
class CallTree {
public:
  /// The node for what is called from \p Call.
  uint16_t enter(Site Call) {
    auto Found = Children.find(Call.getKey());
    return Found != Children.end() ? Found->second : add(Call);
  }
  /// The call of the function that \p Inner is in, if that is known.
  std::optional<Site> getCaller(Site Inner) const {
    return Inner.Node ? std::optional(Calls[Inner.Node - 1]) : std::nullopt;
  }
  /// Innermost first.
  std::vector<uint32_t> getStack(Site Inner) const;

private:
  uint16_t add(Site Call);

  std::vector<Site> Calls;
  llvm::DenseMap<uint32_t, uint16_t> Children;
};

/// The calls that one context has made, and has yet to return from.
class CallStack {
public:
  struct Call {
    Site From;
    uint32_t ReturnAddress, SP;
  };

  Site getSite(uint32_t PC) const { return {Node, PC}; }
  /// Outermost first.
  llvm::ArrayRef<Call> calls() const { return Calls; }

  void call(CallTree &Tree, uint32_t PC, uint32_t ReturnAddress, uint32_t SP);
  /// Follows an indirect branch, and says whether it is a plain return.
  bool jump(uint32_t Target, uint32_t SP);

private:
  void pop() { Node = Calls.pop_back_val().From.Node; }

  llvm::SmallVector<Call, 0> Calls;
  uint16_t Node = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_CALLS_H
