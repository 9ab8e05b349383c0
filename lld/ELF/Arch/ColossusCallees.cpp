//===-- ColossusCallees.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A pointer to a function does not say in which registers that function takes
// its floats. So a call through one searches a table of the functions that are
// of another mode than the caller. ColossusPointerCalls.h describes the two
// tables.

#include "ColossusModes.h"
#include "InputFiles.h"
#include "InputSection.h"
#include "SymbolTable.h"
#include "lld/Common/Memory.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/lib/Target/Colossus/ColossusPointerCalls.h"

using namespace llvm;
using namespace llvm::object;
using namespace llvm::ELF;
using namespace lld;
using namespace lld::elf;
using colossus::Mode;
using colossus::Record;
using colossus::Records;

namespace {
class CalleeTable final : public SyntheticSection {
public:
  explicit CalleeTable(bool hasTwins)
      : SyntheticSection(SHF_ALLOC, SHT_PROGBITS, 4, ".rodata.callees"),
        hasTwins(hasTwins) {}

  void add(Defined &function, int64_t addend);
  void defineAs(StringRef name);
  size_t getSize() const override { return 4 * getWords().size(); }
  void writeTo(uint8_t *buf) override;

private:
  SmallVector<std::pair<SectionBase *, uint64_t>> getWords() const;

  const bool hasTwins;
  // The twin, if any, by the function's place.
  MapVector<std::pair<SectionBase *, uint64_t>, Defined *> functions;
};
} // namespace

void CalleeTable::add(Defined &function, int64_t addend) {
  Defined *&twin = functions[{function.section, function.value + addend}];
  if (!hasTwins || twin || function.isLocal())
    return;
  auto *found = dyn_cast_or_null<Defined>(
      symtab.find((ColossusABI::SupervisorPrefix + function.getName()).str()));
  if (found && isa_and_nonnull<InputSection>(found->section))
    twin = found;
}

void CalleeTable::defineAs(StringRef name) {
  Symbol *sym = symtab.find(name);
  if (!sym || !sym->isUndefined() || functions.empty())
    return;
  sym->resolve(Defined{ctx.internalFile, StringRef(), STB_GLOBAL, STV_HIDDEN,
                       STT_NOTYPE, /*value=*/0, /*size=*/0, this});
  ctx.inputSections.push_back(this);
  // --gc-sections must keep a twin for as long as its function.
  for (auto [place, twin] : functions)
    if (twin)
      cast<InputSectionBase>(place.first)
          ->dependentSections.push_back(cast<InputSection>(twin->section));
}

// Leaves out what --gc-sections has dropped.
SmallVector<std::pair<SectionBase *, uint64_t>> CalleeTable::getWords() const {
  SmallVector<std::pair<SectionBase *, uint64_t>> words;
  for (auto [place, twin] : functions) {
    // Identical code that has been folded lives on in its replacement.
    auto *sec = cast<InputSection>(place.first)->repl;
    if (!sec->isLive())
      continue;
    words.push_back({sec, place.second});
    if (hasTwins)
      words.push_back(twin ? std::pair(twin->section, twin->value)
                           : words.back());
  }
  words.push_back({nullptr, 0});
  return words;
}

void CalleeTable::writeTo(uint8_t *buf) {
  for (auto [sec, offset] : getWords()) {
    support::endian::write32le(buf, sec ? sec->getVA(offset) : 0);
    buf += 4;
  }
}

// The mode in which the code at this place passes floats, or Unknown if it
// passes none. Assembly has no signature, but is looked for only by a call that
// does pass them.
static Mode getFloatMode(const Records &records, const Defined &sym,
                         int64_t addend) {
  auto *sec = dyn_cast_or_null<InputSection>(sym.section);
  if (!sec || !(sec->flags & SHF_EXECINSTR))
    return Mode::Unknown;
  if (Record known = records.lookup(&sym, addend); known.mode != Mode::Unknown)
    return known.passesFloat ? known.mode : Mode::Unknown;
  if (sym.getName().starts_with(ColossusABI::SupervisorPrefix))
    return Mode::Both;
  // Jump tables lead into compiled functions.
  const Defined *owner = sec->getEnclosingFunction(sym.value + addend);
  return records.lookup(owner).mode == Mode::Unknown &&
                 records.isWorkerAssembly(sym, addend)
             ? Mode::Worker
             : Mode::Unknown;
}

void colossus::addCalleeTables() {
  if (!symtab.find(ColossusABI::WorkerCallees) &&
      !symtab.find(ColossusABI::OtherCallees))
    return;
  Records records;
  auto *workers = make<CalleeTable>(/*hasTwins=*/true);
  auto *others = make<CalleeTable>(/*hasTwins=*/false);
  for (ELFFileBase *file : ctx.objectFiles) {
    for (InputSectionBase *sec : file->getSections()) {
      if (!isa_and_nonnull<InputSection>(sec) || !(sec->flags & SHF_ALLOC))
        continue;
      for (const ELF32LE::Rela &rel : sec->relsOrRelas<ELF32LE>().relas) {
        auto *sym = dyn_cast<Defined>(&file->getRelocTargetSym(rel));
        if (!sym || is_contained({R_COLOSSUS_19_S2, R_COLOSSUS_RELATIVE_16_S2},
                                 rel.getType(false)))
          continue;
        Mode mode = getFloatMode(records, *sym, rel.r_addend);
        if (mode != Mode::Unknown)
          (mode == Mode::Worker ? workers : others)->add(*sym, rel.r_addend);
      }
    }
  }
  workers->defineAs(ColossusABI::WorkerCallees);
  others->defineAs(ColossusABI::OtherCallees);
}
