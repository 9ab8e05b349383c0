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

using namespace llvm;
using namespace llvm::object;

using Archs = std::vector<std::string>;

static constexpr StringLiteral ListSection = ".offload_arch_list";

static Expected<Archs> readList(const ObjectFile &Object) {
  Archs Names;
  for (const SectionRef &Section : Object.sections()) {
    StringRef Name, Contents;
    if (Error E = Section.getName().moveInto(Name))
      return E;
    if (Name != ListSection)
      continue;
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

static Expected<Archs> readELF(MemoryBufferRef Bytes) {
  auto Object = ObjectFile::createELFObjectFile(Bytes);
  if (!Object)
    return Object.takeError();
  const auto &File = cast<ELFObjectFileBase>(**Object);
  if (File.getEMachine() != ELF::EM_GRAPHCORE_IPU)
    return readList(File);
  if (auto *Arch = ipu::Architecture::fromELFFlags(File.getPlatformFlags()))
    return Archs{Arch->Name.str()};
  return createStringError("e_flags names no known IPU architecture");
}

static Expected<Archs> readGraphProgram(MemoryBufferRef Bytes) {
  Expected<ipu::GraphProgram> Program = ipu::GraphProgram::parse(Bytes);
  if (!Program) {
    // These files have no magic number, so only a name shows what was meant.
    std::string Cause = ipu::getCause(Program.takeError());
    if (!Bytes.getBufferIdentifier().ends_with_insensitive(".gp"))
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
  Expected<std::string> Magic = Start->read(MagicSize);
  if (!Magic)
    return createFileError(Path, Magic.takeError());
  if (ipu::Program::hasContainerMagic(*Magic)) {
    auto Program = ipu::Program::open(Path);
    if (!Program)
      return Program.takeError();
    return Archs{(*Program)->getArchitecture().Name.str()};
  }

  auto File = ipu::mapFile(Path, ipu::Program::MaxSize);
  if (!File)
    return File.takeError();
  Expected<Archs> Names = (*File)->getBuffer().starts_with(ELF::ElfMagic)
                              ? readELF(**File)
                              : readGraphProgram(**File);
  if (!Names)
    return createFileError(Path, Names.takeError());
  return Names;
}
