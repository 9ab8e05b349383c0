//===-- GuardMap.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/guard/GuardMap.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// Calls \p Visit with each record of .colossus.modes: a function's address,
/// whether it is worker code, and whether it passes floats.
template <typename Visitor>
static void forEachMode(StringRef Records, Visitor Visit) {
  constexpr uint32_t RunsOnSupervisor = 2, HasFloatSignature = 4;
  for (; Records.size() >= 8; Records = Records.drop_front(8)) {
    uint32_t Flags = support::endian::read32le(Records.data() + 4);
    Visit(support::endian::read32le(Records.data()),
          !(Flags & RunsOnSupervisor), bool(Flags & HasFloatSignature));
  }
}

static std::optional<object::SectionRef>
findSection(const object::ObjectFile &File, StringRef Name) {
  for (object::SectionRef S : File.sections())
    if (expectedToOptional(S.getName()) == Name)
      return S;
  return std::nullopt;
}

static uint32_t findPhaseWord(const object::ObjectFile &File,
                              const Architecture &Arch) {
  constexpr StringLiteral Name = "__ipu_phase";
  // Most programs have none, and a container may hold thousands of them.
  std::optional<object::SectionRef> Names = findSection(File, ".strtab");
  if (!Names ||
      !expectedToOptional(Names->getContents()).value_or("").contains(Name))
    return 0;
  for (object::SymbolRef S : File.symbols()) {
    uint64_t Address = expectedToOptional(S.getAddress()).value_or(0);
    if (expectedToOptional(S.getName()) == Name && Address % 4 == 0 &&
        Arch.contains(Address, 4))
      return Address;
  }
  return 0;
}

GuardMap::GuardMap(const Image &Program) : Program(Program) {
  std::unique_ptr<object::ObjectFile> Object = openObject(Program);
  if (!Object)
    return;
  readStacks(cast<object::ELFObjectFileBase>(*Object));
  PhaseWord = findPhaseWord(*Object, Program.getArchitecture());
  if (auto Section = findSection(*Object, ".colossus.modes"))
    Modes = expectedToOptional(Section->getContents()).value_or("");

  SmallVector<uint32_t> Folded;
  forEachMode(Modes, [&](uint32_t Entry, bool IsWorker, bool PassesFloat) {
    if (PassesFloat && Program.getArchitecture().isExecutable(Entry) &&
        FloatFunctions.try_emplace(Entry, IsWorker).first->second != IsWorker)
      Folded.push_back(Entry);
  });
  // The linker found that these are the same in both modes.
  for (uint32_t Entry : Folded)
    FloatFunctions.erase(Entry);
}

GuardMap::~GuardMap() = default;

/// The default layout's sections are quicker to find than its symbols, and
/// outlast `strip`.
void GuardMap::readStacks(const object::ELFObjectFileBase &File) {
  auto GetRange = [&](StringRef Name) -> Image::Range {
    std::optional<object::SectionRef> S = findSection(File, Name);
    if (!S || !S->getSize() ||
        !Program.getArchitecture().contains(S->getAddress(), S->getSize()))
      return {};
    return {uint32_t(S->getAddress()),
            uint32_t(S->getAddress() + S->getSize())};
  };
  Image::Range Own = GetRange(".stack.supervisor");
  Image::Range Workers = GetRange(".stack.workers");
  if (!Workers.End) {
    Stacks = RuntimeLayout::read(File, Program.getArchitecture()).Stacks;
    return;
  }

  constexpr uint32_t Scratch = 48;
  Stacks[SupervisorContext] = {Own, Own};
  // When main runs on a worker, no other context has a stack.
  unsigned Count = Own.End ? NumWorkers : 1;
  uint32_t Stride = (Workers.End - Workers.Begin) / Count;
  for (unsigned W = 0; W != Count; ++W) {
    uint32_t Begin = Workers.Begin + W * Stride;
    Stacks[W + 1] = {{Begin, Begin + Stride - Scratch},
                     {Begin, Begin + Stride}};
  }
}

struct GuardMap::Names {
  struct Symbol {
    StringRef Name;
    uint32_t Address;
    uint64_t Size;
  };

  const Symbol *find(uint32_t Address) const {
    auto After = Symbols.upper_bound(Address);
    if (After == Symbols.begin())
      return nullptr;
    const Symbol &Nearest = std::prev(After)->second;
    return Address - Nearest.Address < Nearest.Size ? &Nearest : nullptr;
  }

  std::unique_ptr<object::ObjectFile> Object;
  std::unique_ptr<DWARFContext> DWARF;
  std::map<uint32_t, Symbol> Symbols;
};

const GuardMap::Names &GuardMap::getNames() const {
  std::lock_guard Lock(NamesMutex);
  if (LazyNames)
    return *LazyNames;
  Names &New = *(LazyNames = std::make_unique<Names>());
  New.Object = openObject(Program);
  New.DWARF = readDWARF(New.Object.get());
  if (auto *File = cast_or_null<object::ELFObjectFileBase>(New.Object.get()))
    for (object::ELFSymbolRef S : File->symbols())
      if (uint32_t At = expectedToOptional(S.getValue()).value_or(0);
          S.getSize())
        New.Symbols[At] = {expectedToOptional(S.getName()).value_or(""), At,
                           S.getSize()};
  return New;
}

bool GuardMap::followsWorkerCode(uint32_t PC) const {
  std::pair<uint32_t, bool> Last;
  forEachMode(Modes, [&](uint32_t Entry, bool IsWorker, bool) {
    if (Entry <= PC)
      Last = std::max(Last, {Entry, IsWorker});
  });
  return Last.second;
}

bool GuardMap::isCompiled(uint32_t PC) const {
  bool HasRecord = false;
  if (const Names::Symbol *Function = getNames().find(PC))
    forEachMode(Modes, [&](uint32_t Entry, bool, bool) {
      HasRecord |= Entry == Function->Address;
    });
  return HasRecord;
}

std::string GuardMap::describeAddress(uint32_t Address) const {
  const Names::Symbol *S = getNames().find(Address);
  if (!S)
    return formatv("{0:x}", Address);
  return formatv(Address == S->Address ? "{0}" : "{0}+{1}", demangle(S->Name),
                 Address - S->Address);
}

std::string GuardMap::describeCode(uint32_t PC) const {
  const Names &Known = getNames();
  std::lock_guard Lock(NamesMutex);
  DILineInfo Line = Known.DWARF->getLineInfoForAddress(
      {PC, object::SectionedAddress::UndefSection},
      {DILineInfoSpecifier::FileLineInfoKind::RawValue, DINameKind::ShortName});
  std::string Place = formatv("at {0:x}", PC);
  if (Line.Line)
    Place =
        formatv("at {0}:{1}", sys::path::filename(Line.FileName), Line.Line);
  if (Line.FunctionName != DILineInfo::BadString)
    return formatv("in {0} {1}", Line.FunctionName, Place);
  if (const Names::Symbol *Function = Known.find(PC))
    return formatv("in {0} {1}", demangle(Function->Name), Place);
  return Place;
}
