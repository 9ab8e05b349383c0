//===-- GraphImage.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/GraphImage.h"
#include "ipu/arch/Machine.h"
#include "ipu/image/GraphMap.h"
#include "ipu/image/Program.h"
#include "ipu/poplar/lower/Allocation.h"
#include "ipu/poplar/lower/Linking.h"
#include "ipu/poplar/lower/TileTables.h"
#include "ipu/support/Files.h"
#include "ipu/vertex/Descriptions.h"

using namespace poplar;
using namespace poplar::core;

/// The heap and each stack take a tenth of what the fullest tile leaves. The
/// rest is for gaps and constraints.
static constexpr uint32_t Shares = ipu::NumContexts + 3;

static uint32_t findEndOfStacks(const llvm::StringMap<uint32_t> &Symbols) {
  return Symbols.lookup("__worker_stacks") +
         ipu::NumWorkers * Symbols.lookup("__worker_stack_stride");
}

GraphImage::GraphImage(Plan &P, CodeletLibrary &Codelets,
                       llvm::ArrayRef<GraphStep> Steps,
                       std::vector<unsigned> Tiles)
    : P(P), Codelets(Codelets), Steps(Steps), Tiles(std::move(Tiles)) {
  // Only the link that has stacks can tell whether a frame fits.
  runLinker("", {"-Wl,--no-warnings"});
  End = findEndOfStacks(Symbols);
  Begin = End - (Symbols.lookup("__heap_end") - Symbols.lookup("__heap_start"));
}

uint32_t GraphImage::getBegin() const {
  return Begin + HeapSize + ipu::NumContexts * StackSize;
}

std::string GraphImage::emitSource(llvm::StringRef DescriptionPath) const {
  size_t LongestCode = 1;
  std::map<llvm::StringRef, const ipu::VertexClass *> Entries;
  for (unsigned Tile : Tiles) {
    LongestCode = std::max(LongestCode, P[Tile].Code.size());
    for (auto [Index, Class] : P[Tile].Entries)
      Entries[Class->Entry] = Class;
  }
  const Model &Graph = P.getGraph();

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  // The filling marks the room as exchange code, which the linker keeps out of
  // the memory elements of any data.
  OS << llvm::formatv(
      R"(
  .supervisor
  .section .text.main, "ax", @progbits
  .globl main
  .type main, @function
  .p2align 2
main:
  bri __poplar_main
  .size main, . - main

  .section .text.exchange_code, "axR", @progbits
  .type {0}, @function
  .p2align 2
{0}:
  .fill {1}, 4, {2}
  br $lr
  .size {0}, . - {0}

  .section .rodata.graph, "a", @progbits
  .globl __poplar_header, __poplar_steps
  .p2align 3
__poplar_header:
  .long {3}, {4}
__poplar_steps:
)",
      ExchangeCodeName, LongestCode,
      ipu::encode(ipu::Opcode::DELAYXPIC_zzz, {0, 0, P.getArch().IdleMux}),
      getBegin(), int(Graph.Shape.getNumIPUs() > 1));
  for (GraphStep S : Steps)
    OS << "  .quad " << llvm::bit_cast<uint64_t>(S) << "\n";
  for (auto [Entry, Class] : Entries) {
    check<link_error>(ipu::checkIdentifier(Entry));
    OS << "  .long " << ipu::quote(Entry) << "\n"
       << ipu::emitDescription(*Class);
  }
  if (!DescriptionPath.empty())
    OS << "  .section " << ipu::GraphMap::Section
       << ", \"\", @progbits\n  .incbin " << ipu::quote(DescriptionPath)
       << "\n";
  return Text;
}

std::string GraphImage::runLinker(llvm::StringRef DescriptionPath,
                                  std::vector<std::string> Arguments) {
  ipu::Toolchain &Tools = Codelets.getTools();
  std::string Path = Tools.makeTemporary("graph.elf");
  Arguments.insert(
      Arguments.end(),
      {("-march=" + P.getArch().Name).str(), "-msupervisor",
       "-Wl,--gc-sections", "-o", Path,
       llvm::formatv("-Wl,--defsym=__stack_size={0},--defsym=__worker_stack_"
                     "size={0}",
                     StackSize)});
  llvm::append_range(Arguments, Codelets.getObjects());
  Arguments.push_back(check<link_error>(
      Tools.writeTemporary("graph.s", emitSource(DescriptionPath))));
  if (llvm::Error E = Tools.runQuietly("clang++", Arguments))
    fail<link_error>("cannot link the program of tile {0}:\n{1}", Tiles.front(),
                     llvm::toString(std::move(E)));
  Symbols = check<link_error>(ipu::readSymbols(Path));
  return Path;
}

void GraphImage::allocate(llvm::ArrayRef<unsigned> First) {
  int64_t Spare = End - Begin;
  for (unsigned Tile : Tiles) {
    stored::Memory M = measure(P[Tile]);
    Spare = std::min(Spare, int64_t(End - Begin) - M.tables() - M.variables() -
                                M.temporaries());
  }
  auto Fits = [&](unsigned Tile) {
    return getBegin() + ipu::ReadAhead < End &&
           core::allocate(P[Tile], P.getArch(), First[Tile], getBegin(), End);
  };
  // Constraints may need much of the spare memory, or of region 0.
  for (int64_t Share = std::max<int64_t>(Spare, 0) / Shares;; Share /= 4) {
    HeapSize = llvm::alignDown(std::min<int64_t>(Share, ipu::LargestStack), 8);
    StackSize = std::max(HeapSize, ipu::SmallestStack);
    auto Full = llvm::find_if_not(Tiles, Fits);
    if (Full == Tiles.end())
      return;
    if (Share == 0)
      P.failOverflow(*Full, P.getArch().memorySize() - End + getBegin());
  }
}

std::string GraphImage::link(llvm::StringRef DescriptionPath) {
  std::string Path = runLinker(
      DescriptionPath, {"-Wl,--defsym=__heap_size=" + llvm::utostr(HeapSize)});
  if (findEndOfStacks(Symbols) != getBegin())
    fail<link_error>("the stacks do not end where the graph's data begins");
  return check<link_error>(ipu::readFile(Path, ipu::Program::MaxImageSize))
      ->getBuffer()
      .str();
}
