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

void colossus::addCalleeTables() {
  Records records;
  auto *workers = make<CalleeTable>(/*hasTwins=*/true);
  auto *others = make<CalleeTable>(/*hasTwins=*/false);
  for (ELFFileBase *file : ctx.objectFiles) {
    for (InputSectionBase *sec : file->getSections()) {
      if (!isa_and_nonnull<InputSection>(sec) || !(sec->flags & SHF_ALLOC))
        continue;
      for (const ELF32LE::Rela &rel : sec->relsOrRelas<ELF32LE>().relas) {
        Symbol &sym = file->getRelocTargetSym(rel);
        Record to = records.lookup(&sym, rel.r_addend);
        if (to.passesFloat && rel.getType(false) != R_COLOSSUS_19_S2 &&
            isa<InputSection>(cast<Defined>(sym).section))
          (to.mode == colossus::Mode::Worker ? workers : others)
              ->add(cast<Defined>(sym), rel.r_addend);
      }
    }
  }
  workers->defineAs(ColossusABI::WorkerCallees);
  others->defineAs(ColossusABI::OtherCallees);
}
