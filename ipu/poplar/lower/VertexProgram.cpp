//===-- VertexProgram.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/VertexProgram.h"
#include "ipu/arch/Machine.h"
#include "ipu/poplar/lower/Linking.h"
#include "ipu/runtime/VertexStart.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/Descriptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

/// Each context's stack is an eighth of what the data leaves.
static constexpr uint32_t StackShares = NumContexts + 1;

std::string VertexLinker::emitMain(StringRef LoadState) const {
  VertexStart Start = Class.Kind == VertexKind::Worker  ? ON_ONE_WORKER
                      : Class.Kind == VertexKind::Multi ? ON_ALL_WORKERS
                                                        : ON_SUPERVISOR;
  return formatv(R"(
  .supervisor
  .section .text.main, "ax", @progbits
  .globl main
  .type main, @function
  .p2align 2
main:
  setzi $m0, "{0}"
  {1}
  setzi $m2, {4}
  sub $m1, $m1, $m2
  setzi $m2, {2}
  setzi $m3, {5}
  bri __ipu_run_vertex
  .size main, . - main
  .section .rodata.failure, "a", @progbits
.Lfailure:
  .asciz {3}
)",
                 Class.Entry, LoadState, int(Start),
                 quote("error: vertex '" + Class.Name + "' returned false\n"),
                 Start == ON_ONE_WORKER ? Arch.MemoryBase : 0,
                 Class.ReturnsStatus ? ".Lfailure" : "0");
}

/// An assembly kernel has no type for its state, and a codelet may have no
/// debug information at all. So the debugger is given a class with the same
/// fields.
Expected<std::string> VertexLinker::compileFieldTypes() {
  std::string Members;
  uint32_t End = 0;
  for (const VertexField &Field : Class.Fields) {
    if (Error E = checkIdentifier(Field.Name))
      return E;
    if (Field.Offset < End)
      continue;
    for (; End != Field.Offset; ++End)
      Members += "char : 8;\n";
    Members += Field.getTypeName() + " " + Field.Name + ";\n";
    End = Field.MetadataOffset ? *Field.MetadataOffset + 4
                               : End + Field.getRecordSize();
  }
  StringRef Name = Class.Entry;
  Name.consume_front(VertexEntryPrefix);
  Expected<std::string> Source = Tools.writeTemporary(
      "fields.cpp", formatv(R"(
#include <poplar/FieldTypes.hpp>
#include <__ipu/quarter.h>
namespace __vertex {{
using namespace poplar;
#pragma pack(1)
struct {0} {{
{1}};
}
extern "C" __vertex::{0} __ipu_vertex_state;
extern "C" __vertex::{0} *const {2} = &__ipu_vertex_state;
)",
                            Name, Members, RunningVertexName)
                        .str());
  if (!Source)
    return Source;
  std::string Object = Tools.makeTemporary("fields.o");
  if (Error E = Tools.run("clang", {("-march=" + Arch.Name).str(), "-g", "-c",
                                    *Source, "-o", Object}))
    return E;
  return Object;
}

Error VertexLinker::runLinker(StringRef Main, std::vector<std::string> More,
                              StringRef Path) {
  Expected<std::string> Source = Tools.writeTemporary("main.s", Main);
  if (!Source)
    return Source.takeError();
  std::vector<std::string> Arguments = {("-march=" + Arch.Name).str(),
                                        "-msupervisor", "-Wl,--gc-sections",
                                        "-o", Path.str()};
  append_range(Arguments, More);
  append_range(Arguments, Objects);
  // Last, so that its interleaved data ends where memory does.
  Arguments.push_back(*Source);
  if (Error E = Tools.run("clang++", Arguments))
    return makeError("cannot link vertex '{0}': {1}", Class.Name,
                     toString(std::move(E)));
  return Error::success();
}

/// Returns where the linker has put the two ends of the data.
Expected<Room> VertexLinker::linkPlacement(const Placement &Placed,
                                           StringRef FieldTypes,
                                           uint32_t StackSize, StringRef Path) {
  Expected<std::string> Low =
      Tools.writeTemporary("low.bin", toStringRef(Placed.Low));
  if (!Low)
    return Low.takeError();
  Expected<std::string> High =
      Tools.writeTemporary("high.bin", toStringRef(Placed.High));
  if (!High)
    return High.takeError();
  std::string Main =
      emitMain(
          formatv("setzi $m1, {0}\nld32 $m1, $m1, $mzero, 0", RunningVertexName)
              .str()) +
      formatv(R"(
  .globl __ipu_vertex_state
  .set __ipu_vertex_state, {0}
  .section .vertex, "awR", @progbits
  .balign {1}
__ipu_vertex_begin:
  .incbin {2}
  .section .interleave.vertex, "awR", @progbits
  .balign {1}
  .incbin {3}
__ipu_vertex_end:
)",
              Placed.Vertex.State, PlacementGranule, quote(*Low), quote(*High))
          .str() +
      emitDescription(Placed.Vertex);
  std::vector<std::string> More = {
      FieldTypes.str(),
      formatv("-Wl,--defsym=__stack_size={0},--defsym=__worker_stack_size={0}",
              StackSize)};
  // Only the link that has stacks can tell whether a frame fits.
  if (!StackSize)
    More.push_back("-Wl,--no-warnings");
  if (Error E = runLinker(Main, More, Path))
    return E;

  Expected<StringMap<uint32_t>> Symbols = readSymbols(Path);
  if (!Symbols)
    return Symbols.takeError();
  uint32_t Begin = Symbols->lookup("__ipu_vertex_begin"),
           End = Symbols->lookup("__ipu_vertex_end");
  uint32_t Left = Symbols->lookup("__heap_end") -
                  Symbols->lookup("__heap_start") + NumContexts * StackSize;
  return Room{
      Begin, End,
      uint32_t(End - Begin - Placed.Low.size() - Placed.High.size() - Left)};
}

Expected<PlacedVertex> VertexLinker::link(ArrayRef<FieldContents> Contents,
                                          StringRef Path) {
  if (Error E = checkIdentifier(Class.Entry))
    return E;
  Expected<std::string> FieldTypes = compileFieldTypes();
  if (!FieldTypes)
    return FieldTypes.takeError();

  // No relocation can write a packed record, so a first link finds the room.
  Placement Trial;
  Trial.Low.resize(PlacementGranule);
  Trial.High.resize(PlacementGranule);
  Expected<Room> Free =
      linkPlacement(Trial, *FieldTypes, /*StackSize=*/0, Path);
  if (!Free)
    return Free.takeError();
  Free->Reserved += StackShares * SmallestStack;
  Expected<Placement> Placed = placeVertex(Class, Contents, Arch, *Free);
  if (!Placed)
    return Placed.takeError();

  uint32_t Spare = Free->End - Free->Begin - Free->Reserved -
                   Placed->Low.size() - Placed->High.size();
  uint32_t StackSize = std::min<uint32_t>(
      SmallestStack + alignDown(Spare / StackShares, 8), LargestStack);
  Expected<Room> Used = linkPlacement(*Placed, *FieldTypes, StackSize, Path);
  if (!Used)
    return Used.takeError();
  if (Used->Begin != Free->Begin || Used->End != Free->End)
    return makeError("the codelet's own interleaved variables are aligned to "
                     "more than {0} bytes, which moves the vertex's data",
                     PlacementGranule);
  return std::move(Placed->Vertex);
}

Error VertexLinker::linkWithState(ArrayRef<std::string> Kept, StringRef Path) {
  if (Error E = checkIdentifier(Class.Entry))
    return E;
  std::vector<std::string> Options;
  for (const std::string &Symbol : Kept)
    append_range(Options, ArrayRef<std::string>{"-u", Symbol});
  return runLinker(emitMain("setzi $m1, state"), Options, Path);
}
