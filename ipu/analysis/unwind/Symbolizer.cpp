//===-- Symbolizer.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/Symbolizer.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/vertex/VertexMap.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace ipu;
using namespace llvm;

bool ipu::isLibraryFile(StringRef Path) {
  return Path.contains("lib/colossus/include/") ||
         (Path.contains("lib/clang/") && Path.contains("/include/"));
}

bool ipu::isUsersCode(const SourceLocation &Location) {
  StringRef Name = Location.Function;
  return !Location.File.empty() && !isLibraryFile(Location.File) &&
         !Name.starts_with("__ipu_") && !Name.starts_with("__poplar_");
}

ArrayRef<SourceLocation>
ipu::skipInlinedLibrary(ArrayRef<SourceLocation> Locations) {
  return any_of(Locations, isUsersCode) ? Locations.drop_until(isUsersCode)
                                        : Locations;
}

/// \p Text without all that is between one of \p Open and its \p Close.
static std::string dropBrackets(StringRef Text, StringRef Open,
                                StringRef Close) {
  std::string Rest;
  unsigned Depth = 0;
  for (char C : Text) {
    if (Open.contains(C))
      ++Depth;
    else if (!Depth)
      Rest += C;
    else if (Close.contains(C))
      --Depth;
  }
  return Rest;
}

/// Whether \p Text ends in the whole word \p Name, whatever their spaces.
static bool endsInName(StringRef Text, StringRef Name) {
  for (; !(Name = Name.rtrim()).empty(); Name = Name.drop_back()) {
    Text = Text.rtrim();
    if (!Text.consume_back(Name.take_back()))
      return false;
  }
  return Text.empty() || Text.ends_with("::") || Text.ends_with(" ");
}

bool ipu::isFunctionNamed(StringRef Function, StringRef Name) {
  auto EndsWithName = [&](StringRef Text) {
    Text.consume_back(" const");
    return endsInName(Text, Name.rtrim("()"));
  };
  return !Name.trim(" ()").empty() &&
         (endsInName(Function, Name) ||
          EndsWithName(dropBrackets(Function, "([", ")]")) ||
          EndsWithName(dropBrackets(Function, "([<", ")]>")));
}

Symbolizer::Symbolizer(const Image &Program)
    : Object(openObject(Program)), DWARF(readDWARF(Object.get())) {
  if (Object)
    readSymbols();
  if (std::unique_ptr<const VertexMap> Map = VertexMap::read(Program.getFile()))
    RunningVertex = Map->getVertex().Class.Name;
}

Symbolizer::~Symbolizer() = default;

void Symbolizer::readSymbols() {
  for (object::ELFSymbolRef Sym :
       cast<object::ELFObjectFileBase>(*Object).symbols()) {
    auto Name = expectedToOptional(Sym.getName());
    auto Address = expectedToOptional(Sym.getAddress());
    auto Section = expectedToOptional(Sym.getSection());
    if (!Name || Name->empty() || !Address || !Section ||
        *Section == Object->section_end() || !(*Section)->isText())
      continue;
    // A symbol with no size lasts until the next.
    Symbol New{*Name, Sym.getSize()
                          ? *Address + Sym.getSize()
                          : (*Section)->getAddress() + (*Section)->getSize()};
    if (Sym.getELFType() == ELF::STT_FUNC)
      Functions.try_emplace(*Address, New);
    if (Sym.getELFType() == ELF::STT_NOTYPE ||
        (Sym.getELFType() == ELF::STT_FUNC && !Sym.getSize()))
      Labels.try_emplace(*Address, New);
  }
}

std::vector<uint32_t> Symbolizer::getFunctions() const {
  auto Addresses = make_first_range(Functions);
  return {Addresses.begin(), Addresses.end()};
}

std::optional<uint32_t> Symbolizer::findFunction(StringRef Name) const {
  for (const auto &[Address, Function] : Functions)
    if (Function.Name == Name)
      return Address;
  return std::nullopt;
}

bool Symbolizer::hasSource() const {
  std::lock_guard Lock(Mutex);
  return DWARF->getNumCompileUnits();
}

bool Symbolizer::isInPrologue(uint32_t Address) const {
  std::lock_guard Lock(Mutex);
  auto Function = Functions.upper_bound(Address);
  DWARFCompileUnit *Unit = DWARF->getCompileUnitForCodeAddress(Address);
  const DWARFDebugLine::LineTable *Lines =
      Unit ? DWARF->getLineTableForUnit(Unit) : nullptr;
  if (!Lines || Function == Functions.begin())
    return false;
  auto [Begin, Symbol] = *std::prev(Function);
  std::vector<uint32_t> Rows;
  Lines->lookupAddressRange({Begin, object::SectionedAddress::UndefSection},
                            Symbol.End - Begin, Rows);
  for (uint32_t Row : Rows)
    if (Lines->Rows[Row].PrologueEnd)
      return Address < Lines->Rows[Row].Address.Address;
  return false;
}

StringRef Symbolizer::findSymbol(uint32_t Address) const {
  auto Function = Functions.upper_bound(Address);
  if (Function != Functions.begin() && Address < (--Function)->second.End &&
      !Labels.count(Function->first))
    return Function->second.Name;
  auto Label = Labels.upper_bound(Address);
  if (Label != Labels.begin() && Address < (--Label)->second.End)
    return Label->second.Name;
  return {};
}

ArrayRef<SourceLocation> Symbolizer::lookUp(uint32_t Address) const {
  std::lock_guard Lock(Mutex);
  std::vector<SourceLocation> &Locations = Known[Address];
  if (!Locations.empty())
    return Locations;

  DIInliningInfo Info = DWARF->getInliningInfoForAddress(
      {Address, object::SectionedAddress::UndefSection},
      {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
       DINameKind::LinkageName});
  auto OrEmpty = [](const std::string &Text) {
    return Text == DILineInfo::BadString ? "" : Text;
  };
  for (unsigned N = 0; N != Info.getNumberOfFrames(); ++N) {
    const DILineInfo &Frame = Info.getFrame(N);
    Locations.push_back({demangle(OrEmpty(Frame.FunctionName)),
                         OrEmpty(Frame.FileName), Frame.Line});
  }
  if (Locations.empty())
    Locations.emplace_back();
  std::string &Outermost = Locations.back().Function;
  bool IsLabel = Outermost.empty();
  if (IsLabel)
    Outermost = demangle(findSymbol(Address));
  if (!RunningVertex.empty()) {
    // Kernels that share code branch past each other's entries.
    if (IsLabel ? StringRef(Outermost).starts_with(VertexEntryPrefix)
                : Outermost == getEntrySymbol(RunningVertex))
      Outermost = "vertex " + RunningVertex;
    else if (Outermost == "__ipu_launch_vertex")
      Outermost = "the launch of vertex " + RunningVertex;
  }
  return Locations;
}
