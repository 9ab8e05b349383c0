//===-- ColossusModes.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Worker code passes floats in $a registers, and supervisor and `both` code in
// $m registers. The compiler describes each function in .colossus.modes. One
// with no record, such as assembly, is judged by its instructions.
//
// Code that is not worker code calls a function that takes or returns a float
// as __supervisor_NAME. The runtime defines both names; elsewhere the two mean
// one function.

#include "ColossusModes.h"
#include "InputFiles.h"
#include "OutputSections.h"
#include "SymbolTable.h"
#include "Symbols.h"
#include "ipu/arch/Instructions.h"
#include "lld/Common/ErrorHandler.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/lib/Target/Colossus/ColossusABI.h"

using namespace llvm;
using namespace llvm::object;
using namespace llvm::ELF;
using namespace lld;
using namespace lld::elf;
using colossus::Mode;
using colossus::Record;
using colossus::Records;

Records::Records() {
  for (ELFFileBase *file : ctx.objectFiles) {
    for (InputSectionBase *sec : file->getSections()) {
      if (!sec || sec->name != ColossusABI::ModesSection)
        continue;
      ArrayRef<uint8_t> data = sec->contentMaybeDecompress();
      for (const ELF32LE::Rela &rel : sec->relsOrRelas<ELF32LE>().relas) {
        const auto *d = dyn_cast<Defined>(&file->getRelocTargetSym(rel));
        if (!d || !d->section || uint64_t(rel.r_offset) + 8 > data.size())
          continue;
        uint8_t flags = data[rel.r_offset + 4];
        map[{d->section, d->value + rel.r_addend}] = {
            Mode(flags &
                 (ColossusABI::RunsOnWorker | ColossusABI::RunsOnSupervisor)),
            bool(flags & ColossusABI::HasFloatSignature)};
      }
    }
  }
}

static bool isAuxRegister(const ipu::OperandInfo &operand) {
  return operand.numRegisters() && !operand.isMain();
}

static bool fallsThrough(const ipu::InstructionForm &form) {
  using Role = ipu::InstructionRole;
  return !is_contained({Role::Jump, Role::JumpIndirect, Role::Exit}, form.Role);
}

bool Records::isWorkerAssembly(const Defined &sym, int64_t addend) const {
  SetVector<std::pair<const SectionBase *, uint64_t>> reached;
  reached.insert({sym.section, sym.value + addend});
  for (size_t i = 0; i != reached.size(); ++i) {
    auto [home, offset] = reached[i];
    if (Record known = map.lookup(reached[i]); known.mode != Mode::Unknown) {
      if (known.passesFloat && known.mode == Mode::Worker)
        return true;
      continue;
    }
    const auto *sec = dyn_cast_or_null<InputSection>(home);
    if (!sec || !(sec->flags & SHF_EXECINSTR) || sec->type == SHT_NOBITS ||
        offset >= sec->content().size() || sec->content().size() - offset < 4)
      continue;
    uint32_t word = support::endian::read32le(&sec->content()[offset]);
    std::optional<ipu::Instruction> inst = ipu::decode(word);
    if (!inst)
      continue;
    const ipu::InstructionForm &form = *inst->Form;
    // Only a worker can run a bundle.
    if (ipu::startsBundle(word) || any_of(form.Operands, isAuxRegister))
      return true;

    if (fallsThrough(form))
      reached.insert({sec, offset + 4});
    if (!form.is(ipu::InstructionForm::Control))
      continue;
    for (const ELF32LE::Rela &rel : sec->relsOrRelas<ELF32LE>().relas)
      if (rel.r_offset == offset)
        if (auto *to = dyn_cast<Defined>(&sec->file->getRelocTargetSym(rel)))
          reached.insert({to->section, to->value + rel.r_addend});
  }
  return false;
}

static StringRef toString(Mode mode) {
  return mode == Mode::Worker       ? "worker"
         : mode == Mode::Supervisor ? "supervisor"
                                    : "both";
}

// Returns NAME for __supervisor_NAME.
static Symbol *getOrdinary(const Symbol &sym) {
  StringRef name = sym.getName();
  return name.consume_front(ColossusABI::SupervisorPrefix) ? symtab.find(name)
                                                           : nullptr;
}

Mode colossus::getModeOfMain() {
  return Records().lookup(symtab.find("main")).mode;
}

void colossus::extractOrdinaryNames() {
  // An extracted file can ask for more.
  for (size_t files = 0; files != ctx.objectFiles.size();) {
    files = ctx.objectFiles.size();
    for (size_t i = 0; i != symtab.getSymbols().size(); ++i) {
      Symbol *sym = symtab.getSymbols()[i];
      if (!sym->isUndefined() || sym->isWeak())
        continue;
      if (Symbol *ordinary = getOrdinary(*sym); ordinary && ordinary->isLazy())
        ordinary->extract();
    }
  }
}

void colossus::redirectSupervisorNames() {
  Records records;
  DenseMap<Symbol *, Symbol *> redirected;
  for (Symbol *sym : symtab.getSymbols()) {
    auto *ordinary = dyn_cast_or_null<Defined>(getOrdinary(*sym));
    if (!ordinary || !ordinary->section ||
        !(ordinary->section->flags & SHF_EXECINSTR))
      continue;
    // The program's own function wins over the runtime's twin.
    Record record = records.lookup(ordinary);
    if (sym->isDefined() &&
        (!record.passesFloat || record.mode == Mode::Worker))
      continue;
    redirected[sym] = ordinary;
    if (!sym->isDefined())
      sym->isUsedInRegularObj = false;
  }

  for (ELFFileBase *file : ctx.objectFiles)
    for (Symbol *&sym : file->getMutableGlobalSymbols())
      if (Symbol *ordinary = redirected.lookup(sym))
        sym = ordinary;
}

// Whether code of another mode has asked for __supervisor_NAME, and so passes
// floats, but has been given NAME.
static bool lacksTwin(const Symbol &sym) {
  if (sym.isLocal())
    return false;
  Symbol *twin =
      symtab.find((ColossusABI::SupervisorPrefix + sym.getName()).str());
  return twin && twin->isUndefined();
}

static void checkCall(const Records &records, InputSection &sec,
                      const Relocation &rel) {
  Record to = records.lookup(rel.sym, rel.addend);
  const auto *callee = dyn_cast<Defined>(rel.sym);
  bool isAssembly = callee && to.mode == Mode::Unknown && lacksTwin(*callee) &&
                    records.isWorkerAssembly(*callee, rel.addend);
  if (isAssembly)
    to = {Mode::Worker, /*passesFloat=*/true};
  if (!to.passesFloat)
    return;
  const Defined *caller = sec.getEnclosingFunction(rel.offset);
  Mode from = records.lookup(caller).mode;
  if (from == Mode::Unknown ||
      (from == Mode::Worker) == (to.mode == Mode::Worker))
    return;

  // A call to a static function may name only its section.
  if (auto *home = dyn_cast<InputSection>(callee->section))
    if (callee->isSection())
      if (const Defined *function = home->getEnclosingFunction(rel.addend))
        callee = function;

  std::string source = sec.getSrcMsg(*callee, rel.offset);
  error("'" + toString(from) + "' code cannot call '" + toString(*callee) +
        "', which is '" + toString(to.mode) +
        "' code: the two modes pass floating-point values in different "
        "registers\n>>> defined in " +
        toString(callee->file) + "\n>>> called from " +
        (source.empty() ? "" : source + "\n>>>             ") +
        sec.getObjMsg(rel.offset) +
        (isAssembly ? "\n>>> assembly that takes its floats in $m registers "
                      "needs the name __supervisor_" +
                          callee->getName().str()
                    : ""));
}

void colossus::checkCalls() {
  Records records;
  SmallVector<InputSection *, 0> storage;
  for (OutputSection *osec : outputSections)
    if (osec->flags & SHF_EXECINSTR)
      for (InputSection *sec : getInputSections(*osec, storage))
        for (const Relocation &rel : sec->relocs())
          if (rel.type == R_COLOSSUS_19_S2)
            checkCall(records, *sec, rel);
}
