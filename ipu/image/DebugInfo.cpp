//===-- DebugInfo.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/DebugInfo.h"
#include "ipu/image/Image.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"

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

static bool isWholeTree(const std::unique_ptr<DWARFUnit> &Unit) {
  DWARFDie Root = Unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false);
  if (!Root || !dwarf::isUnitType(Root.getTag()))
    return false;
  unsigned Depth = 0;
  for (const DWARFDebugInfoEntry &Entry : Unit->dies()) {
    if (!Entry.getAbbreviationDeclarationPtr())
      --Depth;
    if ((Depth += Entry.hasChildren()) > DeepestEntry)
      return false;
  }
  return Depth == 0;
}

std::unique_ptr<DWARFContext> ipu::readDWARF(const object::ObjectFile *Object) {
  if (Object) {
    std::unique_ptr<DWARFContext> DWARF = DWARFContext::create(
        *Object, DWARFContext::ProcessDebugRelocations::Ignore, nullptr, "",
        consumeError, consumeError);
    if (all_of(DWARF->normal_units(), isWholeTree))
      return DWARF;
  }
  return DWARFContext::create({}, /*AddrSize=*/4, /*isLittleEndian=*/true);
}
