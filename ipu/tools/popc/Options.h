//===-- Options.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_POPC_OPTIONS_H
#define IPU_TOOLS_POPC_OPTIONS_H

#include "ipu/poplar/codelets/CodeletInputs.h"

namespace ipu {

struct PopcOptions {
  enum class Action { Compile, Assembly, IR, ListTargets, Help, Version };

  Action Wanted = Action::Compile;
  std::vector<std::string> Inputs;
  /// `-` is standard output.
  std::string Output;
  /// Empty if the user named none.
  std::vector<CodeletTarget> Targets;
  /// For Clang.
  std::vector<std::string> Flags;

  static llvm::Expected<PopcOptions> parse(llvm::ArrayRef<const char *> Words);
  static void printHelp(llvm::raw_ostream &OS);
};

/// The names of the architectures, with \p Separator between them.
std::string listArchitectures(llvm::StringRef Separator);

} // namespace ipu

#endif // IPU_TOOLS_POPC_OPTIONS_H
