//===-- ipu-arch-info.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prints what the tables of ipu/arch say about one architecture.

#include "ipu/arch/Instructions.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Port.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"

using namespace ipu;
using namespace llvm;

namespace {
struct Fact {
  /// In JSON. Text has spaces for the underscores.
  StringRef Key;
  uint32_t Value;
  bool IsHex = false;
};
} // namespace

static constexpr std::pair<RegisterSpace, StringLiteral> Spaces[] = {
    {RegisterSpace::Supervisor, "supervisor"},
    {RegisterSpace::Worker, "worker"},
    {RegisterSpace::TDI, "tdi"}};

static std::vector<Fact> getFacts(const Architecture &Arch) {
  unsigned Forms = count_if(getInstructionForms(), [&](const auto &Form) {
    return Form.existsOn(Arch);
  });
  return {{"tiles", Arch.TilesPerIPU},
          {"workers", NumWorkers},
          {"memory_base", Arch.MemoryBase, true},
          {"interleaved_base", Arch.InterleavedBase, true},
          {"memory_end", Arch.MemoryEnd, true},
          {"memory_bytes", Arch.memorySize()},
          {"bank_bytes", BankSize},
          {"repeat_count_bits", Arch.RepeatCountBits},
          {"weight_registers", Arch.NumWeights},
          {"accumulators", Arch.NumAccumulators},
          {"instruction_forms", Forms},
          {"external_mux_base", Arch.ExternalMuxBase, true},
          {"idle_mux", Arch.IdleMux, true},
          {"elf_machine", ELF::EM_GRAPHCORE_IPU},
          {"elf_flags", Arch.ELFFlags, true}};
}

static StringRef getName(RegisterAccess Access) {
  static constexpr StringLiteral Names[] = {"ro", "rw", "wo", "w1c"};
  return Names[unsigned(Access)];
}

static void printText(const Architecture &Arch) {
  outs() << formatv("{0,-19} {1}\n", "architecture", Arch.Name);
  for (const Fact &F : getFacts(Arch))
    outs() << formatv(F.IsHex ? "{0,-19} {1:x}\n" : "{0,-19} {1}\n",
                      join(split(F.Key, '_'), " "), F.Value);

  for (auto [Space, Name] : Spaces) {
    outs() << '\n' << Name << " registers\n";
    for (const ControlRegister &R : getControlRegisters(Arch, Space)) {
      outs() << formatv("  {0:x3} {1,-16} {2,-3}", R.Index, R.Name,
                        getName(R.Access));
      for (auto [Field, Bits] : R.Fields) {
        outs() << ' ' << Field << '[';
        if (Bits.Width > 1)
          outs() << Bits.Shift + Bits.Width - 1 << ':';
        outs() << unsigned(Bits.Shift) << ']';
      }
      outs() << '\n';
    }
  }
}

static void printRegister(json::OStream &J, const ControlRegister &R) {
  J.object([&] {
    J.attribute("name", R.Name);
    J.attribute("index", R.Index);
    J.attribute("access", getName(R.Access));
    J.attributeArray("fields", [&] {
      for (auto [Name, Bits] : R.Fields)
        J.value(json::Object{
            {"name", Name}, {"shift", Bits.Shift}, {"width", Bits.Width}});
    });
  });
}

static void printJSON(const Architecture &Arch) {
  json::OStream J(outs(), /*IndentSize=*/2);
  J.object([&] {
    J.attribute("architecture", Arch.Name);
    for (const Fact &F : getFacts(Arch))
      J.attribute(F.Key, F.Value);
    J.attributeObject("registers", [&] {
      for (const auto &Space : Spaces)
        J.attributeArray(Space.second, [&] {
          for (const ControlRegister &R :
               getControlRegisters(Arch, Space.first))
            printRegister(J, R);
        });
    });
  });
  outs() << '\n';
}

/// The constants that a driver of the debug interface needs. The names and
/// their order are those that existing drivers read, even where they mislead.
static std::vector<std::pair<std::string, uint32_t>> getTDIConstants() {
  std::vector<std::pair<std::string, uint32_t>> List;
  auto Add = [&](const Twine &Name, uint32_t Value) {
    List.emplace_back(Name.str(), Value);
  };
  auto AddField = [&](const Twine &Name, BitField Field) {
    Add(Name + "Shift", Field.Shift);
    Add(Name + "Mask", Field.get(~0u));
  };
  Add("tdiBase", tdi::WindowBase);
  Add("tdiRegisterStride", tdi::RegisterStride);
  Add("tdiTileStride", tdi::TileStride);
  Add("tdiRunBreakIndex", tdi::DBG_RBRK);
  AddField("tdiRunBreakThread", tdi::DBG_RBRK_EN);
  AddField("tdiRunBreakEnable", tdi::DBG_RBRK_ATOV);
  Add("tdiRunBreakVertexIndex", tdi::DBG_RBRK_VERT);
  Add("tdiInstructionIndex", tdi::DBG_IEXEC);
  Add("tdiInstructionOwnerIndex", tdi::DBG_IOWNER);
  Add("tdiDebugDataIndex", tdi::DBG_DATA);
  Add("tdiStatusIndex", tdi::TDI_STS);
  AddField("tdiStatusContextNotQuiescent", tdi::TDI_STS_CNQ);
  AddField("tdiStatusInvalid", tdi::TDI_STS_INV);
  AddField("tdiStatusDouble", tdi::TDI_STS_DBLE);
  AddField("tdiStatusBusy", tdi::TDI_STS_BUSY);
  Add("tdiStatusClearIndex", tdi::TDI_CLR);
  Add("supervisorDebugExceptionControlIndex", scsr::DBG_CTL);
  Add("supervisorInstructionBreakControlIndex", scsr::DBG_IBRK0_CTL);
  Add("supervisorInstructionBreakPCIndex", scsr::DBG_IBRK0_PC);
  AddField("supervisorDebugExceptionEpcm", scsr::DBG_CTL_CHAN_EN);
  Add("writeDebugDataToM1Instruction",
      encode(Opcode::GET_mz, {1, scsr::DBG_DATA}));
  Add("loadM0FromM1Instruction",
      encode(Opcode::LD32_mmmz, {0, mreg::Zero, 1, 0}));
  Add("readM0ToDebugDataInstruction",
      encode(Opcode::PUT_zm, {scsr::DBG_DATA, 0}));
  return List;
}

static void printTDI(bool AsJSON) {
  if (!AsJSON) {
    for (const auto &[Name, Value] : getTDIConstants())
      outs() << formatv("{0}={1:x}\n", Name, Value);
    return;
  }
  json::OStream J(outs(), /*IndentSize=*/2);
  J.object([&] {
    for (const auto &[Name, Value] : getTDIConstants())
      J.attribute(Name, Value);
  });
  outs() << '\n';
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  guardStandardStreams("ipu-arch-info", 1);
  cl::OptionCategory Category("ipu-arch-info options");
  cl::opt<std::string> Name(cl::Positional, cl::desc("ipu1|ipu2|ipu21"),
                            cl::cat(Category));
  cl::opt<bool> AsJSON("json", cl::desc("Print JSON"), cl::cat(Category));
  cl::opt<bool> OnlyTDI("tdi",
                        cl::desc("Print the debug interface's constants"),
                        cl::cat(Category));
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "ipu-arch-info " COLOSSUS_VERSION "\n"; });
  cl::ParseCommandLineOptions(Argc, Argv, "Describes an IPU architecture\n");

  const Architecture *Arch = Architecture::fromName(Name);
  if (!Arch) {
    errs() << "ipu-arch-info: error: ";
    if (Name.empty()) {
      errs() << "no architecture is named";
    } else {
      errs() << "unknown architecture '";
      printEscapedString(Name, errs());
      errs() << "'";
    }
    errs() << ": use ipu1, ipu2 or ipu21\n";
    return 1;
  }

  if (OnlyTDI)
    printTDI(AsJSON);
  else if (AsJSON)
    printJSON(*Arch);
  else
    printText(*Arch);
  return 0;
}
