//===-- ColossusStackSizes.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Checks the declarations of <poplar/StackSizeDefs.hpp>, by which Poplar sizes
// a tile's stacks. Each is the address of a function, and then its bytes as a
// ULEB128. Only what a function is sure to use is counted.

#include "ColossusModes.h"
#include "InputFiles.h"
#include "InputSection.h"
#include "ipu/arch/Instructions.h"
#include "lld/Common/ErrorHandler.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::object;
using namespace lld;
using namespace lld::elf;

// The bit of a declaration that says that it covers the function's callees.
static constexpr uint64_t coversCallees = 1u << 31;

namespace {
class StackUse {
public:
  // The bytes that the function at `sym` + `addend` uses.
  uint64_t measure(const Symbol &sym, int64_t addend, bool withCallees);

private:
  uint64_t measureCallees(const InputSection &sec, uint64_t start);

  colossus::Records records;
  DenseMap<std::pair<const InputSection *, uint64_t>, uint64_t> ofCallees;
};
} // namespace

static bool isCall(ArrayRef<uint8_t> code) {
  if (code.size() < 4)
    return false;
  auto inst = ipu::decode(support::endian::read32le(code.data()));
  return inst && inst->opcode() == ipu::Opcode::CALL_mt;
}

uint64_t StackUse::measureCallees(const InputSection &sec, uint64_t start) {
  // Recursion finds this 0, and so counts each function once.
  if (auto [known, isNew] = ofCallees.try_emplace({&sec, start}); !isNew)
    return known->second;
  const Defined *function = sec.getEnclosingFunction(start);
  uint64_t end = function ? function->value + function->size : start;
  uint64_t most = 0;
  for (const Relocation &rel : sec.relocs())
    // A declaration was written for Poplar's libraries, and not for ours.
    if (start <= rel.offset && rel.offset < end && rel.sym->file &&
        rel.sym->file->archiveName.empty() &&
        isCall(sec.content().drop_front(rel.offset)))
      most = std::max(most, measure(*rel.sym, rel.addend, true));
  return ofCallees[{&sec, start}] = most;
}

uint64_t StackUse::measure(const Symbol &sym, int64_t addend,
                           bool withCallees) {
  const auto *d = dyn_cast<Defined>(&sym);
  const auto *sec = d ? dyn_cast_or_null<InputSection>(d->section) : nullptr;
  if (!sec || !sec->isLive() || !(sec->flags & ELF::SHF_EXECINSTR) ||
      sec->type == ELF::SHT_NOBITS)
    return 0;
  uint64_t start = d->value + addend;
  if (start >= sec->content().size())
    return 0;
  bool isAssembly = records.lookup(d, addend).mode == colossus::Mode::Unknown;
  return colossus::getFrameSize(sec->content().drop_front(start), isAssembly) +
         (withCallees ? measureCallees(*sec, start) : 0);
}

static void checkSection(InputSectionBase &sec, StringRef name,
                         std::optional<StackUse> &use) {
  DataExtractor data(sec.contentMaybeDecompress(), /*IsLittleEndian=*/true, 4);
  for (const ELF32LE::Rela &rel : sec.relsOrRelas<ELF32LE>().relas) {
    const Symbol &sym = sec.file->getRelocTargetSym(rel);
    // A symbol whose section was collected is undefined by now, but says so.
    if (const auto *missing = dyn_cast<Undefined>(&sym)) {
      if (!missing->discardedSecIdx && !sym.isWeak())
        warn(formatv("the stack declaration of '{0}' names no symbol\n>>> "
                     "declared in {1}",
                     name, toString(sec.file)));
      continue;
    }
    if (!use)
      use.emplace();
    uint64_t offset = uint64_t(rel.r_offset) + 4;
    uint64_t declared = data.getULEB128(&offset);
    uint64_t bytes = declared & (coversCallees - 1);
    uint64_t own = use->measure(sym, rel.r_addend, false);
    uint64_t used = use->measure(sym, rel.r_addend, declared & coversCallees);
    if (used > bytes)
      warn(formatv("'{0}' is declared to use {1} bytes of stack, but uses "
                   "{2}{3}\n>>> declared in {4}",
                   name, bytes, used, used > own ? " with its callees" : "",
                   toString(sec.file)));
  }
}

void colossus::checkStackSizes() {
  std::optional<StackUse> use;
  for (ELFFileBase *file : ctx.objectFiles)
    for (InputSectionBase *sec : file->getSections())
      // The compiler's own records are in sections with no name after the dot.
      if (StringRef name = sec ? sec->name : "";
          name.consume_front(".stack_sizes.")) {
        name.consume_front("override.");
        checkSection(*sec, name.trim('"'), use);
      }
}
