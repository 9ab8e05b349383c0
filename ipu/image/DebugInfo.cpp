//===-- DebugInfo.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/DebugInfo.h"
#include "ipu/image/Image.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

/// The readers recurse, and compilers allow far less nesting.
static constexpr unsigned DeepestEntry = 2000;

std::unique_ptr<object::ObjectFile> ipu::openObject(const Image &Program) {
  std::unique_ptr<object::ObjectFile> Object =
      expectedToOptional(
          object::ObjectFile::createELFObjectFile(Program.getFile()))
          .value_or(nullptr);
  if (!Object)
    return nullptr;
  const auto &File = cast<object::ELF32LEObjectFile>(*Object).getELFFile();
  for (const auto &Section : cantFail(File.sections()))
    if ((Section.sh_type == ELF::SHT_SYMTAB ||
         Section.sh_type == ELF::SHT_DYNSYM) &&
        errorToBool(File.symbols(&Section).takeError()))
      return nullptr;
  return Object;
}

static bool isWholeTree(DWARFUnit &Unit) {
  DWARFDie Root = Unit.getUnitDIE(/*ExtractUnitDIEOnly=*/false);
  if (!Root || !dwarf::isUnitType(Root.getTag()))
    return false;
  unsigned Depth = 0;
  for (const DWARFDebugInfoEntry &Entry : Unit.dies()) {
    if (!Entry.getAbbreviationDeclarationPtr())
      --Depth;
    if ((Depth += Entry.hasChildren()) > DeepestEntry)
      return false;
  }
  return Depth == 0;
}

/// Where the rest of a split unit should be, or nothing for a whole one.
static std::string getSplitPath(DWARFUnit &Unit) {
  SmallString<128> Path(dwarf::toStringRef(Unit.getUnitDIE().find(
      {dwarf::DW_AT_dwo_name, dwarf::DW_AT_GNU_dwo_name})));
  if (!Path.empty() && sys::path::is_relative(Path) && Unit.getCompilationDir())
    sys::fs::make_absolute(Unit.getCompilationDir(), Path);
  return Path.str().str();
}

static bool isSpecial(const Twine &Path) {
  sys::fs::file_status Status;
  return !sys::fs::status(Path, Status) && sys::fs::is_other(Status);
}

/// Reads the rest of \p Unit, if it is split. As in LLDB, the file may have
/// moved along with the program. Fails if it is there, and not safe to use.
static bool joinSplitUnit(DWARFUnit &Unit, StringRef ProgramPath) {
  std::string Path = getSplitPath(Unit);
  if (Path.empty())
    return true;
  SmallString<128> Beside(sys::path::parent_path(ProgramPath));
  sys::path::append(Beside, sys::path::filename(Path));
  // LLVM would wait for ever at a pipe.
  if (isSpecial(Path) || isSpecial(Beside) || isSpecial(ProgramPath + ".dwp"))
    return false;
  DWARFDie Root =
      Unit.getNonSkeletonUnitDIE(/*ExtractUnitDIEOnly=*/true, Beside);
  return Root && isWholeTree(*Root.getDwarfUnit());
}

/// Null if it is damaged.
static std::unique_ptr<DWARFContext> readWhole(const object::ObjectFile &File) {
  std::unique_ptr<DWARFContext> DWARF =
      DWARFContext::create(File, DWARFContext::ProcessDebugRelocations::Ignore,
                           nullptr, "", consumeError, consumeError);
  for (const std::unique_ptr<DWARFUnit> &Unit : DWARF->normal_units())
    if (!isWholeTree(*Unit) || !joinSplitUnit(*Unit, File.getFileName()))
      return nullptr;
  return DWARF;
}

std::unique_ptr<DWARFContext> ipu::readDWARF(const object::ObjectFile *Object) {
  if (Object)
    if (std::unique_ptr<DWARFContext> DWARF = readWhole(*Object))
      return DWARF;
  return DWARFContext::create({}, /*AddrSize=*/4, /*isLittleEndian=*/true);
}

DWARFUnit &ipu::getEntryUnit(DWARFUnit &Unit) {
  DWARFDie Root = Unit.getNonSkeletonUnitDIE();
  return Root ? *Root.getDwarfUnit() : Unit;
}

std::vector<DWARFUnit *> ipu::getEntryUnits(DWARFContext &DWARF) {
  std::vector<DWARFUnit *> Units;
  for (const std::unique_ptr<DWARFUnit> &Unit : DWARF.compile_units())
    Units.push_back(&getEntryUnit(*Unit));
  return Units;
}

DWARFUnit *ipu::findEntryUnit(DWARFContext &DWARF, uint32_t Address) {
  DWARFUnit *Unit = DWARF.getCompileUnitForCodeAddress(Address);
  return Unit ? &getEntryUnit(*Unit) : nullptr;
}

static std::string escape(StringRef Text) {
  std::string Result;
  raw_string_ostream(Result).write_escaped(Text);
  return Result;
}

/// The same for one unit.
static std::string explainMissingVariables(DWARFUnit &Unit) {
  DWARFUnit &Entries = getEntryUnit(Unit);
  if (std::string Path = getSplitPath(Unit); !Path.empty() && &Entries == &Unit)
    return "the program was built with -gsplit-dwarf, and " + escape(Path) +
           (sys::fs::exists(Path) ? " is damaged or from another build"
                                  : " is missing");
  DWARFDie Root = Entries.getUnitDIE(/*ExtractUnitDIEOnly=*/false);
  if (dwarf::toUnsigned(Root.find(dwarf::DW_AT_language)) ==
      dwarf::DW_LANG_Mips_Assembler)
    return "";
  // With lines alone, a function is there only to name what is inlined.
  for (const DWARFDebugInfoEntry &Entry : Entries.dies())
    if (DWARFDie(&Entries, &Entry).find(dwarf::DW_AT_decl_line))
      return "";
  return escape(Root.getShortName()) +
         " was built with line tables alone: build it with -g";
}

std::string ipu::explainMissing(DebugDetail Detail, const Image &Program) {
  std::unique_ptr<object::ObjectFile> Object = openObject(Program);
  if (!Object)
    return "the program's tables of sections and symbols are damaged";
  bool IsStripped = Object->symbols().empty();
  if (Detail == DebugDetail::Symbols)
    return IsStripped ? "the program is stripped" : "";
  std::unique_ptr<DWARFContext> DWARF = readWhole(*Object);
  bool HasSection = any_of(Object->sections(), [](object::SectionRef S) {
    return expectedToOptional(S.getName()) == ".debug_info" && S.getSize();
  });
  if (!DWARF || (HasSection && !DWARF->getNumCompileUnits()))
    return "the program's debug information is damaged";
  if (!HasSection)
    return IsStripped
               ? "the program is stripped"
               : "the program has no debug information: build it with -g";
  if (Detail == DebugDetail::Variables)
    for (const std::unique_ptr<DWARFUnit> &Unit : DWARF->compile_units())
      if (std::string Why = explainMissingVariables(*Unit); !Why.empty())
        return Why;
  return "";
}
