//===-- PrologueAnalysis.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_PROLOGUEANALYSIS_H
#define IPU_ANALYSIS_UNWIND_PROLOGUEANALYSIS_H

// Works out frames from the instructions alone, for code that has no CFI.
//
// Assembly need not mark its functions, and may save registers at any point, so
// every path is followed from every place where a function is known to start:
// the entry point, function symbols, and the targets of `call` and `run`.

#include "ipu/analysis/unwind/FrameRules.h"
#include <map>
#include <vector>

namespace ipu {

class PrologueAnalysis {
public:
  struct Code {
    uint32_t Address;
    std::vector<uint8_t> Bytes;
  };

  /// \p Entries are where contexts start, and \p Functions where anything does.
  PrologueAnalysis(llvm::ArrayRef<Code> Sections,
                   llvm::ArrayRef<uint32_t> Entries,
                   llvm::ArrayRef<uint32_t> Functions);

  struct Row {
    uint32_t End;
    /// Whether the code is the first function of a context.
    bool IsOutermost;
    FrameRules Rules;
  };

  /// By first address. Together they cover all the code.
  const std::map<uint32_t, Row> &getRows() const { return Rows; }
  /// Returns null outside the code.
  const Row *findRow(uint32_t Address) const;

  bool followsCall(uint32_t Address) const {
    return FirstArguments.count(Address);
  }

  /// What was in $m0 for the call that returns to \p ReturnAddress, in terms of
  /// the registers after it. A base of $m0 means the caller's own $m0 on entry.
  FrameRule getFirstArgument(uint32_t ReturnAddress) const;

private:
  class Explorer;

  std::map<uint32_t, Row> Rows;
  std::map<uint32_t, FrameRule> FirstArguments;
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_PROLOGUEANALYSIS_H
