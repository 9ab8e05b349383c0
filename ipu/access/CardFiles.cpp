//===-- CardFiles.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/CardFiles.h"
#include "ipu/arch/Cards.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace ipu;
using namespace llvm;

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
