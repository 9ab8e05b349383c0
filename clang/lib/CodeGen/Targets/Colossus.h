//===-- Colossus.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_CODEGEN_TARGETS_COLOSSUS_H
#define CLANG_LIB_CODEGEN_TARGETS_COLOSSUS_H

#include <memory>

namespace clang::CodeGen {

class CodeGenModule;
class TargetCodeGenInfo;

std::unique_ptr<TargetCodeGenInfo>
createColossusTargetCodeGenInfo(CodeGenModule &CGM);

} // namespace clang::CodeGen

#endif // CLANG_LIB_CODEGEN_TARGETS_COLOSSUS_H
