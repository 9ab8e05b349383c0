//===-- FrameKeys.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/FrameKeys.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

std::string ipu::getFrameKey(const Symbolizer &Symbols,
                             const SourceFrame &Frame) {
  const SourceLocation &Where = *Frame.Location;
  if (Where.Line || Where.Function.empty())
    return describeFrame(Frame);
  // A call that never returns may be the last word of its function.
  std::vector<uint32_t> Starts = Symbols.getFunctions();
  auto Next = upper_bound(Starts, Frame.PC);
  if (Next != Starts.begin() && Next[-1] == Frame.PC &&
      Symbols.lookUp(Frame.PC).data() != Frame.Location)
    --Next;
  return formatv("{0}+{1}", Where.Function,
                 Frame.PC - (Next == Starts.begin() ? 0 : Next[-1]));
}
