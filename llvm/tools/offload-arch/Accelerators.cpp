//===-- Accelerators.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Accelerators.h"
#include "ipu/arch/Cards.h"
#include "ipu/arch/Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace llvm::offload;

static_assert(uint16_t(Vendor::Graphcore) == ipu::GraphcoreVendorId);

static constexpr StringLiteral LinuxSysfs = "/sys/bus/pci/devices";

namespace {
/// The GPUs whose names in pci.ids start with Prefix.
struct Family {
  StringLiteral Prefix;
  StringLiteral Arch;
};
} // namespace

// The first that matches wins.
static constexpr Family AMDFamilies[] = {
    {"Hawaii", "gfx701"},    {"Fiji", "gfx803"},
    {"Ellesmere", "gfx803"}, {"Vega 10", "gfx900"},
    {"Vega 20", "gfx906"},   {"Arcturus", "gfx908"},
    {"Aldebaran", "gfx90a"}, {"Aqua Vanjaram", "gfx942"},
    {"Navi 10", "gfx1010"},  {"Navi 12", "gfx1011"},
    {"Navi 14", "gfx1012"},  {"Navi 21", "gfx1030"},
    {"Navi 22", "gfx1031"},  {"Navi 23", "gfx1032"},
    {"Navi 24", "gfx1034"},  {"Navi 31", "gfx1100"},
    {"Navi 32", "gfx1101"},  {"Navi 33", "gfx1102"}};
static constexpr Family NVIDIAFamilies[] = {
    {"GF100", "sm_20"}, {"GF110", "sm_20"}, {"GK10", "sm_30"},
    {"GK110", "sm_35"}, {"GK180", "sm_35"}, {"GK210", "sm_37"},
    {"GM10", "sm_50"},  {"GM20", "sm_52"},  {"GP100", "sm_60"},
    {"GP10", "sm_61"},  {"GV100", "sm_70"}, {"TU1", "sm_75"},
    {"GA100", "sm_80"}, {"GA10", "sm_86"},  {"AD10", "sm_89"},
    {"GH100", "sm_90"}};

// Compute cards that are newer than Debian 12's pci.ids.
static constexpr StringLiteral NewerIds = "1002  AMD\n"
                                          "\t74a0  Aqua Vanjaram [MI300A]\n"
                                          "\t74a1  Aqua Vanjaram [MI300X]\n"
                                          "10de  NVIDIA\n"
                                          "\t2335  GH100 [H200]\n"
                                          "\t2342  GH100 [GH200]\n"
                                          "\t26b9  AD102GL [L40S]\n";

static std::optional<uint16_t> parseHex(StringRef Text) {
  uint16_t Value;
  Text.consume_front_insensitive("0x");
  return Text.getAsInteger(16, Value) ? std::nullopt : std::optional(Value);
}

std::optional<PCIId> PCIId::parse(StringRef Text) {
  auto [Left, Right] = Text.split(':');
  std::optional<uint16_t> Maker = parseHex(Left), Device = parseHex(Right);
  if (!Maker || !Device)
    return std::nullopt;
  return PCIId{Vendor(*Maker), *Device};
}

std::string PCIId::str() const {
  return formatv("{0:x-4}:{1:x-4}", unsigned(Maker), Device);
}

/// Returns null for what is no GPU, or is one of a GPU's other functions.
static const Family *findFamily(Vendor Maker, StringRef Name) {
  if (!Name.contains('[') || Name.contains("Audio") ||
      Name.contains("NVSwitch"))
    return nullptr;
  ArrayRef<Family> Families;
  if (Maker == Vendor::AMD)
    Families = AMDFamilies;
  else if (Maker == Vendor::NVIDIA)
    Families = NVIDIAFamilies;
  const Family *Found = find_if(
      Families, [&](const Family &F) { return Name.starts_with(F.Prefix); });
  return Found == Families.end() ? nullptr : Found;
}

StringRef Accelerator::getCodeName() const {
  return StringRef(Name).split('[').first.trim();
}

StringRef Accelerator::getTriple() const {
  if (Id.Maker == Vendor::Graphcore)
    return "colossus-graphcore-unknown-elf";
  return Id.Maker == Vendor::AMD ? "amdgcn-amd-amdhsa" : "nvptx64-nvidia-cuda";
}

std::string Accelerator::getCapabilities() const {
  if (const auto *IPU = ipu::Architecture::fromName(Arch))
    return formatv("tiles={0} workers={1} tile-memory={2} fp16{3}",
                   IPU->TilesPerIPU, ipu::NumWorkers, IPU->memorySize(),
                   IPU->Kind == ipu::ArchKind::IPU21 ? " fp8" : "");
  if (Id.Maker == Vendor::NVIDIA)
    return formatv("compute={0}.{1}", Arch.substr(strlen("sm_")).drop_back(),
                   Arch.back());

  unsigned Features = AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(Arch));
  return formatv("wave64{0}{1}{2}",
                 Features & AMDGPU::FEATURE_WAVE32 ? " wave32" : "",
                 Features & AMDGPU::FEATURE_SRAMECC ? " sramecc" : "",
                 Features & AMDGPU::FEATURE_XNACK ? " xnack" : "");
}

bool Accelerator::isCalled(StringRef Text) const {
  auto Squeeze = [](StringRef Words) {
    std::string Result = Words.lower();
    llvm::erase(Result, ' ');
    return Result;
  };
  // "GV100GL" is also GV100, "Arcturus GL-XL" Arcturus, "Colossus GC2" GC2.
  StringRef Code = getCodeName(), Chip = Code.split(' ').second;
  if (Id.Maker == Vendor::AMD)
    Chip = findFamily(Id.Maker, Name)->Prefix;
  else if (Id.Maker == Vendor::NVIDIA)
    Chip = Code.take_front(strlen("GV100"));
  StringRef Product = StringRef(Name).split('[').second.split(']').first;
  return PCIId::parse(Text) == Id ||
         is_contained(
             {Squeeze(Arch), Squeeze(Code), Squeeze(Chip), Squeeze(Product)},
             Squeeze(Text));
}

static const Accelerator *findModel(ArrayRef<Accelerator> Models, PCIId Id) {
  const Accelerator *Found =
      find_if(Models, [&](const Accelerator &A) { return A.Id == Id; });
  return Found == Models.end() ? nullptr : Found;
}

/// In pci.ids, a vendor's line is followed by a line for each of its devices,
/// which starts with one tab. Each holds an id, two spaces and a name.
static void addGPUs(StringRef Ids, std::vector<Accelerator> &Models) {
  std::optional<uint16_t> Maker;
  for (StringRef Line : split(Ids, '\n')) {
    if (Line.empty() || Line.starts_with("#"))
      continue;
    auto [Number, Name] = Line.split("  ");
    if (!Number.consume_front("\t")) {
      Maker = parseHex(Number);
      continue;
    }
    std::optional<uint16_t> Device = parseHex(Number);
    if (!Maker || !Device)
      continue;
    PCIId Id{Vendor(*Maker), *Device};
    if (const Family *F = findFamily(Id.Maker, Name);
        F && !findModel(Models, Id))
      Models.push_back({Id, F->Arch, Name.str()});
  }
}

std::vector<Accelerator> offload::getKnownAccelerators() {
  std::vector<Accelerator> Models;
  for (const ipu::Card &Card : ipu::Cards)
    Models.push_back({{Vendor::Graphcore, Card.DeviceId},
                      ipu::Architecture::get(Card.Arch).Name,
                      Card.Name.str()});
  for (StringRef Path :
       {"/usr/share/misc/pci.ids", "/usr/share/hwdata/pci.ids"})
    if (auto Ids = MemoryBuffer::getFile(Path))
      addGPUs((*Ids)->getBuffer(), Models);
  addGPUs(NewerIds, Models);
  return Models;
}

std::string offload::getDefaultSysfs() {
  return sys::Process::GetEnv("OFFLOAD_ARCH_SYSFS").value_or(LinuxSysfs.str());
}

static std::optional<PCIId> readId(StringRef Device) {
  // Linux gives these files a size that is not theirs.
  auto File = MemoryBuffer::getFileAsStream(Device + "/uevent");
  if (!File)
    return std::nullopt;
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front_insensitive("PCI_ID="))
      return PCIId::parse(Line.trim());
  return std::nullopt;
}

Expected<std::vector<Accelerator>> offload::findAccelerators(StringRef Sysfs) {
  std::vector<std::string> Devices;
  std::error_code EC;
  for (sys::fs::directory_iterator I(Sysfs, EC), End; !EC && I != End;
       I.increment(EC))
    Devices.push_back(I->path());
  // A machine need not have a PCI bus.
  if (EC && Sysfs != LinuxSysfs)
    return createFileError(Sysfs, EC);
  sort(Devices);

  std::vector<Accelerator> Models = getKnownAccelerators(), Found;
  for (StringRef Device : Devices)
    if (std::optional<PCIId> Id = readId(Device))
      if (const Accelerator *Model = findModel(Models, *Id))
        Found.push_back(*Model);
  return Found;
}
