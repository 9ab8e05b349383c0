//===-- WorkerFloats.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_WORKERFLOATS_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_WORKERFLOATS_H

#include "lldb/lldb-private.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"

namespace lldb_private::colossus {

/// The arithmetic of a worker's floating-point unit, which flushes denormal
/// singles and saturates halves. Other code computes in software, by IEEE 754.
class WorkerFloats {
public:
  explicit WorkerFloats(const ExecutionContext &exe_ctx) : m_exe_ctx(exe_ctx) {}

  /// The result of an instruction whose type is \p type. It is null if the
  /// frame's code would not use the unit for it.
  llvm::Constant *Fold(unsigned opcode, llvm::Type &type,
                       llvm::ArrayRef<llvm::Constant *> operands,
                       llvm::CmpInst::Predicate predicate =
                           llvm::CmpInst::BAD_FCMP_PREDICATE) const;

private:
  bool IsUsed() const;
  uint32_t ReadControl() const;
  llvm::APFloat Narrow(llvm::APFloat value, llvm::RoundingMode rounding) const;
  llvm::APFloat Convert(const llvm::APFloat &single) const;
  llvm::APFloat Compute(unsigned opcode, const llvm::APFloat &left,
                        const llvm::APFloat &right) const;
  llvm::Constant *FoldLane(unsigned opcode, llvm::Type &type,
                           llvm::Constant *first, llvm::Constant *last,
                           llvm::CmpInst::Predicate predicate) const;

  const ExecutionContext &m_exe_ctx;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_WORKERFLOATS_H
