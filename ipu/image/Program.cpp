//===-- Program.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/Program.h"
#include "ipu/arch/Machine.h"
#include "ipu/image/ArchiveChecker.h"
#include "ipu/image/Poplar.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Object/Archive.h"

using namespace ipu;
using namespace llvm;

static bool isArchive(StringRef Bytes) {
  return Bytes.starts_with(object::ArchiveMagic) ||
         Bytes.starts_with(object::ThinArchiveMagic);
}

bool Program::hasContainerMagic(StringRef Bytes) {
  return isArchive(Bytes) || isPoplarExecutable(Bytes);
}

/// The digits of a member's tile, or nothing for a member that is no tile's.
static StringRef getTileDigits(StringRef Name) {
  // A thin archive names its members by their paths.
  Name = Name.substr(Name.rfind('/') + 1);
  if (Name.consume_front_insensitive("t_") &&
      !Name.consume_back_insensitive(".elf") &&
      !Name.consume_back_insensitive(Program::AliasSuffix))
    return {};
  return all_of(Name, isDigit) ? Name : StringRef();
}

/// Copies a file into memory, since a build may overwrite it at any moment. Of
/// one that is no program there is only the start, which is enough to refuse
/// it.
static Expected<std::unique_ptr<MemoryBuffer>> readProgram(StringRef Path,
                                                           uint64_t MaxSize) {
  constexpr size_t ChunkSize = 1 << 16;
  auto Fail = [&](Error E) { return createFileError(Path, std::move(E)); };
  Expected<InputFile> File = InputFile::open(Path, MaxSize);
  if (!File)
    return File.takeError();
  const uint64_t Size = File->getSizeLeft();
  std::string Chunk;
  if (Error E = File->read(ChunkSize).moveInto(Chunk))
    return Fail(std::move(E));
  if (StringRef(Chunk).starts_with(ELF::ElfMagic) && Chunk.size() != Size)
    return readFile(Path, Program::MaxImageSize);
  if (!Program::hasContainerMagic(Chunk))
    return MemoryBuffer::getMemBufferCopy(Chunk, Path);

  // The pages cost nothing until they are written.
  std::unique_ptr<WritableMemoryBuffer> Buffer =
      WritableMemoryBuffer::getNewUninitMemBuffer(Size, Path);
  if (!Buffer)
    return Fail(makeError("out of memory"));
  ArchiveChecker Checker;
  StringRef SoFar(Buffer->getBufferStart(), 0);
  while (!Chunk.empty()) {
    copy(Chunk, Buffer->getBufferStart() + SoFar.size());
    SoFar = {SoFar.data(), SoFar.size() + Chunk.size()};
    if (Error E =
            isArchive(SoFar) ? Checker.checkSoFar(SoFar) : Error::success())
      return Fail(std::move(E));
    if (Error E = File->read(ChunkSize).moveInto(Chunk))
      return Fail(std::move(E));
  }
  if (SoFar.size() != Size)
    return Fail(makeError("the file changed while it was being read"));
  return Buffer;
}

static Expected<std::unique_ptr<MemoryBuffer>>
readMember(const object::Archive::Child &Member, bool IsThin) {
  if (IsThin) {
    Expected<std::string> Path = Member.getFullName();
    return Path ? readProgram(*Path, Program::MaxImageSize) : Path.takeError();
  }
  Expected<MemoryBufferRef> Bytes = Member.getMemoryBufferRef();
  if (!Bytes)
    return Bytes.takeError();
  return MemoryBuffer::getMemBuffer(*Bytes, /*RequiresNullTerminator=*/false);
}

/// Poplar's own ipu_host_0.elf is for the same machine, but of 64 bits.
static bool isForTile(StringRef File) {
  constexpr size_t Machine = offsetof(ELF::Elf32_Ehdr, e_machine);
  return File.size() >= sizeof(ELF::Elf32_Ehdr) &&
         File.starts_with(ELF::ElfMagic) &&
         File[ELF::EI_CLASS] == ELF::ELFCLASS32 &&
         support::endian::read16le(File.data() + Machine) ==
             ELF::EM_GRAPHCORE_IPU;
}

Error Program::readArchive(MemoryBufferRef Bytes) {
  StringRef Path = Bytes.getBufferIdentifier();
  auto Fail = [&](Error E) { return createFileError(Path, std::move(E)); };
  if (Error E = ArchiveChecker().checkWhole(Bytes.getBuffer()))
    return Fail(std::move(E));
  Expected<std::unique_ptr<object::Archive>> Archive =
      object::Archive::create(Bytes);
  if (!Archive)
    return Fail(Archive.takeError());
  // LLVM would trust its names to end.
  if ((*Archive)->kind() == object::Archive::K_COFF)
    return Fail(makeError("a Windows library, not a container"));

  DenseMap<StringRef, std::shared_ptr<const Image>> ByContent;
  auto Add = [&](const object::Archive::Child &Member) -> Error {
    Expected<StringRef> Name = Member.getName();
    if (!Name)
      return Fail(Name.takeError());
    StringRef Digits = getTileDigits(*Name);
    Expected<std::unique_ptr<MemoryBuffer>> File =
        readMember(Member, (*Archive)->isThin());
    if (Digits.empty()) {
      if (File && !Misnamed && isForTile((*File)->getBuffer()))
        Misnamed = *Name;
      consumeError(File.takeError());
      return Error::success();
    }
    if (!File)
      return Fail(File.takeError());

    StringRef Content = (*File)->getBuffer();
    // Its start is enough to refuse it.
    if (!Content.starts_with(ELF::ElfMagic))
      Content = Content.take_front(ELF::EI_NIDENT);
    std::shared_ptr<const Image> Shared = ByContent.lookup(Content);
    if (Name->ends_with_insensitive(AliasSuffix)) {
      unsigned Earlier;
      if (Content.trim().getAsInteger(10, Earlier) ||
          !(Shared = getImage(Earlier)))
        return Fail(makeError("{0} does not hold the number of an earlier "
                              "member's tile",
                              *Name));
    } else if (!Shared) {
      if (Error E = Image::create(MemoryBuffer::getMemBufferCopy(
                                      Content, Path + "(" + *Name + ")"))
                        .moveInto(Shared))
        return E;
      ByContent[Shared->getFile().getBuffer()] = Shared;
    }
    const Architecture &Arch = Shared->getArchitecture();
    if (!Members.empty() && &Arch != &getArchitecture())
      return Fail(makeError("{0} is built for {1}, and other members for {2}",
                            *Name, Arch.Name, getArchitecture().Name));
    unsigned Tile;
    if (Digits.getAsInteger(10, Tile) || Tile >= MaxIPUs * Arch.TilesPerIPU)
      return Fail(
          makeError("{0} is past the last tile of {1} IPUs", *Name, MaxIPUs));
    if (!Members.emplace(Tile, Shared).second)
      return Fail(makeError("two members are for tile {0}", Tile));
    return Error::success();
  };

  Error Damage = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(Damage))
    if (Error E = Add(Member))
      return E;
  if (Damage)
    return Fail(std::move(Damage));
  if (Members.empty())
    return Fail(makeError("the archive has no member for a tile: name them "
                          "t_0.elf, t_1.elf and so on"));
  return Error::success();
}

Expected<std::shared_ptr<const Program>>
Program::create(std::unique_ptr<MemoryBuffer> Buffer) {
  auto Result = std::make_shared<Program>();
  std::string Path = Buffer->getBufferIdentifier().str();
  if (!hasContainerMagic(Buffer->getBuffer())) {
    if (Error E = Image::create(std::move(Buffer)).moveInto(Result->Common))
      return E;
    return Result;
  }

  StringRef Archive = Buffer->getBuffer();
  std::string Unpacked;
  if (isPoplarExecutable(Archive)) {
    if (Error E = unpackPoplarArchive(Archive, MaxSize).moveInto(Unpacked))
      return createFileError(Path, std::move(E));
    Archive = Unpacked;
  }
  if (Error E = Result->readArchive({Archive, Path}))
    return E;
  return Result;
}

Expected<std::shared_ptr<const Program>> Program::open(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readProgram(Path, MaxSize);
  if (!Buffer)
    return Buffer.takeError();
  return create(std::move(*Buffer));
}

std::shared_ptr<const Image> Program::getImage(unsigned Tile) const {
  auto Found = Members.find(Tile);
  return Found == Members.end() ? Common : Found->second;
}

Error Program::checkAllRun(unsigned TileCount) const {
  if (Misnamed)
    return makeError("the member {0} would not run, since it is named for no "
                     "tile: name members t_0.elf, t_1.elf and so on",
                     *Misnamed);
  if (auto Past = Members.lower_bound(TileCount); Past != Members.end())
    return makeError("the member for tile {0} would not run, since the device "
                     "ends at tile {1}: use one with {2} tiles",
                     Past->first, TileCount - 1, getTileCount());
  return Error::success();
}
