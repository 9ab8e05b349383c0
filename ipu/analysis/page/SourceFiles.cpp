//===-- SourceFiles.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/page/SourceFiles.h"
#include "ipu/access/Loading.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

static constexpr uint64_t LargestFile = 1 << 20, LargestTotal = 4 << 20;

namespace {
/// What tells whether a file is still the one that was compiled.
struct Compiled {
  /// Assembly has none, and nor has DWARF 4.
  std::optional<MD5::MD5Result> Checksum;
  std::optional<sys::TimePoint<>> Linked;
};
} // namespace

void SourceFiles::add(const SourceLocation &Place) {
  if (Place.Line && !Place.File.empty())
    Files[Place.File].insert(printable(Place.Function));
}

static std::optional<sys::TimePoint<>> getTime(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return std::nullopt;
  return Status.getLastModificationTime();
}

static void addCompiled(const Image &Program,
                        std::map<std::string, Compiled> &ByPath) {
  // A member of a container is named as in `a.a(t_0.elf)`.
  StringRef Name = Program.getFile().getBufferIdentifier();
  std::optional<sys::TimePoint<>> Linked =
      getTime(Name.ends_with(")") ? Name.rsplit('(').first : Name);

  std::unique_ptr<object::ObjectFile> Object = openObject(Program);
  std::unique_ptr<DWARFContext> DWARF = readDWARF(Object.get());
  for (const std::unique_ptr<DWARFUnit> &Unit : DWARF->compile_units()) {
    const DWARFDebugLine::LineTable *Lines =
        DWARF->getLineTableForUnit(Unit.get());
    if (!Lines)
      continue;
    const DWARFDebugLine::Prologue &Header = Lines->Prologue;
    for (auto [Index, File] : enumerate(Header.FileNames)) {
      std::string Path;
      if (!Header.getFileNameByIndex(
              Index + (Header.getVersion() < 5), Unit->getCompilationDir(),
              DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, Path))
        continue;
      ByPath[Path].Linked = Linked;
      if (Header.ContentTypes.HasMD5)
        ByPath[Path].Checksum = File.Checksum;
    }
  }
}

static bool isNamedAsSource(StringRef Path) {
  return is_contained(
      split(".c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .inc .inl .ipp .def .s",
            ' '),
      sys::path::extension(Path).lower());
}

static Expected<std::string> readSource(StringRef Path,
                                        std::optional<MD5::MD5Result> Sum) {
  // A page gets passed on, and a stranger's program can name any file.
  if (!Sum && !isNamedAsSource(Path))
    return makeError("{0} is not named as a source file is", Path);
  Expected<std::unique_ptr<MemoryBuffer>> File = readFile(Path, LargestFile);
  if (!File)
    return File.takeError();
  StringRef Text = (*File)->getBuffer();
  if (Sum && *Sum != MD5::hash(arrayRefFromStringRef(Text)))
    return makeError("{0} has changed since the program was built", Path);
  return printableLines(Text);
}

json::Array SourceFiles::toJSON(Device &Dev, const PageRequest &Request) const {
  // A container's thousand programs mostly share their files.
  std::map<std::string, Compiled> Known;
  for (const ImageGroup &Group : groupByImage(Request.Tiles, Dev))
    if (any_of(Files, [&](auto &File) { return !Known.count(File.first); }))
      addCompiled(*Group.Code, Known);

  json::Array Sources;
  uint64_t Total = 0;
  for (const auto &[Path, Functions] : Files) {
    json::Object Entry{{"path", printable(Path)},
                       {"name", printable(sys::path::filename(Path))},
                       {"functions", json::Array(Functions)}};
    std::string Now = Request.FindSource ? Request.FindSource(Path) : Path;
    auto [Checksum, Linked] = Known[Path];
    Expected<std::string> Text =
        Total > LargestTotal
            ? makeError("the page has no room for more source files")
            : readSource(Now, Checksum);
    if (Text) {
      Total += Text->size();
      Entry["text"] = std::move(*Text);
      // It may only have been copied, so this is no reason to leave it out.
      Entry["newer"] = !Checksum && Linked && getTime(Now) > Linked;
    } else {
      Entry["missing"] = printable(toString(Text.takeError()));
    }
    Sources.push_back(std::move(Entry));
  }
  return Sources;
}
