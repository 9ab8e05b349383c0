//===-- ColossusTargetStreamer.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusTargetStreamer.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;

// In the order of ColossusDirective.
static constexpr StringLiteral DirectiveNames[] = {
    ".worker",
    ".supervisor",
    ".allow_optimizations",
    ".allow_invalid_repeat",
    ".allow_invalid_operands",
    ".error_on_invalid_operands",
    ".allow_invalid_execution_mode",
    ".error_on_invalid_execution_mode",
    ".warn_on_invalid_bundles",
    ".error_on_invalid_bundles",
};

std::optional<ColossusDirective> llvm::parseColossusDirective(StringRef Name) {
  for (auto [Index, Known] : enumerate(DirectiveNames))
    if (Name.equals_insensitive(Known))
      return ColossusDirective(Index);
  return std::nullopt;
}

void ColossusTargetStreamer::emitDirective(ColossusDirective Directive) {
  AllowsOptimizations |= Directive == ColossusDirective::AllowOptimizations;
}

namespace {

class ColossusAsmTargetStreamer final : public ColossusTargetStreamer {
public:
  ColossusAsmTargetStreamer(MCStreamer &S, formatted_raw_ostream &OS)
      : ColossusTargetStreamer(S), OS(OS) {}

  void emitDirective(ColossusDirective Directive) override {
    ColossusTargetStreamer::emitDirective(Directive);
    OS << '\t' << DirectiveNames[unsigned(Directive)] << '\n';
  }

  void emitSecondLine(ColossusSecondLine Row) override {
    OS << "\t.loc_second\t" << Row.File << ' ' << Row.Line << ' ' << Row.Column
       << '\n';
  }

private:
  formatted_raw_ostream &OS;
};

} // namespace

MCTargetStreamer *
llvm::createColossusAsmTargetStreamer(MCStreamer &S, formatted_raw_ostream &OS,
                                      MCInstPrinter *Printer) {
  return new ColossusAsmTargetStreamer(S, OS);
}
