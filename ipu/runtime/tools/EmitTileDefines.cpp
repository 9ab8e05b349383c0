//===-- EmitTileDefines.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prints <arch/gc_tile_defines.h> from the tables that describe the machine.
// Each constant is a macro for a bare integer, so that it serves in #if, in an
// operand and in C++. Only the flags of instructions differ.

#include "ipu/arch/Machine.h"
#include "ipu/arch/ModeFlags.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace ipu;
using namespace llvm;

static void define(const Twine &Name, uint32_t Value) {
  outs() << formatv("#define {0} {1:x}\n", Name.str(), Value);
}

static void defineRegisters(StringRef Prefix, ArrayRef<ControlRegister> All) {
  for (const ControlRegister &Register : All) {
    define(Prefix + Register.Name + "__INDEX", Register.Index);
    for (const auto &[Name, Bits] : Register.Fields) {
      std::string Field = (Prefix + Register.Name + "__" + Name).str();
      define(Field + "__SHIFT", Bits.Shift);
      define(Field + "__SIZE", Bits.Width);
      define(Field + "__MASK", Bits.get(~0u));
    }
  }
}

static void defineArchitecture(const Architecture &Arch) {
  define("TMEM_BASE_ADDR", Arch.MemoryBase);
  define("TMEM_REGION0_BASE_ADDR", Arch.MemoryBase);
  define("TMEM_REGION1_BASE_ADDR", Arch.InterleavedBase);
  outs() << "// A field's mask is not shifted.\n";
  defineRegisters("CSR_S_",
                  getControlRegisters(Arch, RegisterSpace::Supervisor));
  defineRegisters("CSR_W_", getControlRegisters(Arch, RegisterSpace::Worker));
}

static void defineCommonFacts() {
  constexpr unsigned AddressBits = 21;
  define("CTXT_WORKERS", NumWorkers);
  define("TMEM_ELEMSIZE", BankSize);
  define("TMEM_BYTE_MAX_ADDRESS_WIDTH", AddressBits);
  define("TMEM_FULL_ADDRESS_MASK", (1 << AddressBits) - 1);
  for (unsigned Zone = 0; Zone <= unsigned(SyncZone::GS2H_MSR); ++Zone)
    if (isSyncZone(Zone))
      define("TEXCH_SYNCZONE_" + getName(SyncZone(Zone)), Zone);
}

/// PopLibs names operands of inline assembly after these, so in C++ they cannot
/// be macros.
static void defineFlag(const Twine &Name, uint32_t Value) {
  outs() << formatv("#ifdef __cplusplus\nconstexpr int {0} = {1:x};\n#else\n",
                    Name.str(), Value);
  define(Name, Value);
  outs() << "#endif\n";
}

static void defineModeFlags() {
  outs() << R"(
// The chip's values for the flags below are unknown, and these are chosen. Code
// that uses them runs on the simulator, and must not be expected to work on
// hardware.
)";
  for (auto [Type, Phases] : {std::pair("F16V4", 4u), {"F32", 8}, {"F8V8", 4}})
    for (unsigned Engines : {1, 2, 4})
      for (unsigned Phase = 0; Phase != Phases; ++Phase)
        defineFlag(formatv("TAMP_{0}_E{1}_P{2}", Type, Engines, Phase),
                   mode::AmpEngines.make(Engines - 1) |
                       mode::AmpPhase.make(Phase));
  for (unsigned Taps : {3, 4})
    for (unsigned Column = 0; Column != 4; ++Column)
      defineFlag(formatv("TSLIC_F16V4_1x{0}_W{1}", Taps, Column),
                 mode::SlicTaps.make(Taps - mode::FewestTaps) |
                     mode::SlicColumn.make(Column));
  for (unsigned Phase : {0, 1}) {
    defineFlag("TSTACC_P" + Twine(Phase), Phase);
    defineFlag("TISTACC_P" + Twine(Phase), Phase);
  }
}

int main() {
  outs()
      << R"(// The constants of a tile, generated from Colossus LLDB's tables.

#ifndef IPU_ARCH_GC_TILE_DEFINES_H
#define IPU_ARCH_GC_TILE_DEFINES_H

)";
  defineCommonFacts();
  for (const Architecture &Arch : Architecture::all()) {
    outs() << "\n#if __IPU_ARCH_VERSION__ == "
           << Arch.Name.substr(strlen("ipu")) << "\n";
    defineArchitecture(Arch);
    outs() << "#endif\n";
  }
  defineModeFlags();
  outs() << "\n#endif\n";
}
