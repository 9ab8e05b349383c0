//===-- Job.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_JOB_H
#define IPU_TOOLS_IPU_RUN_JOB_H

#include "Options.h"
#include "ipu/access/Device.h"

namespace ipu {

class HostLink;

/// A program with its data, which can be run or debugged.
class Job {
public:
  /// Hears of each tile that is worked on, and may cancel with an error.
  using Monitor = llvm::function_ref<llvm::Error(unsigned Tile)>;
  /// One of LLDB's commands, and arguments that are yet to be quoted.
  struct Command {
    std::string Name;
    std::vector<std::string> Arguments;
  };

  virtual ~Job() = default;

  /// The program's path, and then its arguments.
  virtual std::vector<std::string> getArguments() const = 0;

  /// Readies tiles that are at the program's start. Fails if it is plain
  /// already that save() would.
  virtual llvm::Error prepare(Device &Dev, const TileSet &Tiles,
                              Monitor Progress) const {
    return llvm::Error::success();
  }
  /// What does the same in the debugger, for this run and later ones.
  virtual std::vector<Command> getPreparingCommands() const { return {}; }

  /// Hears of a tile that has stopped, which may be at a breakpoint that
  /// prepare() has set.
  virtual llvm::Error serveStop(unsigned Tile, const TileStatus &Status) const {
    return llvm::Error::success();
  }

  /// Writes the files of --out, once every tile has exited. After a run in the
  /// debugger, \p Dev is a core file.
  virtual llvm::Error save(Device &Dev, const TileSet &Tiles,
                           Monitor Progress) const = 0;

  /// Null unless it is a graph of a Poplar program.
  virtual HostLink *getHost() const { return nullptr; }
  /// Hears what was printed of a fault or a hang.
  virtual void noteDiagnosis(llvm::StringRef Text) const {}

  /// A path to the program that will last as long as the core file.
  virtual llvm::Expected<std::string>
  keepProgram(llvm::StringRef CorePath) const {
    return getArguments().front();
  }
};

/// The program that \p Options names, whose --in and --out are global arrays.
std::unique_ptr<Job> makeArrayJob(const RunOptions &Options);

/// Builds the program that runs the vertex of --vertex.
llvm::Expected<std::unique_ptr<Job>> makeVertexJob(const RunOptions &Options);

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_JOB_H
