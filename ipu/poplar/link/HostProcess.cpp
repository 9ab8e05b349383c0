//===-- HostProcess.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/link/HostProcess.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <sys/wait.h>

using namespace ipu;
using namespace llvm;

bool ipu::isHostProgram(StringRef Path) {
  constexpr uint64_t LargestProgram = uint64_t(4) << 30;
  // A tile's executable or container may be large, and is read only once.
  auto File = expectedToOptional(InputFile::open(Path, LargestProgram));
  auto Start =
      File ? expectedToOptional(File->read(ELF::EI_NIDENT)) : std::nullopt;
  if (!Start || Start->size() != ELF::EI_NIDENT ||
      !StringRef(*Start).starts_with(ELF::ElfMagic) ||
      (*Start)[ELF::EI_CLASS] != ELF::ELFCLASS64)
    return false;

  auto Bytes = expectedToOptional(readFile(Path, LargestProgram));
  auto Elf = Bytes ? expectedToOptional(
                         object::ELF64LEFile::create((*Bytes)->getBuffer()))
                   : std::nullopt;
  auto Sections = Elf ? expectedToOptional(Elf->sections()) : std::nullopt;
  for (const auto &Section : Sections.value_or(std::nullopt))
    if (expectedToOptional(Elf->getSectionName(Section)) == ".dynstr")
      if (auto Names = expectedToOptional(Elf->getStringTable(Section)))
        return is_contained(split(*Names, '\0'), "libpoplar.so");
  return false;
}

Expected<std::unique_ptr<HostProcess>>
HostProcess::start(HostLaunch Launch, StringRef Tools,
                   const std::optional<DeviceSpec> &Like) {
  if (Like && Like->Kind != DeviceKind::Simulator)
    return makeError("a Poplar program needs a simulated device, and {0} is "
                     "none",
                     Like->Name);
  // Ours comes first, since both ends of the link must be of one release.
  constexpr char Search[] = "LD_LIBRARY_PATH";
  std::string &Libraries =
      Launch.Settings.emplace(Search, StringRef(getenv(Search))).first->second;
  Libraries = formatv("{0}/../sdk/lib{1}{2}", Tools,
                      Libraries.empty() ? "" : ":", Libraries)
                  .str();
  if (Like)
    Launch.Settings[DeviceVariable] =
        formatv("{0}:tiles={1}", Like->type(), Like->TilesPerIPU);
  Expected<Socket::Child> Child = Socket::spawn(std::move(Launch));
  if (!Child)
    return Child.takeError();
  return std::unique_ptr<HostProcess>(new HostProcess(std::move(*Child)));
}

HostProcess::~HostProcess() {
  signal(SIGKILL);
  if (!Status)
    sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
}

void HostProcess::signal(int Number) {
  if (!Status)
    kill(Process, Number);
}

std::optional<int> HostProcess::wait(function_ref<bool()> Cancelled) {
  for (int Code = 0; !Status;) {
    if (waitpid(Process, &Code, WNOHANG))
      Status = WIFSIGNALED(Code) ? 128 + WTERMSIG(Code) : WEXITSTATUS(Code);
    else if (Cancelled())
      break;
    else
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return Status;
}
