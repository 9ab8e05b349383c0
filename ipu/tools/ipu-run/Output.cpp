//===-- Output.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

using namespace ipu;
using namespace llvm;

static constexpr size_t MostHeldBytes = 64 << 20;

raw_ostream &ipu::error() { return WithColor::error(errs(), "ipu-run"); }

void ipu::report(Error E) {
  error() << printableLines(toString(std::move(E))) << "\n";
}

bool ipu::hasOutputFailed() { return outs().has_error() || errs().has_error(); }

static bool isFile(int Descriptor) {
  sys::fs::file_status Status;
  return !sys::fs::status(Descriptor, Status) && is_regular_file(Status);
}

/// A terminal has no buffer, and Open MPI 5 moves a part of a line from one
/// stream to the other.
static void printLines(LineMerger &Lines, raw_ostream &OS) {
  buffer_ostream Whole(OS);
  Lines.print(Whole);
}

void ProgramOutput::Stream::write(const TileOutput &Output,
                                  StatusLine &Status) {
  if (!IsFile && !(Label && Merge))
    Status.makeWay(Label || StringRef(Output.Bytes).ends_with("\n"));
  if (Label)
    Lines.add(Output.Tile, Output.Bytes);
  else if (IsTerminal)
    OS << Filter.filter(Output.Bytes);
  else
    OS << Output.Bytes;
  if (!Label && !Output.Bytes.empty())
    IsInLine = Output.Bytes.back() != '\n';
  // Any tile may yet repeat a line, so merging waits for as long as it can.
  if (!Merge || Lines.heldBytes() > MostHeldBytes)
    printLines(Lines, OS);
}

// Only for a terminal, so that a file or a pipe gets the same from every run.
void ProgramOutput::Stream::printOverdue(StatusLine &Status) {
  if (!IsTerminal || !Lines.isOverdue())
    return;
  Status.makeWay();
  Lines.printOlder(OS);
}

void ProgramOutput::Stream::finish() {
  OS << Filter.finish();
  Lines.endLines();
  printLines(Lines, OS);
  OS.flush();
}

void ProgramOutput::Stream::endLine() {
  if (std::exchange(IsInLine, false))
    OS << '\n';
  OS.flush();
}

ProgramOutput::ProgramOutput(unsigned Tiles, bool Merge)
    : Out(outs(), Tiles > 1, Merge, isFile(STDOUT_FILENO)),
      Err(errs(), Tiles > 1, Merge, isFile(STDERR_FILENO)) {}

void ProgramOutput::write(ArrayRef<TileOutput> Outputs, StatusLine &Status) {
  for (const TileOutput &Output : Outputs) {
    if (Output.IsError)
      outs().flush();
    (Output.IsError ? Err : Out).write(Output, Status);
  }
  Out.printOverdue(Status);
  outs().flush();
  Err.printOverdue(Status);
}

void ProgramOutput::finish() {
  Out.finish();
  Err.finish();
}
