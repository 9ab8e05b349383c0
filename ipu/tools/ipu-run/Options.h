//===-- Options.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_OPTIONS_H
#define IPU_TOOLS_IPU_RUN_OPTIONS_H

#include "ipu/access/DeviceSpec.h"
#include "ipu/vertex/VertexClass.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace ipu {

class Pod;

struct RunOptions {
  /// Under an MPI launcher, the ranks that are to share the device.
  Pod *Shared = nullptr;
  std::optional<DeviceSpec> Device;
  std::optional<double> TimeoutSeconds;
  unsigned Threads = 0;
  /// A mask of CheckKind.
  unsigned Checks = 0;
  bool Merge = false;
  bool Stats = false;
  /// Whether the program is a Poplar program, which runs on the host.
  bool IsHostProgram = false;
  std::string ProfilePath;
  std::string CoveragePath;
  bool MarksPartial = false;
  /// Of --json.
  std::string ResultPath;
  std::string ReportPath;
  std::vector<std::string> ReportExpressions;
  std::string CorePath;
  /// Set by --debug, to the path of its file of commands or to nothing.
  std::optional<std::string> DebugCommands;
  struct Transfer {
    std::string Symbol, Path;
  };
  std::vector<Transfer> Inputs, Outputs;

  /// With this, Arguments are the files of codelets, and Device has one tile.
  std::optional<std::string> Vertex;
  /// --set and --size, whose text is in place of a path.
  std::vector<Transfer> Values, Sizes;
  std::vector<std::string> CompilerFlags;
  std::string StatePath;
  std::optional<VertexKind> StateKind;

  /// The program's path, and then its arguments. Empty if the command line only
  /// asked for help or the version, which has been printed.
  std::vector<std::string> Arguments;

  bool isOnCpu() const { return Device && Device->Kind == DeviceKind::Cpu; }

  /// Fails if the options do not go together, or an output cannot be written.
  llvm::Error check() const;

  /// \p Args is the command line without its first word.
  static llvm::Expected<RunOptions> parse(llvm::ArrayRef<const char *> Args);
  /// The likely file of --json, in a command line that cannot be parsed.
  static std::string guessResultPath(llvm::ArrayRef<const char *> Args);
};

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_OPTIONS_H
