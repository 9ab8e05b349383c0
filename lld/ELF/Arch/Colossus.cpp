//===-- Colossus.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Colossus is the processor in each tile of Graphcore's IPU. A tile has a few
// hundred KiB of private memory at a fixed address, and runs one static image.
// Every relocation is absolute and unsigned, branches included.

#include "Colossus.h"
#include "InputFiles.h"
#include "InputSection.h"
#include "Symbols.h"
#include "Target.h"
#include "ipu/arch/Architecture.h"
#include "lld/Common/ErrorHandler.h"

using namespace llvm;
using namespace llvm::object;
using namespace llvm::support::endian;
using namespace llvm::ELF;
using namespace lld;
using namespace lld::elf;

namespace {
class Colossus final : public TargetInfo {
public:
  Colossus();
  uint32_t calcEFlags() const override;
  RelExpr getRelExpr(RelType type, const Symbol &s,
                     const uint8_t *loc) const override;
  int64_t getImplicitAddend(const uint8_t *buf, RelType type) const override;
  void relocate(uint8_t *loc, const Relocation &rel,
                uint64_t val) const override;
  void relocateAlloc(InputSectionBase &sec, uint8_t *buf) const override;
  void finalizeRelax(int passes) const override;

private:
  const uint64_t memoryBase = colossus::getArchitecture().MemoryBase;
};
} // namespace

static uint32_t getArchFlag(const ELFFileBase *file) {
  return file->getObj<ELF32LE>().getHeader().e_flags & EF_GRAPHCORE_ARCH;
}

// Code that suits every architecture, such as the runtime, names none.
static const ELFFileBase *getFirstWithArch() {
  auto *it = llvm::find_if(ctx.objectFiles, getArchFlag);
  return it == ctx.objectFiles.end() ? nullptr : *it;
}

static const ipu::Architecture &getArchOf(const ELFFileBase *file) {
  if (const auto *arch = ipu::Architecture::fromELFFlags(getArchFlag(file)))
    return *arch;
  fatal(toString(file) + ": unknown IPU architecture 0x" +
        utohexstr(getArchFlag(file)) + " in e_flags");
}

const ipu::Architecture &colossus::getArchitecture() {
  if (config->ekind != ELF32LEKind)
    fatal("Colossus objects must be 32-bit and little-endian");
  const ELFFileBase *first = getFirstWithArch();
  return first ? getArchOf(first)
               : ipu::Architecture::get(ipu::ArchKind::IPU21);
}

Colossus::Colossus() {
  symbolicRel = R_COLOSSUS_32;
  defaultImageBase = memoryBase;
  defaultCommonPageSize = defaultMaxPageSize = 4;
  // nop
  write32le(trapInstr.data(), 0x19e00000);
  if (config->isPic)
    error("tile programs are static: -shared and -pie are not supported");
}

uint32_t Colossus::calcEFlags() const {
  const ELFFileBase *first = getFirstWithArch();
  if (!first)
    return 0;
  for (const ELFFileBase *file : ctx.objectFiles)
    if (getArchFlag(file) && getArchFlag(file) != getArchFlag(first))
      warn(toString(file) + " is for " + getArchOf(file).Name + ", but " +
           toString(first) + " and the output are for " +
           getArchOf(first).Name);
  return getArchFlag(first);
}

RelExpr Colossus::getRelExpr(RelType type, const Symbol &s,
                             const uint8_t *loc) const {
  switch (type) {
#define ELF_RELOC(name, value) case name:
#include "llvm/BinaryFormat/ELFRelocs/Colossus.def"
#undef ELF_RELOC
    return type == R_COLOSSUS_NONE ? R_NONE : R_ABS;
  default:
    error(getErrorLocation(loc) + "unknown relocation (" + Twine(type) +
          ") against symbol " + toString(s));
    return R_NONE;
  }
}

int64_t Colossus::getImplicitAddend(const uint8_t *buf, RelType type) const {
  error(getErrorLocation(buf) + "relocation " + toString(type) +
        " has no addend; Colossus uses RELA only");
  return 0;
}

// Returns (val - base) >> shift, which must be exact and fit in `bits`.
static uint32_t scale(uint8_t *loc, const Relocation &rel, uint64_t val,
                      unsigned bits, unsigned shift = 0, uint64_t base = 0) {
  uint64_t max = base + (maxUIntN(bits) << shift);
  if (val < base || val >= max + (1 << shift))
    reportRangeError(loc, rel, Twine(int64_t(val)), base, max);
  checkAlignment(loc, val, 1 << shift, rel);
  return (val - base) >> shift;
}

static void writeField(uint8_t *loc, uint32_t mask, uint32_t field) {
  write32le(loc, (read32le(loc) & ~mask) | (field & mask));
}

void Colossus::relocate(uint8_t *loc, const Relocation &rel,
                        uint64_t val) const {
  switch (rel.type) {
  case R_COLOSSUS_8:
    *loc = scale(loc, rel, val, 8);
    break;
  case R_COLOSSUS_16:
    write16le(loc, scale(loc, rel, val, 16));
    break;
  case R_COLOSSUS_16_S3:
    write16le(loc, scale(loc, rel, val, 16, 3));
    break;
  case R_COLOSSUS_16_S4:
    write16le(loc, scale(loc, rel, val, 16, 4));
    break;
  case R_COLOSSUS_16_S5:
    write16le(loc, scale(loc, rel, val, 16, 5));
    break;
  case R_COLOSSUS_RELATIVE_16_S2:
    write16le(loc, scale(loc, rel, val, 16, 2, memoryBase));
    break;
  case R_COLOSSUS_18_S2:
    writeField(loc, maxUIntN(18), scale(loc, rel, val, 18, 2));
    break;
  case R_COLOSSUS_19_S2:
    writeField(loc, maxUIntN(19), scale(loc, rel, val, 19, 2));
    break;
  case R_COLOSSUS_20:
    writeField(loc, maxUIntN(20), scale(loc, rel, val, 20));
    break;
  case R_COLOSSUS_21:
    writeField(loc, maxUIntN(21), scale(loc, rel, val, 21));
    break;
  case R_COLOSSUS_RUN: {
    uint32_t offset = scale(loc, rel, val, 16, 2, memoryBase);
    writeField(loc, 0xf0fff, (offset & 0xfff) | (offset >> 12 << 16));
    break;
  }
  case R_COLOSSUS_32:
    // Debug information has no symbol here, and may mark discarded code by -1.
    write32le(loc, rel.sym ? scale(loc, rel, val, 32) : val);
    break;
  case R_COLOSSUS_64:
    write64le(loc, val);
    break;
  }
}

// The generic loop sign-extends from 32 bits, which would confuse a large value
// with a negative one.
void Colossus::relocateAlloc(InputSectionBase &sec, uint8_t *buf) const {
  for (const Relocation &rel : sec.relocs())
    relocate(buf + rel.offset, rel, rel.sym->getVA(rel.addend));
}

// Nothing is relaxed, but this is the first moment at which addresses are
// final.
void Colossus::finalizeRelax(int) const {
  colossus::checkLayout();
  colossus::checkExchange();
  colossus::checkFrames();
  colossus::checkStackSizes();
  colossus::checkCalls();
}

TargetInfo *elf::getColossusTargetInfo() {
  static Colossus target;
  return &target;
}
