//===-- ContainerCall.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The debugger does the work of a method such as `operator[]` or `size` itself.
// The program seldom has one, and a tile that has faulted could not run it.

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_CONTAINERCALL_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_CONTAINERCALL_H

#include "Plugins/Language/Colossus/ModuleIndex.h"
#include "llvm/IR/InstrTypes.h"

namespace lldb_private::colossus {

class ExpressionMemory;

/// Gives nothing if \p call has to run on the tile.
std::optional<ContainerMethod> FindContainerMethod(const llvm::CallBase &call,
                                                   Target &target);

/// Gives the result of \p call, or null if that goes to memory.
llvm::Expected<llvm::Constant *>
CallContainer(const ContainerMethod &method, const llvm::CallBase &call,
              llvm::ArrayRef<llvm::Constant *> arguments,
              ExpressionMemory &memory);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_CONTAINERCALL_H
