//===-- ContainerValues.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_CONTAINERVALUES_H
#define LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_CONTAINERVALUES_H

#include "lldb/lldb-forward.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace lldb_private::colossus {

/// The C array that \p value stands for if it is a vector or the like, and
/// otherwise \p value.
llvm::Expected<lldb::ValueObjectSP> GetPlainValue(lldb::ValueObjectSP value);

/// The value of a variable's \p path, such as `*grid.rows[2]`. It is null if
/// the path has no container and no name that LLDB might get wrong.
llvm::Expected<lldb::ValueObjectSP> FindContainerPath(llvm::StringRef path,
                                                      StackFrame &frame);

/// Turns `p == nullptr` in the expression \p text into `p.get() == nullptr`,
/// for a path to a smart pointer, and does the like for an iterator or an
/// `optional`. Their operators are templates, which Clang lacks.
void UnwrapOperands(std::string &text, StackFrame &frame);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_CONTAINERVALUES_H
