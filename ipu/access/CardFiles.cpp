//===-- CardFiles.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/CardFiles.h"
#include "ipu/arch/Cards.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

namespace {
/// The chip takes only aligned 32-bit accesses, and each has its effect.
class MappedPort final : public Port {
public:
  MappedPort(int File, void *Base) : File(File), Base(Base) {}
  ~MappedPort() override {
    munmap(Base, Size);
    close(File);
  }

  uint32_t read(uint32_t Offset) override { return swap(at(Offset)); }
  void write(uint32_t Offset, uint32_t Value) override {
    at(Offset) = swap(Value);
  }

private:
  static uint32_t swap(uint32_t Word) {
    return support::endian::byte_swap(Word, endianness::little);
  }
  volatile uint32_t &at(uint32_t Offset) {
    return static_cast<volatile uint32_t *>(Base)[Offset / 4];
  }

  const int File;
  void *const Base;
};
} // namespace

static std::string readAttribute(StringRef Device, StringRef Name) {
  // Linux gives these files a size that is not theirs.
  auto File = MemoryBuffer::getFileAsStream(Device + "/" + Name);
  return File ? (*File)->getBuffer().trim().lower() : "";
}

/// The PCI device id, if the vendor is Graphcore.
static std::optional<uint16_t> readDeviceId(StringRef Device) {
  std::string Event = readAttribute(Device, "uevent");
  std::string Key = formatv("pci_id={0:x-4}:", GraphcoreVendorId);
  uint16_t Id;
  if (StringRef(Event).split(Key).second.consumeInteger(16, Id))
    return std::nullopt;
  return Id;
}

std::vector<CardFile> CardFile::findAll() {
  std::string Sysfs =
      sys::Process::GetEnv("IPU_SYSFS_DIR").value_or("/sys/bus/pci/devices");
  std::string Dev = sys::Process::GetEnv("IPU_DEV_DIR").value_or("/dev");
  std::vector<CardFile> Found;
  std::error_code EC;
  for (sys::fs::directory_iterator Entry(Sysfs, EC), End; !EC && Entry != End;
       Entry.increment(EC)) {
    std::optional<uint16_t> Id = readDeviceId(Entry->path());
    if (!Id)
      continue;
    const Card *Model = findCard(*Id);
    // It is unknown whether the driver writes `3` here, or `ipu3`.
    std::string Name = readAttribute(Entry->path(), "file_name");
    StringRef Number = StringRef(Name).drop_until(isDigit).take_while(isDigit);
    Found.push_back({sys::path::filename(Entry->path()).str(), *Id,
                     &Architecture::get(Model ? Model->Arch : AssumedCardArch),
                     Number.empty() ? "" : Dev + "/ipu" + Number.str()});
  }
  sort(Found, [](const CardFile &A, const CardFile &B) {
    return A.Address < B.Address;
  });
  return Found;
}

std::vector<std::string> CardFile::listAssumptions() {
  std::vector<std::string> Warnings;
  for (const CardFile &Card : findAll())
    if (!findCard(Card.DeviceId))
      Warnings.push_back(formatv("the card at {0} has the unknown PCI id "
                                 "{1:x-4}:{2:x-4}, and is taken to be an {3}",
                                 Card.Address, GraphcoreVendorId, Card.DeviceId,
                                 Card.Arch->Name));
  return Warnings;
}

Expected<std::unique_ptr<Port>> CardFile::open() const {
  if (Path.empty())
    return makeError("the card at {0} has no device file: load its driver",
                     Address);
  int File = ::open(Path.c_str(), O_RDWR | O_CLOEXEC);
  if (File < 0)
    return makeError("cannot open {0}: {1}", Path, sys::StrError());
  auto Close = make_scope_exit([&] { close(File); });
  if (flock(File, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK)
      return makeError("{0} is busy: another debugger holds it", Path);
    return makeError("cannot lock {0}: {1}", Path, sys::StrError());
  }
  // An access beyond the end of a plain file would be fatal.
  if (struct stat Status; fstat(File, &Status) == 0 &&
                          S_ISREG(Status.st_mode) &&
                          Status.st_size < Port::Size)
    return makeError("{0} is smaller than a configuration BAR", Path);
  void *Base =
      mmap(nullptr, Port::Size, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
  if (Base == MAP_FAILED)
    return makeError("cannot map {0}: {1}", Path, sys::StrError());
  Close.release();
  return std::make_unique<MappedPort>(File, Base);
}
