//===-- ColossusTargetStreamer.h --------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSTARGETSTREAMER_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSTARGETSTREAMER_H

#include "llvm/MC/MCStreamer.h"

namespace llvm {

class formatted_raw_ostream;

/// The directives that take no operand and change how code is assembled.
enum class ColossusDirective {
  Worker,
  Supervisor,
  AllowOptimizations,
  AllowInvalidRepeat,
  AllowInvalidOperands,
  ErrorOnInvalidOperands,
  AllowInvalidExecutionMode,
  ErrorOnInvalidExecutionMode,
  WarnOnInvalidBundles,
  ErrorOnInvalidBundles,
};

std::optional<ColossusDirective> parseColossusDirective(StringRef Name);

/// The operands of `.loc_second`, which gives the second word of the next
/// bundle a row of its own in the line table.
struct ColossusSecondLine {
  unsigned File, Line, Column;
};

class ColossusTargetStreamer : public MCTargetStreamer {
public:
  using MCTargetStreamer::MCTargetStreamer;

  virtual void emitDirective(ColossusDirective Directive);
  virtual void emitSecondLine(ColossusSecondLine) {}

  /// Kept here, since it outlasts the parser of one inline assembly statement.
  bool allowsOptimizations() const { return AllowsOptimizations; }

private:
  bool AllowsOptimizations = false;
};

MCTargetStreamer *createColossusAsmTargetStreamer(MCStreamer &S,
                                                  formatted_raw_ostream &OS,
                                                  MCInstPrinter *Printer);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSTARGETSTREAMER_H
