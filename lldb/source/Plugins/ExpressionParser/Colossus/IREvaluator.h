//===-- IREvaluator.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_IREVALUATOR_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_IREVALUATOR_H

// Evaluates the IR of an expression for a tile, in place of LLDB's interpreter.
//
// A tile has no memory to spare for compiled expressions, so what that
// interpreter refuses could not run at all: float conversions, halves, vectors,
// copies of structures, literals and most calls. Here LLVM's constant folder
// does the arithmetic, and so covers every type.

#include "lldb/lldb-private.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lldb_private::colossus {

bool IsTileExpression(const llvm::Module &module);

/// Runs the function of \p unit, whose \p arguments are pointers. Temporaries
/// may use the debugger's memory from \p stack_bottom to \p stack_top.
lldb::ExpressionResults
EvaluateIR(IRExecutionUnit &unit, llvm::ArrayRef<lldb::addr_t> arguments,
           lldb::addr_t stack_bottom, lldb::addr_t stack_top,
           ExecutionContext &exe_ctx, const EvaluateExpressionOptions &options,
           DiagnosticManager &diagnostics);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_IREVALUATOR_H
