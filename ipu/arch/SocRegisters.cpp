//===-- SocRegisters.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/SocRegisters.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

namespace {
/// Names, separated by spaces, of things at equal distances from an offset.
struct Run {
  std::optional<uint32_t> Offset;
  StringRef Names;
};

struct Layout {
  uint32_t InstanceStride;
  std::vector<Run> Instances;
  std::vector<Run> Registers;
};
} // namespace

static constexpr struct {
  StringLiteral Name, Description;
} Blocks[] = {{"TR", "routers"},
              {"XB", "exchange blocks"},
              {"PCI", "host interface"},
              {"NLC", "IPU-Link controllers"},
              {"SS", "clocks, reset and sync pins"}};

StringRef ipu::getName(SocBlock Block) { return Blocks[unsigned(Block)].Name; }

StringRef ipu::getDescription(SocBlock Block) {
  return Blocks[unsigned(Block)].Description;
}

static Layout getLayout(SocBlock Block, bool IsMk1) {
  switch (Block) {
  case SocBlock::TR:
    return {0x400,
            {{IsMk1 ? 0xac00 : 0xcc00,
              "W1X W1C W1B WPCI_SEC W7 W6 W5 W4 W3 W2 W1 W0 WPCI"},
             {0x24400, "E3X E3C E3B E3A E7 E6 E5 E4 E3 E2 E1 E0 E2A E2B E2C "
                       "E2X W0X W0C W0B"}},
            {{0, "CSR XEGRNR XEGRSR XIGLRR"},
             {std::nullopt, "ERECR0 ERECR1 ERECR2 ERECR3"}}};
  case SocBlock::XB:
    return {0x400,
            {{IsMk1 ? 0x4400 : 0x5400, "W0 W1 W2 W3 W4 W5 W6 W7"},
             {0x1b800, "E0 E1 E2 E3 E4 E5 E6 E7"}},
            {{0, "CSR DCXCR XERDR"},
             {std::nullopt,
              "CCX0RECR0 CCX0RECR1 CCX1RECR0 CCX1RECR1 CCX2RECR0 CCX2RECR1 "
              "CCX3RECR0 CCX3RECR1 ERECR0 ERECR1 ERECR2 ERECR3 XREQ0RR0 "
              "XREQ0RR1 XREQ1RR0 XREQ1RR1 XREQ2RR0 XREQ2RR1 XREQ3RR0 "
              "XREQ3RR1"}}};
  case SocBlock::PCI:
    return {0,
            {{0, "0"}},
            {{0x2000, "CCSR CIUERRVR CICERRVR CMGMTEVVR CMGMTEVMSKR CSYSEVVR "
                      "CLCR"},
             {0x2068, "AUTOLDCSR AUTOLDTRGTR AUTOLDDATAR"},
             {0x302c, "HSPGS1CR HSPGS2CR"},
             {0x3044, "EXCHWINDOWBASER"}}};
  case SocBlock::NLC:
    return {0x2400,
            {{IsMk1 ? 0x6400 : 0x8400, "W1B W1C"},
             {0x10000, "W0B W0C E2C E2B E2A"},
             {0x1d800, "E3A E3B E3C"}},
            {{0x2000, "CSR LCSR XERDR"},
             {std::nullopt, "ERECR0 ERECR1 ERECR2 ERECR3"}}};
  case SocBlock::SS:
    return {0,
            {{0x4000, "0"}},
            {{std::nullopt,
              "SYSCR SYSSR SYSPLLCR SIPUPLLCR FIPUPLLCR IPUCLKCOUNTLSBR "
              "IPUCLKCOUNTMSBR GSPCR GSPSR LOCKR TILEREPAIR_0_5 "
              "TILEREPAIR_6_11 TILEREPAIR_12_15 SILSETPVT0CR SILSETPVT1CR "
              "SILSETPVT2CR"}}};
  }
  llvm_unreachable("unknown block");
}

/// Gives each name in \p Runs a run of its own.
static std::vector<Run> expand(ArrayRef<Run> Runs, uint32_t Stride) {
  std::vector<Run> Result;
  for (auto [Offset, Names] : Runs)
    for (StringRef Name : split(Names, ' ')) {
      Result.push_back({Offset, Name});
      if (Offset)
        *Offset += Stride;
    }
  return Result;
}

std::vector<SocRegister> ipu::getSocRegisters(const Architecture &Arch,
                                              SocBlock Block) {
  Layout L = getLayout(Block, Arch.Kind == ArchKind::IPU1);
  std::vector<SocRegister> Result;
  for (auto [Base, Instance] : expand(L.Instances, L.InstanceStride))
    for (auto [Offset, Name] : expand(L.Registers, 4)) {
      if (Offset)
        *Offset += *Base;
      Result.push_back({Block, Instance.str(), Name.str(), Offset});
    }
  return Result;
}
