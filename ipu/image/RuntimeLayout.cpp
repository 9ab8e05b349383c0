//===-- RuntimeLayout.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/RuntimeLayout.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace ipu;
using namespace llvm;

RuntimeLayout RuntimeLayout::read(const object::ELFObjectFileBase &File,
                                  const Architecture &Arch) {
  StringMap<uint32_t> Values;
  for (object::ELFSymbolRef S : File.symbols())
    if (S.getELFType() != ELF::STT_FUNC)
      if (StringRef Name = expectedToOptional(S.getName()).value_or("");
          Name.starts_with("__"))
        Values[Name] = expectedToOptional(S.getValue()).value_or(0);
  auto GetRange = [&](uint32_t Begin, uint32_t Size) {
    return Arch.contains(Begin, Size) ? Image::Range{Begin, Begin + Size}
                                      : Image::Range{};
  };

  RuntimeLayout Layout;
  uint32_t Start = Values.lookup("__heap_start");
  Layout.Heap = GetRange(Start, Values.lookup("__heap_end") - Start);

  uint32_t Size = Values.lookup("__supervisor_stack_bytes");
  Image::Range Own = GetRange(Values.lookup("__supervisor_base") - Size, Size);
  Layout.Stacks[SupervisorContext] = {Own, Own};

  Start = Values.lookup("__worker_stacks");
  Layout.IsMarked = Start != 0;
  Size = Values.lookup("__worker_stack_bytes");
  uint32_t Stride = Values.lookup("__worker_stack_stride");
  unsigned Count = std::min(NumWorkers, Values.lookup("__worker_stack_count"));
  for (unsigned W = 0; W != Count; ++W, Start += Stride)
    Layout.Stacks[W + 1] = {GetRange(Start, Size), GetRange(Start, Stride)};
  return Layout;
}
