//===-- OriginReport.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The chain of a value's hops, as text and as JSON.

#ifndef IPU_ANALYSIS_ORIGIN_ORIGINREPORT_H
#define IPU_ANALYSIS_ORIGIN_ORIGINREPORT_H

#include "ipu/analysis/origin/Origin.h"
#include "llvm/Support/JSON.h"

namespace ipu {

class OriginReport {
public:
  /// \p Subject is what the user called the value, and may be empty.
  OriginReport(Device &Dev, std::vector<Hop> Hops, llvm::StringRef Subject);

  /// Unless \p InFull, it leaves out spills, and folds the library's hops and
  /// the middle of a long chain.
  void print(llvm::raw_ostream &OS, bool InFull) const;
  /// It has every hop.
  llvm::json::Array toJSON() const;

  /// The earliest hop that history can go back to, or null.
  const Hop *findEarliest() const;

private:
  struct NamedHop : Hop {
    /// Empty if its place has none.
    std::string Name = {};
    /// Whether it went to a stack, and to no variable of the user's.
    bool IsSpill = false;
    bool IsTensor = false;
  };
  /// A hop by itself, or several that share a line.
  using Row = std::vector<const NamedHop *>;

  std::vector<Row> fold() const;
  static void printHop(const NamedHop &H, llvm::raw_ostream &OS);
  static llvm::json::Value hopToJSON(const NamedHop &H);

  std::vector<NamedHop> Hops;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ORIGIN_ORIGINREPORT_H
