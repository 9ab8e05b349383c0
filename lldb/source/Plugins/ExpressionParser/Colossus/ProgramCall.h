//===-- ProgramCall.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_PROGRAMCALL_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_PROGRAMCALL_H

#include "lldb/lldb-private.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Error.h"

namespace lldb_private::colossus {

class ExpressionMemory;

/// A call that began and did not return.
class UnfinishedCallError
    : public llvm::ErrorInfo<UnfinishedCallError, llvm::StringError> {
public:
  static char ID;

  UnfinishedCallError(lldb::ExpressionResults result,
                      const llvm::Twine &message)
      : ErrorInfo(message, llvm::inconvertibleErrorCode()), result(result) {}

  const lldb::ExpressionResults result;
};

/// Runs the program's function at \p function on the selected thread, as
/// \p call would. Gives the result, or null for void.
llvm::Expected<llvm::Constant *>
CallProgram(const llvm::CallBase &call, lldb::addr_t function,
            llvm::ArrayRef<llvm::Constant *> arguments,
            ExpressionMemory &memory, ExecutionContext &exe_ctx,
            const EvaluateExpressionOptions &options);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_PROGRAMCALL_H
