//===-- VertexCatalog.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/codelets/VertexCatalog.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/Descriptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"

using namespace ipu;
using namespace llvm;

static std::string removeSpaces(StringRef Name) {
  std::string Bare = Name.str();
  erase_if(Bare, isSpace);
  return Bare;
}

/// Keeps only the spaces that part two words, as a vertex's own name does.
static std::string tidy(StringRef Name) {
  auto IsWord = [](char C) { return isAlnum(C) || C == '_'; };
  SmallVector<StringRef> Parts;
  SplitString(Name, Parts);
  std::string Result;
  for (StringRef Part : Parts) {
    if (!Result.empty() && IsWord(Result.back()) && IsWord(Part.front()))
      Result += ' ';
    Result += Part;
  }
  return Result;
}

Error VertexCatalog::add(VertexClass Class) {
  auto [Known, IsNew] = Classes.try_emplace(Class.Entry, Class);
  if (IsNew || emitDescription(Known->second) == emitDescription(Class))
    return Error::success();
  return makeError(
      "two different vertices, '{0}' and '{1}', have the entry {2}",
      Known->second.Name, Class.Name, Class.Entry);
}

Error VertexCatalog::addObject(StringRef Path) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return File.takeError();
  for (object::SymbolRef Symbol : File->getBinary()->symbols()) {
    StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
    uint32_t Flags = expectedToOptional(Symbol.getFlags()).value_or(0);
    if (Name.starts_with(VertexEntryPrefix) &&
        (Flags & object::SymbolRef::SF_Global) &&
        !(Flags & object::SymbolRef::SF_Undefined))
      Entries.insert(Name.str());
  }
  Expected<std::vector<VertexClass>> Found =
      readVertexClasses(File->getBinary()->getMemoryBufferRef());
  if (!Found)
    return Found.takeError();
  for (VertexClass &Class : *Found)
    if (Error E = add(std::move(Class)))
      return E;
  return Error::success();
}

Error VertexCatalog::add(const Codelets &Built) {
  for (const std::string &Path : Built.ObjectPaths)
    if (Error E = addObject(Path))
      return E;
  for (const VertexClass &Class : Built.Vertices)
    Classes.try_emplace(Class.Entry, Class);
  return Error::success();
}

Expected<VertexCatalog> VertexCatalog::read(const Codelets &Built) {
  VertexCatalog Catalog;
  if (Error E = Catalog.add(Built))
    return E;
  return Catalog;
}

const VertexClass *VertexCatalog::findClass(StringRef Name) const {
  std::string Bare = removeSpaces(Name);
  for (const auto &[Entry, Class] : Classes)
    if (Entry == Bare || removeSpaces(Class.Name) == Bare)
      return &Class;
  return nullptr;
}

Expected<std::string> VertexCatalog::findEntry(StringRef Name) const {
  if (const VertexClass *Class = findClass(Name)) {
    if (Entries.count(Class->Entry))
      return Class->Entry;
    return makeError("vertex '{0}' is external, and no file defines its entry "
                     "{1}: name the assembly file too",
                     Class->Name, Class->Entry);
  }
  std::string Wanted = tidy(Name);
  for (const std::string &Entry : {getEntrySymbol(Wanted), Wanted})
    if (Entries.count(Entry) && !Classes.count(Entry))
      return Entry;

  std::vector<std::pair<unsigned, StringRef>> Ranked;
  auto Rank = [&](StringRef Known) {
    Ranked.emplace_back(Known.edit_distance_insensitive(Wanted), Known);
  };
  for (const VertexClass &Class : make_second_range(Classes))
    Rank(Class.Name);
  for (const std::string &Entry : Entries)
    if (!Classes.count(Entry))
      Rank(Entry);
  sort(Ranked);

  constexpr size_t MostListed = 20;
  std::string Message = formatv("there is no vertex '{0}'; ", Name);
  if (Ranked.size() > MostListed)
    Message += formatv("the nearest of {0} are:", Ranked.size());
  else
    Message += Ranked.empty() ? "the files have none" : "the files have:";
  for (auto [Distance, Known] : ArrayRef(Ranked).take_front(MostListed))
    Message += "\n  " + Known.str();
  if (Name.contains('<'))
    Message += formatv("\nA template's vertex exists only where the source "
                       "says 'template class {0};'",
                       Wanted);
  return createStringError(Message);
}
