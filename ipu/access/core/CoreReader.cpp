//===-- CoreReader.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A checksum only shows that a file is as it was written, so nothing in it is
// taken on trust.

#include "ipu/access/core/Core.h"
#include "ipu/access/core/Core.pb.h"
#include "ipu/access/core/CoreDevice.h"
#include "ipu/access/core/OldCauses.h"
#include "ipu/access/remote/Wire.h"
#include "ipu/arch/Port.h"
#include "ipu/image/Program.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace ipu::core;
using namespace llvm;

/// Over the memory of the largest device, should none of it compress.
static constexpr uint64_t LargestCore = uint64_t(64) << 30;

namespace {
class CoreReader {
public:
  Expected<OpenedCore> read(ByteSource Source, StringRef Name);

private:
  Error take(Record R);
  Error takePages(Record R);
  Error takeFacts(const wire::Facts &Facts);
  void read(const wire::Facts::Notes &M);
  void read(const wire::Facts::Program &M);
  void read(const wire::Facts::Configuration &M);
  void read(const wire::Facts::Tile &M);
  Error checkTiles();
  Error takeError();

  DeviceSpec Spec;
  /// Null until the device is known.
  std::optional<WireReader> Reader;
  Contents Saved;
  CoreNotes Notes;
  TileSet Programmed, Dumped;
  uint64_t PageCount = 0;
  uint64_t FactBytes = 0;
};
} // namespace

Error CoreReader::takeError() {
  if (Error E = Reader->takeError())
    return damaged(toString(std::move(E)));
  return Error::success();
}

void CoreReader::read(const wire::Facts::Notes &M) {
  Notes.Executable = M.executable();
  Notes.Attached = Reader->tiles(M.attached());
  Notes.SelectedTile = M.selected_tile();
  if (M.has_selected_context() &&
      Reader->check(M.selected_context() < NumContexts, "context"))
    Notes.SelectedContext = M.selected_context();
  Notes.OutOfTime = M.out_of_time();
  for (const wire::Facts::Notes::Pause &Pause : M.pauses())
    Notes.Pauses[Pause.cause() == wire::CAUSE_NONE
                     ? recoverPause(Pause.description())
                     : Reader->read(Pause.cause())] =
        Reader->tiles(Pause.tiles());
}

void CoreReader::read(const wire::Facts::Program &M) {
  TileSet Tiles = Reader->tiles(M.tiles());
  if (!Reader->check(!Tiles.empty() && (Tiles & Programmed).empty(), "program"))
    return;
  Programmed |= Tiles;
  auto Ran = std::make_shared<const Contents::Program>(
      Contents::Program{M.name(), M.digest()});
  for (unsigned Tile : Tiles)
    Saved.Tiles[Tile].Ran = Ran;
}

void CoreReader::read(const wire::Facts::Configuration &M) {
  Reader->check(M.ipu() < Spec.IPUs && M.offsets_size() == M.values_size(),
                "configuration");
  for (auto [Offset, Value] : zip(M.offsets(), M.values()))
    if (Reader->check(Offset < Port::Size && Offset % 4 == 0, "offset"))
      Saved.Configuration[{M.ipu(), Offset}] = Value;
}

void CoreReader::read(const wire::Facts::Tile &M) {
  if (!Reader->check(M.number() < Spec.tileCount() &&
                         !Dumped.contains(M.number()),
                     "tile"))
    return;
  Dumped.insert(M.number());
  Contents::Tile &T = Saved.Tiles[M.number()];
  static_cast<TileDump &>(T) = Reader->read(M.dump(), *Spec.Arch);
  for (auto [Context, Stored] :
       zip(T.Status.Contexts, M.dump().status().contexts()))
    if (!Stored.has_cause())
      Context.Cause = recoverCause(Context, printable(Stored.description()));
  T.Profile = Reader->read(M.profile());
  T.Branches = Reader->read(M.branches());
  T.Checks = Reader->read(M.checks());
}

Error CoreReader::takeFacts(const wire::Facts &Facts) {
  if (Facts.has_device() == Reader.has_value())
    return damaged("its first record, and no other, must name the device");
  if (Facts.has_device()) {
    Spec = Reader.emplace(0).read(Facts.device());
    Spec.Name = printable(Spec.Name);
    if (Error E = takeError())
      return E;
    Reader.emplace(Spec.tileCount());
  }
  if (Facts.has_notes())
    read(Facts.notes());
  auto ReadAll = [&](const auto &Messages) {
    for (const auto &M : Messages)
      if (!Reader->failed())
        read(M);
  };
  ReadAll(Facts.programs());
  ReadAll(Facts.configurations());
  ReadAll(Facts.tiles());
  for (const wire::Result::Barrier &M : Facts.barriers())
    if (Reader->check(Saved.Barriers.size() < Spec.tileCount(), "barrier"))
      Saved.Barriers.push_back(Reader->read(M));
  return takeError();
}

Error CoreReader::takePages(Record R) {
  if (!Reader || PageCount % PagesPerRecord || !R.Size ||
      R.Size % DumpPageSize || R.Size > PagesPerRecord * DumpPageSize)
    return damaged("a record of pages is out of place, or of a wrong size");
  PageCount += R.Size / DumpPageSize;
  if (PageCount * DumpPageSize >
      uint64_t(Spec.tileCount()) * Spec.Arch->memorySize())
    return damaged("it has more pages than its device has memory");
  Saved.Pages.push_back(std::move(R));
  return Error::success();
}

Error CoreReader::take(Record R) {
  if (R.Kind == RecordKind::Pages)
    return takePages(std::move(R));
  if (R.Kind != RecordKind::Facts)
    return Error::success();
  FactBytes += R.Size;
  if (uint64_t Limit = getMostFactBytes(Reader ? Spec.tileCount() : 1);
      FactBytes > Limit)
    return damaged(formatv("its facts unpack to over {0} bytes, the limit for "
                           "its device",
                           Limit));
  Expected<std::string> Bytes = R.unpack();
  if (!Bytes)
    return Bytes.takeError();
  wire::Facts Facts;
  if (!Facts.ParseFromString(*Bytes))
    return damaged("a record cannot be parsed");
  return takeFacts(Facts);
}

Error CoreReader::checkTiles() {
  if (!Reader)
    return damaged("it names no device");
  for (const auto &[Number, T] : Saved.Tiles)
    if ((T.Status.Held && !T.Ran) ||
        any_of(T.Pages, [&](uint32_t Page) { return Page >= PageCount; }))
      return damaged(formatv("parts of tile {0} are missing", Number));
  return Error::success();
}

Expected<OpenedCore> CoreReader::read(ByteSource Source, StringRef Name) {
  if (Error E =
          readRecords(Source, [&](Record R) { return take(std::move(R)); }))
    return createFileError(Name, std::move(E));
  if (Error E = checkTiles())
    return createFileError(Name, std::move(E));
  Spec.Core = Name;
  return OpenedCore{std::make_unique<CoreDevice>(Spec, std::move(Saved)),
                    std::move(Notes)};
}

Expected<OpenedCore> ipu::readCore(StringRef Bytes, StringRef Name) {
  auto Source = [&](size_t Size) -> Expected<std::string> {
    return std::exchange(Bytes, Bytes.substr(Size)).substr(0, Size).str();
  };
  return CoreReader().read(Source, Name);
}

Expected<OpenedCore> ipu::openCore(StringRef Path) {
  Expected<InputFile> File = InputFile::open(Path, LargestCore);
  if (!File)
    return File.takeError();
  return CoreReader().read([&](size_t Size) { return File->read(Size); }, Path);
}

TileSet ipu::adoptWhereRun(Device &Core, const Program &P) {
  TileSet Adopted;
  for (unsigned Tile : Core.tiles() - Core.tilesIn(TileState::Idle))
    if (std::shared_ptr<const Image> Code = P.getImage(Tile);
        Code && !errorToBool(Core.adopt(Tile, Code)))
      Adopted.insert(Tile);
  return Adopted;
}

bool ipu::hasCoreMagic(StringRef Path) {
  std::optional<InputFile> File =
      expectedToStdOptional(InputFile::open(Path, UINT64_MAX));
  return File && expectedToStdOptional(File->read(Magic.size())) == Magic;
}
