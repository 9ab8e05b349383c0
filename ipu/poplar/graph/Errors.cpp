//===-- Errors.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Errors.h"
#include "llvm/Support/Path.h"

using namespace poplar;

std::string core::describe(SourceLocation Where) {
  if (!Where.isValid())
    return "";
  return llvm::formatv("{0}:{1}",
                       llvm::sys::path::filename(Where.getFileName()),
                       Where.getLineNumber());
}

std::string core::describe(ArrayRef<size_t> Shape) {
  return llvm::formatv("{{{0:$[,]}}",
                       llvm::make_range(Shape.begin(), Shape.end()));
}

std::string core::describe(llvm::StringRef Noun, const DebugContext &Context) {
  const std::string &Name = Context.getPathName();
  std::string Text = Name.empty() ? "an unnamed " + Noun.str()
                                  : Noun.str() + " '" + Name + "'";
  if (Context.getSourceLocation().isValid())
    Text += " (" + describe(Context.getSourceLocation()) + ")";
  return Text;
}
