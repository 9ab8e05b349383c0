//===-- Output.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_OUTPUT_H
#define IPU_TOOLS_IPU_RUN_OUTPUT_H

// What ipu-run prints for the program and for itself, and its exit codes.

#include "StatusLine.h"
#include "ipu/access/Device.h"
#include "ipu/analysis/report/LineMerger.h"
#include "ipu/support/Printable.h"

namespace ipu {

enum ExitCode { Found = 66, Hung = 124, CouldNotStart = 125, Faulted = 134 };

/// Starts a message on standard error.
llvm::raw_ostream &error();
void report(llvm::Error E);

/// Whether anything has been lost that was for standard output or error.
bool hasOutputFailed();

/// Passes on the program's two streams, in the order in which it wrote.
class ProgramOutput {
public:
  /// The lines of several \p Tiles are labelled.
  ProgramOutput(unsigned Tiles, bool Merge);

  /// Must be called often, even with none.
  void write(llvm::ArrayRef<TileOutput> Outputs, StatusLine &Status);
  void finish();
  /// Ends the last line of standard output, if the program has not.
  void endLine() { Out.endLine(); }

private:
  class Stream {
  public:
    Stream(llvm::raw_ostream &OS, bool Label, bool Merge, bool IsFile)
        : OS(OS), Lines(Merge), Label(Label), Merge(Merge), IsFile(IsFile) {}

    void write(const TileOutput &Output, StatusLine &Status);
    void printOverdue(StatusLine &Status);
    void finish();
    void endLine();

  private:
    llvm::raw_ostream &OS;
    LineMerger Lines;
    TerminalFilter Filter;
    bool IsInLine = false;
    /// What goes to a pipe may well end up on the terminal.
    const bool Label, Merge, IsFile;
    /// mpirun gives each rank a terminal, wherever its own output goes.
    const bool IsTerminal =
        OS.is_displayed() && !getenv("OMPI_COMM_WORLD_RANK");
  };

  Stream Out, Err;
};

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_OUTPUT_H
