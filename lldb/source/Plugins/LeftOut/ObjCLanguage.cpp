//===-- ObjCLanguage.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The DWARF reader asks whether each function is a method of Objective-C. None
// of a tile's is.

#include "Plugins/Language/ObjC/ObjCLanguage.h"

using namespace lldb_private;
using MethodName = ObjCLanguage::MethodName;

std::optional<const MethodName> MethodName::Create(llvm::StringRef, bool) {
  return std::nullopt;
}

llvm::StringRef MethodName::GetClassName() const { return {}; }
llvm::StringRef MethodName::GetClassNameWithCategory() const { return {}; }
llvm::StringRef MethodName::GetSelector() const { return {}; }
std::string MethodName::GetFullNameWithoutCategory() const { return {}; }
