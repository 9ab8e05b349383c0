//===-- Image.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/Image.h"
#include "ipu/image/GraphMap.h"
#include "ipu/image/Program.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/SHA256.h"

using namespace ipu;
using namespace llvm;
using ELFFile = object::ELF32LEFile;

static Error damaged(const Twine &Reason) {
  return createStringError("the file is truncated or damaged: " + Reason);
}

/// Checks the fields that lie at the same place in every class of ELF file.
static Error checkIdentity(StringRef Bytes) {
  if (Bytes.empty())
    return makeError("the file is empty");
  if (!Bytes.starts_with(ELF::ElfMagic))
    return makeError("not an ELF file");
  if (Bytes.size() < sizeof(ELF::Elf32_Ehdr))
    return damaged("it ends inside the ELF header");

  bool IsLittle = Bytes[ELF::EI_DATA] == ELF::ELFDATA2LSB;
  uint16_t Machine = support::endian::read16(
      Bytes.data() + offsetof(ELF::Elf32_Ehdr, e_machine),
      IsLittle ? endianness::little : endianness::big);
  if (Machine != ELF::EM_GRAPHCORE_IPU)
    return makeError("not an IPU executable: its ELF machine is {0} ({1})",
                     ELF::convertEMachineToArchName(Machine), Machine);
  if (!IsLittle || Bytes[ELF::EI_CLASS] != ELF::ELFCLASS32)
    return makeError(
        "not a tile's executable, which is 32-bit and little-endian");
  return Error::success();
}

static Error checkType(unsigned Type) {
  if (Type == ELF::ET_REL)
    return makeError("a relocatable object, not an executable; link it first");
  if (Type != ELF::ET_EXEC)
    return makeError("not an executable: its ELF type is {0}", Type);
  return Error::success();
}

static Expected<std::vector<Image::Segment>>
readSegments(const ELFFile &File, ELFFile::Elf_Phdr_Range Headers,
             const Architecture &Arch) {
  std::vector<Image::Segment> Segments;
  for (const ELFFile::Elf_Phdr &Header : Headers) {
    uint32_t Address = Header.p_vaddr, Size = Header.p_memsz;
    if (Header.p_type != ELF::PT_LOAD || Size == 0)
      continue;
    if (!Arch.contains(Address, Size))
      return makeError(
          "the segment at {0:x}-{1:x} is outside {2} tile memory ({3})",
          Address, uint64_t(Address) + Size - 1, Arch.Name,
          Arch.describeMemory());
    if (Header.p_filesz > Size)
      return damaged("a segment is larger in the file than in memory");
    Segments.push_back({Address, Size, {}});
    if (Header.p_filesz == 0)
      continue;
    if (Error E =
            File.getSegmentContents(Header).moveInto(Segments.back().Bytes))
      return damaged(toString(std::move(E)));
  }
  if (Segments.empty())
    return makeError("the executable has nothing to load");

  sort(Segments, [](auto &L, auto &R) { return L.Address < R.Address; });
  for (auto [Low, High] : zip(Segments, drop_begin(Segments)))
    if (Low.Address + Low.Size > High.Address)
      return makeError("the segments at {0:x} and {1:x} overlap", Low.Address,
                       High.Address);
  return Segments;
}

static Expected<std::vector<Image::Range>>
readCodeRanges(const ELFFile &File, ELFFile::Elf_Phdr_Range Segments,
               const Architecture &Arch) {
  Expected<ELFFile::Elf_Shdr_Range> Sections = File.sections();
  if (!Sections)
    return damaged(toString(Sections.takeError()));

  std::vector<Image::Range> Ranges;
  auto Add = [&](uint32_t Address, uint32_t Size) {
    if (Size && Arch.contains(Address, Size))
      Ranges.push_back({Address, Address + Size});
  };
  for (const ELFFile::Elf_Shdr &Section : *Sections) {
    if (Section.sh_type == ELF::SHT_NOBITS)
      continue;
    if (Error E = File.getSectionContents(Section).takeError())
      return damaged(toString(std::move(E)));
    if ((Section.sh_flags & ELF::SHF_ALLOC) &&
        (Section.sh_flags & ELF::SHF_EXECINSTR))
      Add(Section.sh_addr, Section.sh_size);
  }
  if (Ranges.empty())
    for (const ELFFile::Elf_Phdr &Segment : Segments)
      if (Segment.p_type == ELF::PT_LOAD && (Segment.p_flags & ELF::PF_X))
        Add(Segment.p_vaddr, Segment.p_filesz);
  sort(Ranges, [](auto &L, auto &R) { return L.Begin < R.Begin; });
  return Ranges;
}

/// Whoever reads the debug information will unpack it, on the header's word.
static Error checkUnpackedSize(const ELFFile &File) {
  uint64_t Size = 0;
  for (const ELFFile::Elf_Shdr &Section : cantFail(File.sections())) {
    if (!(Section.sh_flags & ELF::SHF_COMPRESSED))
      continue;
    ArrayRef<uint8_t> Bytes =
        expectedToOptional(File.getSectionContents(Section))
            .value_or(std::nullopt);
    if (Bytes.size() >= sizeof(ELF::Elf32_Chdr))
      Size +=
          support::endian::read32le(&Bytes[offsetof(ELF::Elf32_Chdr, ch_size)]);
  }
  if (Size > Program::MaxImageSize)
    return makeError(
        "its sections unpack to {0} bytes, and can have at most {1}", Size,
        Program::MaxImageSize);
  return Error::success();
}

Error Image::parse() {
  if (Error E = checkIdentity(File->getBuffer()))
    return E;
  ELFFile Elf = cantFail(ELFFile::create(File->getBuffer()));
  const ELFFile::Elf_Ehdr &Header = Elf.getHeader();
  if (Error E = checkType(Header.e_type))
    return E;
  Arch = Architecture::fromELFFlags(Header.e_flags);
  if (!Arch)
    return makeError("unknown IPU architecture: e_flags is {0:x}, which is not "
                     "ipu1, ipu2 or ipu21",
                     uint32_t(Header.e_flags));

  Expected<ELFFile::Elf_Phdr_Range> Headers = Elf.program_headers();
  if (!Headers)
    return damaged(toString(Headers.takeError()));
  if (Error E = readSegments(Elf, *Headers, *Arch).moveInto(Segments))
    return E;
  if (Error E = readCodeRanges(Elf, *Headers, *Arch).moveInto(CodeRanges))
    return E;
  if (Error E = checkUnpackedSize(Elf))
    return E;

  Entry = Header.e_entry;
  if (Entry % 4)
    return makeError("the entry point {0:x} is not a multiple of 4", Entry);
  if (!Arch->isExecutable(Entry))
    return makeError("the entry point {0:x} is outside executable tile memory "
                     "({1:x}-{2:x}){3}",
                     Entry, Arch->MemoryBase, Arch->InterleavedBase - 1,
                     Entry ? "" : "; is _start defined?");
  return Error::success();
}

Expected<std::shared_ptr<const Image>>
Image::create(std::unique_ptr<MemoryBuffer> Buffer) {
  std::shared_ptr<Image> Result(new Image(std::move(Buffer)));
  if (Error E = Result->parse())
    return createFileError(Result->File->getBufferIdentifier(), std::move(E));
  return Result;
}

static std::string computeDigest(uint32_t Entry,
                                 ArrayRef<Image::Segment> Segments) {
  SHA256 Hash;
  auto Add = [&](uint32_t Number) {
    uint8_t Bytes[4];
    support::endian::write32le(Bytes, Number);
    Hash.update(Bytes);
  };
  Add(Entry);
  for (const Image::Segment &S : Segments) {
    Add(S.Address);
    Add(S.Size);
    Add(S.Bytes.size());
    Hash.update(S.Bytes);
  }
  return toStringRef(Hash.final()).str();
}

const std::string &Image::getDigest() const {
  std::call_once(HasDigest, [&] { Digest = computeDigest(Entry, Segments); });
  return Digest;
}

const GraphMap *Image::getGraph() const {
  std::call_once(HasGraph, [this] {
    Graph = expectedToOptional(GraphMap::read(getFile())).value_or(nullptr);
  });
  return Graph.get();
}

void Image::read(uint32_t Address, MutableArrayRef<uint8_t> Bytes) const {
  std::fill(Bytes.begin(), Bytes.end(), 0);
  for (const Segment &S : Segments) {
    uint64_t Begin = std::max(Address, S.Address);
    uint64_t End = std::min(Address + Bytes.size(), S.Address + S.Bytes.size());
    if (Begin < End)
      std::copy_n(&S.Bytes[Begin - S.Address], End - Begin,
                  &Bytes[Begin - Address]);
  }
}
