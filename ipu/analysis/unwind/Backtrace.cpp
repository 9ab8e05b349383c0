//===-- Backtrace.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

RegisterId ipu::getRegisterId(unsigned Reg) {
  return {Reg < FirstAuxFrameRegister ? RegisterId::Main : RegisterId::Aux,
          uint16_t(Reg % RegistersPerFile)};
}

std::optional<uint32_t> DeviceContextReader::readRegister(unsigned Reg) {
  auto Values =
      expectedToOptional(Dev.readRegister(Tile, Context, getRegisterId(Reg)));
  return Values ? std::optional(Values->front()) : std::nullopt;
}

std::optional<uint32_t> DeviceContextReader::readWord(uint32_t Address) {
  auto Bytes = expectedToOptional(Dev.readMemory(Tile, Address, 4));
  return Bytes ? std::optional(support::endian::read32le(Bytes->data()))
               : std::nullopt;
}

std::vector<SourceFrame> ipu::getBacktrace(const Unwinder &Program, uint32_t PC,
                                           ContextReader &Context) {
  std::vector<SourceFrame> Frames;
  for (const Frame &F : Program.unwind(PC, Context)) {
    ArrayRef<SourceLocation> Locations = Program.getSymbolizer().lookUp(F.Site);
    for (const SourceLocation &Location : Locations)
      Frames.push_back({F.PC, &Location, &Location != &Locations.back()});
  }
  return Frames;
}

static std::string describe(const SourceFrame &F) {
  const SourceLocation &L = *F.Location;
  std::string Text = formatv("{0:x}", F.PC);
  if (!L.Function.empty())
    Text += " in " + L.Function + (F.IsInlined ? " [inlined]" : "");
  if (L.Line)
    Text += formatv(" at {0}:{1}", sys::path::filename(L.File), L.Line);
  return printable(Text);
}

void ipu::printBacktrace(ArrayRef<SourceFrame> Frames, unsigned Indent,
                         raw_ostream &OS) {
  constexpr size_t FirstLines = 30, LastLines = 10;

  struct Run {
    size_t First, Last;
  };
  std::vector<Run> Runs;
  for (size_t N = 0; N != Frames.size(); ++N) {
    if (N && Frames[N].Location == Frames[N - 1].Location)
      Runs.back().Last = N;
    else
      Runs.push_back({N, N});
  }

  for (size_t Line = 0; Line != Runs.size(); ++Line) {
    auto [First, Last] = Runs[Line];
    OS.indent(Indent);
    if (Line == FirstLines && Runs.size() > FirstLines + LastLines + 1) {
      Line = Runs.size() - LastLines - 1;
      OS << formatv("#{0}-{1} are not shown\n", First, Runs[Line].Last);
      continue;
    }
    OS << '#' << First;
    if (Last != First)
      OS << '-' << Last;
    OS << ' ' << describe(Frames[First]) << '\n';
  }
}

std::string ipu::describeLine(const SourceFrame &Frame) {
  const SourceLocation &L = *Frame.Location;
  if (!L.Line)
    return formatv("{0:x}", Frame.PC);
  return printable(
      formatv("{0}:{1}", sys::path::filename(L.File), L.Line).str());
}

std::string ipu::describeFrame(const SourceFrame &Frame) {
  const std::string &Name = Frame.Location->Function;
  return (Name.empty() ? "" : printable(Name) + " at ") + describeLine(Frame);
}

void ipu::addPlace(const SourceLocation &L, json::Object &To) {
  if (!L.Function.empty())
    To["function"] = printable(L.Function);
  if (L.Line) {
    To["file"] = printable(sys::path::filename(L.File));
    To["line"] = L.Line;
  }
}

uint32_t ipu::findUsersSite(Device &Dev, UnwinderCache &Unwinders,
                            unsigned Tile, unsigned Context, uint32_t PC) {
  std::shared_ptr<const Image> Code = Dev.program(Tile);
  if (!Code)
    return PC;
  std::shared_ptr<const Unwinder> Program = Unwinders.get(Code);
  DeviceContextReader Reader(Dev, Tile, Context);
  for (std::optional<Frame> F = Frame::innermost(PC); F;
       F = Program->findCaller(*F, Reader))
    if (any_of(Program->getSymbolizer().lookUp(F->Site), isUsersCode))
      return F->Site;
  return PC;
}
