//===-- Files.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The targets that take a file or a piece of a command.

#include "Fuzz.h"
#include "ipu/access/SelfTest.h"
#include "ipu/access/core/Core.h"
#include "ipu/access/core/CoreFormat.h"
#include "ipu/access/remote/ServerAddress.h"
#include "ipu/analysis/arrays/NumPyArchive.h"
#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/image/GraphProgram.h"
#include "ipu/image/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include <lz4frame.h>

using namespace ipu;
using namespace ipu::fuzz;
using namespace llvm;

void fuzz::fuzzContainer(StringRef Input) {
  // A thin archive names files.
  if (Input.starts_with("!<thin>"))
    return;
  if (auto P = attempt(Program::create(MemoryBuffer::getMemBufferCopy(Input))))
    require(bool((*P)->getImage((*P)->getTileCount() - 1)), "no last member");
}

/// A byte says whether a whole file follows, or an archive. That is packed
/// here, with checksums and sizes that are right.
void fuzz::fuzzPoplar(StringRef Input) {
  if (takeByte(Input) % 2 == 0)
    return fuzzContainer(Input);
  std::string Packed(LZ4F_compressFrameBound(Input.size(), nullptr), 0);
  Packed.resize(LZ4F_compressFrame(Packed.data(), Packed.size(), Input.data(),
                                   Input.size(), nullptr));
  std::string File = "GC_EXE_3";
  raw_string_ostream OS(File);
  support::endian::write<uint64_t>(OS, {Input.size(), Packed.size(), 0, 0},
                                   endianness::little);
  fuzzContainer(File + Packed);
}

void fuzz::fuzzGraphProgram(StringRef Input) {
  auto Rewrite = [](StringRef Bytes) {
    std::string File;
    raw_string_ostream OS(File);
    if (auto Program = attempt(GraphProgram::parse({Bytes, "input"}))) {
      consumeError(Program->find(Architecture::all().back()).takeError());
      Program->write(OS);
    }
    return File;
  };
  std::string File = Rewrite(Input);
  require(Rewrite(File) == File, "the file changed when it was written");
}

/// Packs and checksums records that are given as a kind, a 16-bit size and
/// their bytes. Pages start with their number, and are filled up with zeros.
static std::string frameCore(StringRef Input) {
  std::string File;
  raw_string_ostream OS(File);
  core::RecordWriter Records(OS);
  for (unsigned Count = 0; !Input.empty() && Count != 16; ++Count) {
    auto Kind = core::RecordKind(takeByte(Input));
    size_t Size = takeByte(Input);
    Size |= takeByte(Input) << 8;
    StringRef Given = std::exchange(Input, Input.substr(Size)).take_front(Size);
    if (Kind == core::RecordKind::Pages)
      Size = takeByte(Given) % (core::PagesPerRecord + 2) * 4096;
    std::string Bytes = Given.str();
    if (Kind == core::RecordKind::Pages)
      Bytes.resize(Size);
    Records.write(Kind, Bytes);
  }
  Records.write(core::RecordKind::End, "");
  return File;
}

/// A byte says whether a whole file follows, or its records.
void fuzz::fuzzCore(StringRef Input) {
  bool IsWhole = takeByte(Input) % 2 == 0;
  std::optional<OpenedCore> Core =
      attempt(readCore(IsWhole ? Input.str() : frameCore(Input), "core"));
  if (!Core)
    return;
  Device &Dev = *Core->Dev;
  TileSet Tiles;
  for (unsigned Tile : Dev.tiles() & TileSet::range(0, 8))
    if (!errorToBool(Dev.adopt(Tile, getProgram())))
      Tiles.insert(Tile);
  if (Tiles.empty())
    return;
  reportOn(Dev, Tiles);
  attempt(selfTest(Dev));
  attempt(Dev.readMemory(Tiles, Dev.spec().Arch->MemoryEnd - 5000, 5000));
}

void fuzz::fuzzNumPy(StringRef Input) {
  std::optional<NumPyArray> Array =
      attempt(NumPyArray::decode(ByteStream(arrayRefFromStringRef(Input))));
  if (!Array)
    return;
  ByteStream::Bytes Data = cantFail(Array->Data.read());
  std::optional<NumPyArray> Again = attempt(NumPyArray::decode(
      NumPyArray{Array->Type, Array->Shape, ByteStream(Data), Array->Fields}.encode()));
  require(Again && Again->Type == Array->Type && Again->Shape == Array->Shape &&
              cantFail(Again->Data.read()) == Data,
          "the array changed when it was written");
}

static std::optional<ByteStream::Bytes> unpack(StringRef Bytes) {
  FILE *File = tmpfile();
  fwrite(Bytes.data(), 1, Bytes.size(), File);
  rewind(File);
  std::optional<ByteStream> Member =
      attempt(openNumPyArchive(File, "x", 1 << 20));
  return Member ? attempt(Member->read()) : std::nullopt;
}

void fuzz::fuzzNumPyArchive(StringRef Input) {
  std::optional<ByteStream::Bytes> Member = unpack(Input);
  if (!Member)
    return;
  SmallString<0> File;
  raw_svector_ostream OS(File);
  cantFail(writeNumPyArchive(ByteStream(*Member), "y", OS));
  require(unpack(File) == Member,
          "the array changed when it was packed");
}

void fuzz::fuzzSyntax(StringRef Input) {
  static const std::unique_ptr<Device> Dev =
      cantFail(Device::open(getQuickSpec("Sim21:ipus=2,tiles=1472")));
  unsigned Count = Dev->spec().tileCount();
  if (auto Spec = attempt(DeviceSpec::parse(Input)))
    require(Spec->tileCount() && Spec->IPUs <= MaxIPUs &&
                Spec->TilesPerIPU <= Spec->Arch->TilesPerIPU,
            "an impossible device");
  if (auto Tiles = attempt(TileSet::parse(Input, Count)))
    require(attempt(TileSet::parse(Tiles->str(), Count)) == Tiles,
            "the set changed when it was written");
  if (auto Tiles = attempt(selectTiles(*Dev, Input, Dev->tiles())))
    require((*Tiles - Dev->tiles()).empty(), "tiles that the device lacks");
  if (auto Contexts = attempt(selectContexts(Input)))
    require(*Contexts <= AllContexts, "contexts that a tile lacks");
  if (auto Address = attempt(ServerAddress::parse(Input)))
    Address->isLoopback();
}
