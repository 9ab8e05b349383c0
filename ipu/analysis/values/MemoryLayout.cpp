//===-- MemoryLayout.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/MemoryLayout.h"
#include "ipu/arch/Machine.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/image/GraphMap.h"
#include "ipu/support/Printable.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

MemoryLayout::MemoryLayout(const Image &Program, const TileSet &Tiles,
                           const PlacedVertex *Running)
    : Vertex(Running ? std::make_unique<const VertexMap>(*Running)
                     : VertexMap::read(Program.getFile())),
      Graph(Tiles.empty() ? nullptr : Program.getGraph()) {
  RuntimeLayout Runtime;
  if (std::unique_ptr<object::ObjectFile> Object = openObject(Program)) {
    auto &File = cast<object::ELFObjectFileBase>(*Object);
    readFile(File);
    Runtime = RuntimeLayout::read(File, Program.getArchitecture());
  }
  if (Areas.empty())
    for (const Image::Segment &S : Program.getSegments())
      Areas.push_back(
          {any_of(Program.getCodeRanges(),
                  [&](Image::Range R) { return R.Begin == S.Address; })
               ? Area::Code
               : Area::Data,
           "segment", S.Address, S.Address + S.Size});
  addRuntimeAreas(Runtime);
  if (Graph)
    addGraphData(Tiles);
  fillGaps(Program.getArchitecture());
}

void MemoryLayout::readFile(const object::ELFObjectFileBase &File) {
  for (object::ELFSectionRef S : File.sections())
    if (S.getFlags() & ELF::SHF_ALLOC)
      Areas.push_back({S.isText() ? Area::Code : Area::Data,
                       printable(expectedToOptional(S.getName()).value_or("")),
                       uint32_t(S.getAddress()),
                       uint32_t(S.getAddress() + S.getSize())});

  for (object::ELFSymbolRef S : File.symbols()) {
    StringRef Name = expectedToOptional(S.getName()).value_or("");
    uint32_t Value = expectedToOptional(S.getValue()).value_or(0);
    // The linker's own symbols mark the heap and the stacks, and name no data.
    if (S.getELFType() == ELF::STT_NOTYPE && Name.starts_with("__"))
      continue;
    if (S.getELFType() <= ELF::STT_FUNC && !Name.empty()) {
      Symbol &Known = Symbols[Value];
      if (Known.Name.empty() || S.getSize() > Known.Size)
        Known = {Name.str(), uint32_t(S.getSize()),
                 S.getELFType() == ELF::STT_FUNC};
    }
  }
}

void MemoryLayout::addRuntimeAreas(const RuntimeLayout &Runtime) {
  if (!Runtime.IsMarked)
    return;
  erase_if(Areas, [](const Area &A) {
    return StringRef(A.Name).starts_with(".stack.");
  });
  Areas.push_back({Area::Heap, "heap", Runtime.Heap.Begin, Runtime.Heap.End});
  for (unsigned C = 0; C != NumContexts; ++C) {
    auto [Bytes, WithScratch] = Runtime.Stacks[C];
    std::string Owner =
        C == SupervisorContext ? "the supervisor" : getContextName(C).str();
    Areas.push_back(
        {Area::Stack, "stack of " + Owner, Bytes.Begin, Bytes.End, C});
    Areas.push_back({Area::Data, "scratch of " + Owner, Bytes.End,
                     WithScratch.End, /*Context=*/0, /*IsScratch=*/true});
  }
}

void MemoryLayout::addGraphData(const TileSet &Tiles) {
  Tile = Tiles.front();
  Area Data{Area::Data, "the graph's area", UINT32_MAX, 0};
  for (unsigned One : Tiles)
    if (Extent Own = Graph->getData(One); Own.Count) {
      Data.Begin = std::min(Data.Begin, Own.Address);
      Data.End = std::max(Data.End, Own.Address + Own.Count);
    }
  Areas.push_back(Data);
}

void MemoryLayout::fillGaps(const Architecture &Arch) {
  sort(Areas, [](const Area &A, const Area &B) {
    return std::tie(A.Begin, A.End, A.Name) < std::tie(B.Begin, B.End, B.Name);
  });
  std::vector<Area> All;
  uint32_t Next = Arch.MemoryBase;
  auto FreeUpTo = [&](uint32_t End) {
    if (Next < End)
      All.push_back({Area::Free, "free", std::exchange(Next, End), End});
  };
  for (Area &A : Areas) {
    if (A.Begin < Next || A.End <= A.Begin || A.End > Arch.MemoryEnd)
      continue;
    // Only one of the two regions can hold code, so their space differs.
    FreeUpTo(std::min(A.Begin, Arch.InterleavedBase));
    FreeUpTo(A.Begin);
    Next = A.End;
    All.push_back(std::move(A));
  }
  FreeUpTo(Arch.InterleavedBase);
  FreeUpTo(Arch.MemoryEnd);
  Areas = std::move(All);
}

const MemoryLayout::Area *MemoryLayout::findStack(unsigned Context) const {
  auto Found = find_if(Areas, [&](const Area &A) {
    return A.Kind == Area::Stack && A.Context == Context;
  });
  return Found == Areas.end() ? nullptr : &*Found;
}

std::optional<MemoryLayout::Area>
MemoryLayout::findVariable(uint32_t Address) const {
  if (const VertexMap::Piece *P = findPiece(Address);
      P && P->Begin <= Address && Address < P->End)
    return Area{Area::Data, printable(P->Name), P->Begin, P->End};
  // Assembly may have labels inside an array.
  for (const auto &[Start, S] :
       reverse(make_range(Symbols.begin(), Symbols.upper_bound(Address)))) {
    if (!S.Size)
      continue;
    if (S.IsFunction || Address - Start >= S.Size)
      break;
    return Area{Area::Data, printable(demangle(S.Name)), Start, Start + S.Size};
  }
  return std::nullopt;
}

std::vector<MemoryLayout::Area> MemoryLayout::listVariables() const {
  std::vector<Area> Found;
  if (Vertex)
    for (const VertexMap::Piece &P : Vertex->pieces())
      Found.push_back({Area::Data, printable(P.Name), P.Begin, P.End});
  for (const auto &[Start, S] : Symbols)
    if (const Area *In = findArea(Start); In && In->Kind == Area::Data &&
                                          S.Size && S.Size <= In->End - Start &&
                                          !findPiece(Start))
      Found.push_back(
          {Area::Data, printable(demangle(S.Name)), Start, Start + S.Size});
  return Found;
}

std::optional<uint32_t> MemoryLayout::findHeapEnd() const {
  for (const auto &[Start, S] : Symbols)
    if (S.Name == "sbrk.end")
      return Start;
  return std::nullopt;
}

const MemoryLayout::Area *MemoryLayout::findArea(uint32_t Address) const {
  auto In =
      partition_point(Areas, [&](const Area &A) { return A.End <= Address; });
  return In == Areas.end() || Address < In->Begin ? nullptr : &*In;
}

std::optional<std::string> MemoryLayout::findName(uint32_t Address) const {
  if (findPiece(Address))
    return printable(Vertex->describe(Address));
  if (Graph)
    if (std::string Name = Graph->nameBytes(Tile, Address, Address + 1);
        !Name.empty())
      return Name;
  const Area *In = findArea(Address);
  auto After = Symbols.upper_bound(Address);
  if (!In || In->Kind == Area::Stack || After == Symbols.begin())
    return std::nullopt;
  const auto &[Start, Nearest] = *std::prev(After);
  uint32_t Offset = Address - Start;
  if (Nearest.Size ? Offset >= Nearest.Size || Start < Areas[0].Begin
                   : Start < In->Begin)
    return std::nullopt;
  std::string Name = printable(demangle(Nearest.Name));
  return Offset ? formatv("{0}+{1}", Name, Offset).str() : Name;
}

std::string MemoryLayout::describe(uint32_t Address) const {
  if (std::optional<std::string> Name = findName(Address))
    return *Name;
  const Area *In = findArea(Address);
  if (!In)
    return "";
  if (In->Kind == Area::Stack)
    return "in the " + In->Name;
  std::string Where = In->Kind == Area::Heap   ? "in the heap"
                      : In->Kind == Area::Free ? "in free memory"
                                               : "in " + In->Name;
  auto After = Symbols.upper_bound(Address);
  // A graph's data lies between the symbols and whatever is beyond it.
  if (After == Symbols.begin() || std::prev(After)->first < Areas[0].Begin ||
      (Graph && Address >= Graph->getData(Tile).Address))
    return Where;
  const auto &[Start, Nearest] = *std::prev(After);
  return formatv("{0}, {1} bytes past the {2} of {3}", Where,
                 Address - Start - Nearest.Size, Nearest.Size ? "end" : "start",
                 printable(demangle(Nearest.Name)));
}
