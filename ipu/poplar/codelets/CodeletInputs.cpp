//===-- CodeletInputs.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/codelets/CodeletInputs.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

static StringRef getLanguage(StringRef Path) {
  return StringSwitch<StringRef>(sys::path::extension(Path))
      .Case(".S", "assembler-with-cpp")
      .Case(".s", "assembler")
      .Case(".c", "c")
      .CasesLower(".c", ".cc", ".cpp", ".cxx", "c++")
      .CasesLower(".ll", ".bc", "ir")
      .Default("");
}

/// Returns null for an object that names no architecture, and so suits all.
static Expected<const Architecture *> getObjectArch(StringRef Bytes) {
  auto File = object::ELF32LEFile::create(Bytes);
  if (!File || !File->getHeader().checkMagic() ||
      File->getHeader().e_machine != ELF::EM_GRAPHCORE_IPU) {
    consumeError(File.takeError());
    return makeError("not an object for the IPU");
  }
  if (File->getHeader().e_type != ELF::ET_REL)
    return makeError("a linked program; codelets need its objects");
  uint32_t Flags = File->getHeader().e_flags;
  const Architecture *Arch = Architecture::fromELFFlags(Flags);
  if (Flags && !Arch)
    return makeError("e_flags names no known IPU architecture");
  return Arch;
}

Error CodeletInputs::addObject(MemoryBufferRef Buffer) {
  // A member of an archive is not aligned until it is copied.
  std::string Bytes = Buffer.getBuffer().str();
  Expected<const Architecture *> Own = getObjectArch(Bytes);
  if (!Own)
    return createFileError(Buffer.getBufferIdentifier(), Own.takeError());
  CodeletInput &File = Files.emplace_back();
  File.Path = Buffer.getBufferIdentifier();
  for (const Architecture &Arch : Architecture::all())
    if (!*Own || *Own == &Arch)
      File.Compiled.Targets.push_back(
          {Arch.Name.str(), Arch.Name.str(), {Bytes}, {}});
  return Error::success();
}

Error CodeletInputs::addArchive(MemoryBufferRef Buffer) {
  StringRef Path = Buffer.getBufferIdentifier();
  auto Archive = object::Archive::create(Buffer);
  if (!Archive)
    return createFileError(Path, Archive.takeError());
  auto AddMember = [&](const object::Archive::Child &Member) -> Error {
    if ((*Archive)->isThin()) {
      Expected<std::string> Name = Member.getFullName();
      if (!Name)
        return createFileError(Path, Name.takeError());
      auto Bytes = readFile(*Name, GraphProgram::MaxSize);
      return Bytes ? addObject(**Bytes) : Bytes.takeError();
    }
    Expected<MemoryBufferRef> Bytes = Member.getMemoryBufferRef();
    if (!Bytes)
      return createFileError(Path, Bytes.takeError());
    std::string Name = (Path + "(").str();
    raw_string_ostream(Name).write_escaped(Bytes->getBufferIdentifier()) << ')';
    return addObject({Bytes->getBuffer(), Name});
  };
  Error Damage = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(Damage))
    if (Error E = AddMember(Member))
      return joinErrors(std::move(E), std::move(Damage));
  return Damage ? createFileError(Path, std::move(Damage)) : Error::success();
}

Error CodeletInputs::add(StringRef Path, StringRef Language) {
  if (!Language.empty()) {
    Files.push_back({Path.str(), Language, {}});
    return InputFile::open(Path, GraphProgram::MaxSize).takeError();
  }
  auto Buffer = readFile(Path, GraphProgram::MaxSize);
  if (!Buffer)
    return Buffer.takeError();
  if ((*Buffer)->getBuffer().starts_with(ELF::ElfMagic))
    return addObject(**Buffer);
  if (identify_magic((*Buffer)->getBuffer()) == file_magic::archive)
    return addArchive(**Buffer);

  Expected<GraphProgram> Compiled = GraphProgram::parse(**Buffer);
  if (!Compiled) {
    if (Path.ends_with_insensitive(".gp"))
      return Compiled.takeError();
    consumeError(Compiled.takeError());
    return createFileError(
        Path, makeError("not a source (.cpp, .cc, .cxx, .c, .S, .s, .ll, .bc), "
                        "an object, an archive or a .gp file"));
  }
  for (const GraphProgram::Target &Target : Compiled->Targets)
    if (Architecture::fromName(Target.Arch))
      for (StringRef Object : Target.Objects)
        if (Error E = getObjectArch(Object).takeError())
          return createFileError(Path, makeError("target {0}: {1}", Target.Name,
                                                 toString(std::move(E))));
  Files.push_back({Path.str(), "", std::move(*Compiled)});
  return Error::success();
}

Expected<CodeletInputs> CodeletInputs::open(ArrayRef<std::string> Paths,
                                            StringRef Language) {
  CodeletInputs Result;
  for (StringRef Path : Paths)
    if (Error E =
            Result.add(Path, Language.empty() ? getLanguage(Path) : Language))
      return E;
  if (Result.Files.empty())
    return makeError("no input files");
  return Result;
}

static const GraphProgram::Target *findNamed(const CodeletInput &File,
                                             StringRef Name) {
  auto Found = find_if(File.Compiled.Targets,
                       [&](const auto &Target) { return Target.Name == Name; });
  return Found == File.Compiled.Targets.end() ? nullptr : &*Found;
}

const GraphProgram::Target *
CodeletInputs::select(const CodeletInput &File, const CodeletTarget &Target,
                      ArrayRef<CodeletTarget> All) const {
  if (const GraphProgram::Target *Same = findNamed(File, Target.Name))
    if (const Architecture *Arch = Architecture::fromName(Same->Arch);
        Arch && Target.Arch->canRun(*Arch))
      return Same;

  Expected<const GraphProgram::Target &> Other =
      File.Compiled.find(*Target.Arch);
  if (!Other) {
    consumeError(Other.takeError());
    return nullptr;
  }
  // PopLibs builds each source once for each target, and merges all of those
  // files. There, one target's code must not stand in for another's.
  bool BuiltApart =
      any_of(All, [&](const auto &T) { return T.Name == Other->Name; }) &&
      any_of(Files, [&](const CodeletInput &Sibling) {
        return findNamed(Sibling, Target.Name) &&
               !findNamed(Sibling, Other->Name);
      });
  return BuiltApart ? nullptr : &*Other;
}

Error CodeletInputs::checkServed(const Architecture &Arch) const {
  const CodeletInput *First = nullptr;
  for (const CodeletInput &File : Files) {
    if (File.isSource())
      continue;
    if (!errorToBool(File.Compiled.find(Arch).takeError()))
      return Error::success();
    First = First ? First : &File;
  }
  if (!First)
    return Error::success();
  return createFileError(First->Path, First->Compiled.find(Arch).takeError());
}

std::vector<CodeletTarget> CodeletInputs::getDefaultTargets() const {
  std::vector<CodeletTarget> Targets;
  for (const Architecture &Arch : Architecture::all())
    if (!errorToBool(checkServed(Arch)))
      Targets.push_back(CodeletTarget::plain(Arch));
  // Then check() will say why there is none.
  if (Targets.empty())
    Targets.push_back(CodeletTarget::plain(Architecture::all().back()));
  return Targets;
}

Error CodeletInputs::check(ArrayRef<CodeletTarget> Targets) const {
  for (const CodeletTarget &Target : Targets)
    if (Error E = checkServed(*Target.Arch))
      return E;
  for (const CodeletInput &File : Files)
    if (!File.isSource() && none_of(Targets, [&](const CodeletTarget &Target) {
          return select(File, Target, Targets);
        }))
      return createFileError(
          File.Path,
          makeError("has no code that {0} can run; it was built "
                    "for {1}",
                    Targets.back().Name, File.Compiled.listTargets()));
  return Error::success();
}
