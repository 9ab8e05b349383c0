//===-- CheckedCode.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_CHECKEDCODE_H
#define IPU_SIM_CHECK_CHECKEDCODE_H

// Most instructions cannot cause a finding: their registers are defined, and so
// is the memory that they access, which is theirs to use. So each page of code
// has a copy whose handlers test just that, move the tags, and then tail-call
// the interpreter's. One that is in doubt returns, with nothing changed.

#include "ipu/sim/check/Provenance.h"
#include <atomic>

namespace ipu::sim {

class ProgramMap;

/// What a checking handler needs beside its Op. An access has its data in To,
/// and the sum of Left, Right, the scaled Index and Value as its address.
struct Step : Flow {
  /// The places that it reads or writes, as a mask.
  uint32_t Places = 0;
  /// The interpreter's handler.
  Handler Run = nullptr;
  /// The tag of a constant, or the constant part of an address.
  uint32_t Value = 0;
  uint32_t Index : 5;
  /// 0 if Index is a stride.
  uint32_t Scale : 5;
  /// The first and last places that the auxiliary lane writes.
  uint32_t FirstAux : 6, LastAux : 6;
  uint32_t IsFromStack : 1, IsAtomic : 1;
  /// What it loads is sure to be used, so it does not read ahead.
  uint32_t IsUsed : 1;
  /// How many bundles from here on may be in a `rpt` body.
  uint32_t Repeatable : 7;

  Step()
      : Index(mreg::Zero), Scale(1), FirstAux(Context::Sink),
        LastAux(Context::Sink), IsFromStack(false), IsAtomic(false),
        IsUsed(false), Repeatable(0) {}
};

/// The copies for one program. Any thread may ask.
class CheckedCode {
public:
  explicit CheckedCode(const ProgramMap &Map) : Map(Map) {}

  /// \p I must be in a page of code that is still its image's.
  const Op *get(const Op &I) const {
    const Page *P = Ready[getIndex(I)].load(std::memory_order_acquire);
    return &(LLVM_LIKELY(P) ? *P : plan(I)).Ops[I.PC % CodePageSize / 4];
  }

  /// For an Op that get() has given, or one after it.
  static const Step &getStep(const Op *I) {
    return *reinterpret_cast<const Step *>(reinterpret_cast<const char *>(I) +
                                           sizeof(CodePage));
  }

private:
  struct Page {
    CodePage Ops;
    std::array<Step, std::tuple_size_v<CodePage>> Steps;
  };
  static_assert(sizeof(Step) == sizeof(Op));

  static unsigned getIndex(const Op &I) {
    return (I.PC - LowestAddress) / CodePageSize;
  }

  const Page &plan(const Op &I) const;

  const ProgramMap &Map;
  mutable std::array<std::atomic<const Page *>, NumCodePages> Ready{};
  mutable std::mutex Mutex;
  mutable std::vector<std::unique_ptr<Page>> Pages;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_CHECKEDCODE_H
