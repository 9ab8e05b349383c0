//===-- Main.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/LLVMDriver.h"

int clang_main(int Argc, char **Argv, const llvm::ToolContext &);

int main(int Argc, char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  return clang_main(Argc, Argv, {Argv[0], nullptr, false});
}
