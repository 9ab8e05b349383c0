//===-- Assembly.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzz.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace ipu::fuzz;
using namespace llvm;

static const llvm::Target &getTarget(const Triple &TT) {
  static const llvm::Target *const Found = [&] {
    InitializeAllTargetInfos();
    InitializeAllTargetMCs();
    InitializeAllAsmParsers();
    InitializeAllDisassemblers();
    std::string Unused;
    return TargetRegistry::lookupTarget(TT.str(), Unused);
  }();
  return *Found;
}

namespace {
template <typename T> using Owned = std::unique_ptr<T>;

struct Machine {
  explicit Machine(uint8_t Choice)
      : Subtarget(T.createMCSubtargetInfo(
            TT.str(), ipu::Architecture::all()[Choice % 3].Name, "")) {
    Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
    Context.setDiagnosticHandler([](auto &&...) {});
    Context.setObjectFileInfo(Sections.get());
  }

  Triple TT{"colossus-graphcore-unknown-elf"};
  const llvm::Target &T = getTarget(TT);
  MCTargetOptions Options;
  SourceMgr Sources;
  Owned<MCRegisterInfo> Registers{T.createMCRegInfo(TT.str())};
  Owned<MCAsmInfo> Syntax{T.createMCAsmInfo(*Registers, TT.str(), Options)};
  Owned<MCInstrInfo> Instructions{T.createMCInstrInfo()};
  Owned<MCSubtargetInfo> Subtarget;
  MCContext Context{TT,       Syntax.get(), Registers.get(), Subtarget.get(),
                    &Sources, &Options};
  Owned<MCObjectFileInfo> Sections{T.createMCObjectFileInfo(Context, false)};
};
} // namespace

/// LLVM's own directives that read files, print, or take as much time and
/// memory as they are told to.
static bool hasUnboundedDirective(StringRef Source) {
  return any_of(
      ArrayRef<StringRef>{".inc", ".print", ".rep", ".irp", ".macro", ".fill",
                          ".space", ".skip", ".zero", ".org", ".ds", ".dcb",
                          ".nops", "comm", ".file", ".cv_", ".bundle"},
      [&](StringRef Name) { return Source.contains_insensitive(Name); });
}

/// A byte chooses the architecture.
void ipu::fuzz::fuzzAssembler(StringRef Input) {
  Machine M(takeByte(Input));
  if (hasUnboundedDirective(Input))
    return;
  M.Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Input), SMLoc());
  raw_null_ostream Object;
  Owned<MCAsmBackend> Backend(
      M.T.createMCAsmBackend(*M.Subtarget, *M.Registers, M.Options));
  Owned<MCObjectWriter> Writer = Backend->createObjectWriter(Object);
  Owned<MCStreamer> Streamer(M.T.createMCObjectStreamer(
      M.TT, M.Context, std::move(Backend), std::move(Writer),
      Owned<MCCodeEmitter>(M.T.createMCCodeEmitter(*M.Instructions, M.Context)),
      *M.Subtarget));
  Owned<MCAsmParser> Parser(
      createMCAsmParser(M.Sources, M.Context, *Streamer, *M.Syntax));
  Owned<MCTargetAsmParser> Ours(M.T.createMCAsmParser(
      *M.Subtarget, *Parser, *M.Instructions, M.Options));
  Parser->setTargetParser(*Ours);
  Parser->Run(/*NoInitialTextSection=*/false);
}

void ipu::fuzz::fuzzDisassembler(StringRef Input) {
  Machine M(takeByte(Input));
  Input = Input.substr(3);
  Owned<MCDisassembler> Decoder(
      M.T.createMCDisassembler(*M.Subtarget, M.Context));
  Owned<MCInstPrinter> Printer(M.T.createMCInstPrinter(
      M.TT, 0, *M.Syntax, *M.Instructions, *M.Registers));
  Owned<MCInstrAnalysis> Analysis(
      M.T.createMCInstrAnalysis(M.Instructions.get()));
  for (uint64_t Address = 0x4c000; !Input.empty();) {
    MCInst Inst;
    uint64_t Size = 0, Destination;
    if (Decoder->getInstruction(Inst, Size, arrayRefFromStringRef(Input),
                                Address, nulls())) {
      require(Size && Size <= Input.size(), "a size past the end");
      Printer->printInst(&Inst, Address, "", *M.Subtarget, nulls());
      Analysis->mayAffectControlFlow(Inst, *M.Registers);
      Analysis->isCall(Inst);
      Analysis->evaluateBranch(Inst, Address, Size, Destination);
    }
    Size = std::max<uint64_t>(Size, 4);
    Input = Input.substr(Size);
    Address += Size;
  }
}
