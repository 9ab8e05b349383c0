//===-- ProgramMap.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/ProgramMap.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/image/RuntimeLayout.h"
#include "ipu/vertex/VertexClass.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"
#include <map>
#include <mutex>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static constexpr Routine storesFloat(StringLiteral Name, uint8_t Bytes) {
  Routine R = {Name, Routine::NarrowStore, Bytes};
  R.TakesAux = true;
  return R;
}

// A function of N numbers: for doubles, a worker's floats and the supervisor's.
#define MATHS(NAME, N)                                                         \
  {NAME, Routine::Maths, 8, 8, N, NAME},                                       \
      {NAME "f", Routine::Maths, 4, 4, N, NAME "f", true, true},               \
      {"__supervisor_" NAME "f", Routine::Maths, 4, 4, N, NAME "f"}

static constexpr Routine Routines[] = {
    {"", Routine::Ordinary},

    // The lock of executables that have no marks for their atomic accesses.
    {"__ipu_lock", Routine::Lock},
    {"__ipu_unlock", Routine::Lock},

    {"__st8", Routine::NarrowStore, 1},
    {"__st16", Routine::NarrowStore, 2},
    storesFloat("__st16f", 2),
    {"__st16_misaligned", Routine::NarrowStore, 2},
    storesFloat("__st16f_misaligned", 2),
    {"__st32_align1", Routine::NarrowStore, 4},
    {"__st32_align2", Routine::NarrowStore, 4},
    storesFloat("__st32f_align1", 4),
    storesFloat("__st32f_align2", 4),

    {"__addsf3", Routine::SoftFloat, 4, 4, 2, "addition"},
    {"__subsf3", Routine::SoftFloat, 4, 4, 2, "subtraction"},
    {"__mulsf3", Routine::SoftFloat, 4, 4, 2, "multiplication"},
    {"__divsf3", Routine::SoftFloat, 4, 4, 2, "division"},
    {"__adddf3", Routine::SoftFloat, 8, 8, 2, "addition"},
    {"__subdf3", Routine::SoftFloat, 8, 8, 2, "subtraction"},
    {"__muldf3", Routine::SoftFloat, 8, 8, 2, "multiplication"},
    {"__divdf3", Routine::SoftFloat, 8, 8, 2, "division"},
    {"__truncsfhf2", Routine::SoftFloat, 2, 4, 1, "conversion to half"},
    {"__truncdfhf2", Routine::SoftFloat, 2, 8, 1, "conversion to half", true},
    {"__truncdfsf2", Routine::SoftFloat, 4, 8, 1, "conversion to float", true},
    {"__supervisor___truncdfhf2", Routine::SoftFloat, 2, 8, 1,
     "conversion to half"},
    {"__supervisor___truncdfsf2", Routine::SoftFloat, 4, 8, 1,
     "conversion to float"},

    MATHS("acos", 1),
    MATHS("acosh", 1),
    MATHS("asin", 1),
    MATHS("asinh", 1),
    MATHS("atan2", 2),
    MATHS("atanh", 1),
    MATHS("cosh", 1),
    MATHS("exp", 1),
    MATHS("exp2", 1),
    MATHS("expm1", 1),
    MATHS("fdim", 2),
    MATHS("fmod", 2),
    MATHS("hypot", 2),
    MATHS("ldexp", 1),
    MATHS("lgamma", 1),
    MATHS("log", 1),
    MATHS("log10", 1),
    MATHS("log1p", 1),
    MATHS("log2", 1),
    MATHS("logb", 1),
    MATHS("pow", 2),
    MATHS("remainder", 2),
    MATHS("scalbn", 1),
    MATHS("sinh", 1),
    MATHS("sqrt", 1),
    MATHS("tgamma", 1),

    {"sbrk", Routine::Sbrk},
    {"_malloc_r", Routine::Malloc},
    {"_memalign_r", Routine::Memalign},
    {"_realloc_r", Routine::Realloc},
    {"_free_r", Routine::Free},
    {"_malloc_usable_size_r", Routine::UsableSize},
    {"_mallinfo_r", Routine::HeapUpkeep},
    {"_malloc_stats_r", Routine::HeapUpkeep},
    {"_malloc_trim_r", Routine::HeapUpkeep},
};
#undef MATHS

std::shared_ptr<const ProgramMap> ProgramMap::get(const Image &Program) {
  static std::mutex Mutex;
  // A live map has a live image, so a reused address has an expired entry.
  static DenseMap<const Image *, std::weak_ptr<const ProgramMap>> Known;
  std::lock_guard Lock(Mutex);
  std::weak_ptr<const ProgramMap> &Entry = Known[&Program];
  std::shared_ptr<const ProgramMap> Map = Entry.lock();
  if (!Map)
    Entry = Map = std::make_shared<ProgramMap>(Program);
  return Map;
}

ProgramMap::ProgramMap(const Image &Program)
    : Memory{Program.getArchitecture().MemoryBase,
             Program.getArchitecture().MemoryEnd},
      Program(Program), Base(Program.getArchitecture().MemoryBase) {
  for (Image::Range R : Program.getCodeRanges())
    if (R.End > Base && R.End <= Program.getArchitecture().MemoryEnd)
      Code.resize(std::max<size_t>(Code.size(), (R.End - Base) / 4));
  for (const Image::Segment &S : Program.getSegments())
    Loaded.assign(S.Address & ~3, S.Address + S.Size, true);
  std::unique_ptr<object::ObjectFile> Object = openObject(Program);
  if (!Object)
    return;
  auto &File = cast<object::ELFObjectFileBase>(*Object);
  readSections(File);
  readLines(File);
  readSymbols(File);
  readVariables(File);
  readLayout(File);
}

MutableArrayRef<ProgramMap::CodeWord> ProgramMap::getCode(uint64_t Begin,
                                                          uint64_t End) {
  // What the linker has dropped is at address 0.
  if (Begin < Base || End < Begin || (End - Base) / 4 > Code.size())
    return {};
  return {Code.data() + (Begin - Base) / 4, Code.data() + (End - Base) / 4};
}

void ProgramMap::readSections(const object::ELFObjectFileBase &File) {
  std::vector<Span> All;
  for (object::ELFSectionRef S : File.sections()) {
    StringRef Name = expectedToOptional(S.getName()).value_or("");
    if (Name == ".colossus.modes") {
      HasMarks = true;
      StringRef Records = expectedToOptional(S.getContents()).value_or("");
      for (; Records.size() >= 8; Records = Records.drop_front(8))
        CompiledFunctions.insert(support::endian::read32le(Records.data()));
    }
    if (Name == ".colossus.atomics") {
      StringRef Marks = expectedToOptional(S.getContents()).value_or("");
      for (; Marks.size() >= 4; Marks = Marks.drop_front(4)) {
        uint64_t PC = support::endian::read32le(Marks.data());
        for (CodeWord &Word : getCode(PC, PC + 4))
          Word.IsAtomic = true;
      }
    }
    if (!(S.getFlags() & ELF::SHF_ALLOC) || !S.getSize() ||
        !Program.getArchitecture().contains(S.getAddress(), S.getSize()))
      continue;
    All.push_back(
        {uint32_t(S.getAddress()), uint32_t(S.getAddress() + S.getSize())});
    if (S.isBSS() && Name.starts_with(".stack")) {
      HasStackSections = true;
      Loaded.assign(alignTo(All.back().Begin, 4), All.back().End, false);
    }
  }
  Sections = SpanList(std::move(All), /*JoinsNeighbours=*/true);
}

void ProgramMap::readSymbols(const object::ELFObjectFileBase &File) {
  for (object::ELFSymbolRef S : File.symbols()) {
    HasSymbols = true;
    StringRef Name = expectedToOptional(S.getName()).value_or("");
    uint64_t Value = expectedToOptional(S.getValue()).value_or(0);
    if (Name.starts_with(VertexEntryPrefix))
      VertexEntries[Name] = Value;
    if (S.getELFType() != ELF::STT_FUNC) {
      if (Name == "sbrk.end" && Program.getArchitecture().contains(Value, 4))
        HeapEndVariable = Value & ~3;
      continue;
    }
    if (CompiledFunctions.contains(uint32_t(Value)))
      for (CodeWord &Word : getCode(Value, Value + S.getSize()))
        Word.IsCompiled = true;
    const Routine *Found =
        find_if(Routines, [&](const Routine &R) { return R.Name == Name; });
    if (Found == std::end(Routines) || S.getBinding() == ELF::STB_LOCAL)
      continue;
    // A program may have a `log` of its own.
    if (Found->Kind == Routine::Maths && at(Value).Line)
      continue;
    for (CodeWord &Word : getCode(Value, Value + S.getSize())) {
      Word.RoutineIndex = Found - Routines;
      Word.IsAtomic |= Found->Kind == Routine::Lock;
    }
  }
}

void ProgramMap::readVariables(const object::ELFObjectFileBase &File) {
  std::vector<Span> All, Initialized;
  std::multimap<uint32_t, object::section_iterator> Labels, Starts;
  for (object::ELFSymbolRef S : File.symbols()) {
    uint64_t Address = expectedToOptional(S.getValue()).value_or(0);
    auto Section =
        expectedToOptional(S.getSection()).value_or(File.section_end());
    if (!Program.getArchitecture().contains(Address, S.getSize()))
      continue;
    if (S.getELFType() == ELF::STT_NOTYPE)
      Labels.emplace(Address, Section);
    if (S.getELFType() != ELF::STT_OBJECT || Section == File.section_end())
      continue;
    Starts.emplace(Address, Section);
    All.push_back({uint32_t(Address), uint32_t(Address + S.getSize())});
    if (!Section->isBSS())
      Initialized.push_back(All.back());
  }
  Variables = SpanList(std::move(All), /*JoinsNeighbours=*/false);
  for (auto [Address, Section] : Labels)
    if (auto Start = Starts.find(Address); Start != Starts.end())
      Labelled[Address] |= Start->second == Section;

  std::vector<support::ulittle32_t> Words;
  for (Span Data : SpanList(std::move(Initialized), /*JoinsNeighbours=*/true)) {
    uint32_t First = alignDown(Data.Begin, 4);
    Words.resize((Data.End - First) / 4);
    Program.read(First,
                 {reinterpret_cast<uint8_t *>(Words.data()), 4 * Words.size()});
    for (auto [N, Value] : enumerate(Words))
      if (Span Target = Variables.find(Value);
          !Target.empty() && !Labelled.lookup(Target.Begin))
        InitialPointers.push_back(
            {uint32_t(First + 4 * N), Value,
             Referent{Value == Target.Begin ? Referent::Boundary
                                            : Referent::Variable,
                      Target.Begin}
                 .getTag()});
  }
}

// The compiler loads the very address of a symbol, and adds any offset later.
// Assembly may load any sum.
Tag ProgramMap::getConstantTag(const Op &I) const {
  if (Opcode(I.Form) != Opcode::SETZI_mz || !isCompiled(I.PC))
    return 0;
  uint32_t Address = getForm(Opcode::SETZI_mz).Operands[1].extract(I.Word);
  if (Span Target = Variables.find(Address);
      Target.empty() || Target.Begin != Address)
    return 0;
  // A label may be the start of a whole section, or the end of the one before.
  auto Label = Labelled.find(Address);
  if (Label == Labelled.end())
    return Referent{Referent::Variable, Address}.getTag();
  return Label->second ? 0 : Referent{Referent::Boundary, Address}.getTag();
}

uint32_t ProgramMap::findEntry(const VertexClass &Class) const {
  return VertexEntries.lookup(Class.Entry);
}

void ProgramMap::readLayout(const object::ELFObjectFileBase &File) {
  auto ToSpan = [](Image::Range R) { return Span{R.Begin, R.End}; };
  RuntimeLayout Layout = RuntimeLayout::read(File, Program.getArchitecture());
  Heap = ToSpan(Layout.Heap);
  for (auto [Own, Marked] : zip(Stacks, Layout.Stacks))
    Own = {ToSpan(Marked.Bytes), ToSpan(Marked.WithScratch)};
}

// Damaged DWARF only makes more findings count as different.
void ProgramMap::readLines(const object::ELFObjectFileBase &File) {
  std::unique_ptr<DWARFContext> DWARF = readDWARF(&File);
  uint16_t Count = 0;
  for (const std::unique_ptr<DWARFUnit> &Unit : DWARF->compile_units()) {
    const DWARFDebugLine::LineTable *Table =
        DWARF->getLineTableForUnit(Unit.get());
    if (!Table || Table->Rows.empty())
      continue;
    DenseMap<std::pair<unsigned, unsigned>, uint16_t> Numbers;
    for (auto [Row, Next] : zip(Table->Rows, drop_begin(Table->Rows))) {
      if (Row.EndSequence)
        continue;
      uint16_t &Number = Numbers[{Row.File, Row.Line}];
      if (!Number)
        Number = Count = SaturatingAdd<uint16_t>(Count, 1);
      for (CodeWord &Word : getCode(Row.Address.Address, Next.Address.Address))
        Word.Line = Number;
    }
  }
}

const Routine &ProgramMap::getRoutine(uint32_t PC) const {
  return Routines[at(PC).RoutineIndex];
}

SmallVector<Instruction> ProgramMap::getEarlier(uint32_t PC,
                                                unsigned Count) const {
  SmallVector<Instruction> Found;
  for (; Count && PC > Base; --Count) {
    uint8_t Word[4];
    Program.read(PC -= 4, Word);
    if (std::optional<Instruction> I = decode(support::endian::read32le(Word)))
      Found.push_back(*I);
  }
  return Found;
}

StringRef ProgramMap::getLimit(CheckKind Kind) const {
  if (Kind == CheckKind::Stack && !hasLayout())
    return "unavailable, since the program has no symbols for its stacks";
  if (Kind == CheckKind::Bounds && !HasSymbols)
    return "unavailable, since the program has no symbols";
  if (Kind == CheckKind::Bounds && !hasLayout())
    return "unavailable except next to a section, since the program has no "
           "symbols for a heap and stacks";
  if (Kind == CheckKind::Race && !HasSymbols && !HasMarks && HasStackSections)
    return "blind to atomic accesses and locks, since the program is stripped";
  return "";
}
