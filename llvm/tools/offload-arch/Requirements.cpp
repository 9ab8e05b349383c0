//===-- Requirements.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Requirements.h"
#include "ipu/image/GraphProgram.h"
#include "ipu/image/Program.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::object;

using Archs = std::vector<std::string>;

static constexpr StringLiteral ListSection = ".offload_arch_list";

namespace {
/// An image of a file, of which only the parts that are asked for are read. A
/// host's program may have gigabytes, and a mapping would give SIGBUS if the
/// file were cut short.
class SparseCopy {
public:
  SparseCopy(int Descriptor, uint64_t Size)
      : Size(Size), Descriptor(Descriptor),
        Bytes(static_cast<char *>(safe_calloc(Size, 1))) {}
  SparseCopy(const SparseCopy &) = delete;
  ~SparseCopy() { sys::fs::closeFile(Descriptor); }

  StringRef getBytes() const { return {Bytes.get(), Size}; }

  Error read(uint64_t Offset, uint64_t Count) {
    Offset = std::min(Offset, Size);
    MutableArrayRef Part(Bytes.get() + Offset,
                         std::min({Count, Size - Offset, LargestPart}));
    return sys::fs::readNativeFileSlice(Descriptor, Part, Offset).takeError();
  }
  Error read(ELFSectionRef Section) {
    return read(Section.getOffset(), Section.getSize());
  }

private:
  static constexpr uint64_t LargestPart = 64 << 20;

  const uint64_t Size;
  int Descriptor;
  const std::unique_ptr<char, FreeDeleter> Bytes;
};
} // namespace

static Expected<Archs> readList(const ELFObjectFileBase &Object,
                                SparseCopy &Copy) {
  for (ELFSectionRef Section : Object.sections())
    if (Section.getType() == ELF::SHT_STRTAB)
      if (Error E = Copy.read(Section))
        return E;
  Archs Names;
  for (ELFSectionRef Section : Object.sections()) {
    StringRef Name, Contents;
    if (Error E = Section.getName().moveInto(Name))
      return E;
    if (Name != ListSection)
      continue;
    if (Error E = Copy.read(Section))
      return E;
    if (Error E = Section.getContents().moveInto(Contents))
      return E;
    for (StringRef Arch : split(Contents, '\0'))
      if (!Arch.empty() && !is_contained(Names, Arch))
        Names.push_back(Arch.str());
  }
  if (Names.empty())
    return createStringError("needs no accelerator: it lists none in " +
                             ListSection);
  return Names;
}

static Expected<Archs> readELF(ipu::InputFile Input, uint64_t Size) {
  SparseCopy Copy(Input.release(), Size);
  if (Error E = Copy.read(0, sizeof(ELF::Elf64_Ehdr)))
    return E;
  auto [Class, Order] = getElfArchType(Copy.getBytes());
  bool IsWide = Class == ELF::ELFCLASS64;
  uint64_t Field = IsWide ? offsetof(ELF::Elf64_Ehdr, e_shoff)
                          : offsetof(ELF::Elf32_Ehdr, e_shoff);
  DataExtractor Header(Copy.getBytes(), Order == ELF::ELFDATA2LSB,
                       IsWide ? 8 : 4);
  if (Error E = Copy.read(Header.getAddress(&Field), UINT64_MAX))
    return E;

  auto Object = ObjectFile::createELFObjectFile({Copy.getBytes(), ""});
  if (!Object)
    return Object.takeError();
  const auto &File = cast<ELFObjectFileBase>(**Object);
  if (File.getEMachine() != ELF::EM_GRAPHCORE_IPU)
    return readList(File, Copy);
  if (auto *Arch = ipu::Architecture::fromELFFlags(File.getPlatformFlags()))
    return Archs{Arch->Name.str()};
  return createStringError("e_flags names no known IPU architecture");
}

static Expected<Archs> readGraphProgram(StringRef Path) {
  Expected<ipu::GraphProgram> Program = ipu::GraphProgram::open(Path);
  if (!Program) {
    // These files have no magic number, so only a name shows what was meant.
    std::string Cause = ipu::getCause(Program.takeError());
    if (!Path.ends_with_insensitive(".gp"))
      Cause = "not an ELF file, a container, a Poplar executable or a .gp file";
    return createStringError(Cause);
  }
  Archs Names;
  for (const ipu::GraphProgram::Target &Target : Program->Targets)
    if (Target.Arch != "cpu" && !is_contained(Names, Target.Arch))
      Names.push_back(Target.Arch);
  if (Names.empty())
    return createStringError("needs no accelerator: it was built for cpu");
  return Names;
}

Expected<Archs> offload::getRequiredArchs(StringRef Path) {
  constexpr size_t MagicSize = 8;
  auto Start = ipu::InputFile::open(Path, ipu::Program::MaxSize);
  if (!Start)
    return Start.takeError();
  uint64_t Size = Start->size();
  Expected<std::string> Magic = Start->read(MagicSize);
  if (!Magic)
    return createFileError(Path, Magic.takeError());
  if (ipu::Program::hasContainerMagic(*Magic)) {
    auto Program = ipu::Program::open(Path);
    if (!Program)
      return Program.takeError();
    return Archs{(*Program)->getArchitecture().Name.str()};
  }

  Expected<Archs> Names = StringRef(*Magic).starts_with(ELF::ElfMagic)
                              ? readELF(std::move(*Start), Size)
                              : readGraphProgram(Path);
  if (!Names)
    return createFileError(Path, Names.takeError());
  return Names;
}
