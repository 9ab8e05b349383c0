//===-- Backtrace.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_BACKTRACE_H
#define IPU_ANALYSIS_UNWIND_BACKTRACE_H

#include "ipu/access/Device.h"
#include "ipu/analysis/unwind/Unwinder.h"

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace ipu {

/// The register that frames number \p Reg.
RegisterId getRegisterId(unsigned Reg);

/// Reads one context of a stopped tile.
class DeviceContextReader final : public ContextReader {
public:
  DeviceContextReader(Device &Dev, unsigned Tile, unsigned Context)
      : Dev(Dev), Tile(Tile), Context(Context) {}

  std::optional<uint32_t> readRegister(unsigned Reg) override;
  std::optional<uint32_t> readWord(uint32_t Address) override;

private:
  Device &Dev;
  const unsigned Tile, Context;
};

/// A frame as the source has it: an inlined call has one of its own.
struct SourceFrame {
  uint32_t PC;
  /// Owned by the unwinder.
  const SourceLocation *Location;
  bool IsInlined;
};

/// Innermost first.
std::vector<SourceFrame> getBacktrace(const Unwinder &Program, uint32_t PC,
                                      ContextReader &Context);

/// Prints a line for each frame. Recursion is folded, and the middle of a stack
/// that is still too deep to read is left out.
void printBacktrace(llvm::ArrayRef<SourceFrame> Frames, unsigned Indent,
                    llvm::raw_ostream &OS);

/// The innermost place on a context's stack that is in the user's code, or
/// else its \p PC.
uint32_t findUsersSite(Device &Dev, UnwinderCache &Unwinders, unsigned Tile,
                       unsigned Context, uint32_t PC);

/// Such as `a.c:7`, or without a line `0x4c120`.
std::string describeLine(const SourceFrame &Frame);

/// Such as `main at a.c:7`. Frames that merge have the same text.
std::string describeFrame(const SourceFrame &Frame);

/// Adds those of `function`, `file` and `line` that are known.
void addPlace(const SourceLocation &L, llvm::json::Object &To);

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_BACKTRACE_H
