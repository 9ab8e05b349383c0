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
#include "llvm/Support/Path.h"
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

/// The 128 ids from First, which NVIDIA keeps for the cards of one chip.
struct IdBlock {
  uint16_t First;
  StringLiteral Chip;
};
} // namespace

// The first that matches wins.
static constexpr Family AMDFamilies[] = {
    // pci.ids gives these the code name of the generation before.
    {"Aqua Vanjaram [Instinct MI35", "gfx950"},
    {"Hawaii", "gfx701"},
    {"Fiji", "gfx803"},
    {"Ellesmere", "gfx803"},
    {"Vega 10", "gfx900"},
    {"Vega 20", "gfx906"},
    {"Arcturus", "gfx908"},
    {"Aldebaran", "gfx90a"},
    {"Aqua Vanjaram", "gfx942"},
    {"Navi 10", "gfx1010"},
    {"Navi 12", "gfx1011"},
    {"Navi 14", "gfx1012"},
    {"Navi 21", "gfx1030"},
    {"Navi 22", "gfx1031"},
    {"Navi 23", "gfx1032"},
    {"Navi 24", "gfx1034"},
    {"Navi 31", "gfx1100"},
    {"Navi 32", "gfx1101"},
    {"Navi 33", "gfx1102"},
    {"Navi 44", "gfx1200"},
    {"Navi 48", "gfx1201"}};
static constexpr Family NVIDIAFamilies[] = {
    {"GF100", "sm_20"},  {"GF110", "sm_20"},  {"GK10", "sm_30"},
    {"GK110", "sm_35"},  {"GK180", "sm_35"},  {"GK208", "sm_35"},
    {"GK210", "sm_37"},  {"GM10", "sm_50"},   {"GM20", "sm_52"},
    {"GP100", "sm_60"},  {"GP10", "sm_61"},   {"GV100", "sm_70"},
    {"TU1", "sm_75"},    {"GA100", "sm_80"},  {"GA10", "sm_86"},
    {"AD10", "sm_89"},   {"GH100", "sm_90"},  {"GB100", "sm_100"},
    {"GB102", "sm_100"}, {"GB110", "sm_103"}, {"GB20B", "sm_121"},
    {"GB20", "sm_120"}};

// Inferred from pci.ids. They serve for cards that no list has yet.
static constexpr IdBlock NVIDIABlocks[] = {
    {0x2080, "GA100"}, {0x2200, "GA102"}, {0x2300, "GH100"}, {0x2400, "GA103"},
    {0x2480, "GA104"}, {0x2500, "GA106"}, {0x2580, "GA107"}, {0x2680, "AD102"},
    {0x2700, "AD103"}, {0x2780, "AD104"}, {0x2800, "AD106"}, {0x2880, "AD107"},
    {0x2900, "GB100"}, {0x2980, "GB102"}, {0x2b80, "GB202"}, {0x2c00, "GB203"},
    {0x2d00, "GB206"}, {0x2d80, "GB207"}, {0x2e00, "GB20B"}, {0x2f00, "GB205"},
    {0x3180, "GB110"}};

// Cards that Debian 12's pci.ids lacks, or has no product for.
static constexpr StringLiteral NewerIds = R"(
1002  AMD
	7448  Navi 31 [Radeon Pro W7900]
	745e  Navi 31 [Radeon Pro W7800]
	7460  Navi 32 [Radeon Pro V710]
	7461  Navi 32 [Radeon Pro V710]
	7470  Navi 32 [Radeon Pro W7700]
	747e  Navi 32 [Radeon RX 7700 XT / RX 7800 XT]
	7480  Navi 33 [Radeon RX 7600 / RX 7600 XT / Pro W7600]
	74a0  Aqua Vanjaram [Instinct MI300A]
	74a1  Aqua Vanjaram [Instinct MI300X]
	74a2  Aqua Vanjaram [Instinct MI308X]
	74a5  Aqua Vanjaram [Instinct MI325X]
	74a9  Aqua Vanjaram [Instinct MI300X HF]
	74b5  Aqua Vanjaram [Instinct MI300X VF]
	74b9  Aqua Vanjaram [Instinct MI325X VF]
	74bd  Aqua Vanjaram [Instinct MI300X HF]
	7550  Navi 48 [Radeon RX 9070 / RX 9070 XT]
	7551  Navi 48 [Radeon AI Pro R9700]
	7590  Navi 44 [Radeon RX 9060 XT]
	75a0  Aqua Vanjaram [Instinct MI350X]
	75a3  Aqua Vanjaram [Instinct MI355X]
	75a8  Aqua Vanjaram [Instinct MI350P]
10de  NVIDIA
	2321  GH100 [H100L / H100 NVL]
	2329  GH100 [H20]
	2335  GH100 [H200]
	233b  GH100 [H200 NVL]
	2342  GH100 [GH200]
	26b2  AD102GL [RTX 5000 Ada Generation]
	26b9  AD102GL [L40S]
	26ba  AD102GL [L20]
	27b6  AD104GL [L2]
	2901  GB100 [B200]
	2941  GB100 [GB200]
	29bc  GB102 [B100]
	2b85  GB202 [GeForce RTX 5090]
	2bb1  GB202GL [RTX PRO 6000 Blackwell Workstation Edition]
	2bb5  GB202GL [RTX PRO 6000 Blackwell Server Edition]
	2c02  GB203 [GeForce RTX 5080]
	2c05  GB203 [GeForce RTX 5070 Ti]
	2d05  GB206 [GeForce RTX 5060]
	2e12  GB20B [GB10]
	2f04  GB205 [GeForce RTX 5070]
	3182  GB110 [B300]
	31c2  GB110 [GB300]
)";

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
  for (StringRef Other : {"Audio", "NVSwitch", "PCI bridge", "Port of", "USB"})
    if (Name.contains(Other))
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

  // LLVM 19 does not know gfx950, which is like gfx942 in these respects.
  unsigned Features = AMDGPU::getArchAttrAMDGCN(
      AMDGPU::parseArchAMDGCN(Arch == "gfx950" ? "gfx942" : Arch));
  return formatv("wave64{0}{1}{2}",
                 Features & AMDGPU::FEATURE_WAVE32 ? " wave32" : "",
                 Features & AMDGPU::FEATURE_SRAMECC ? " sramecc" : "",
                 Features & AMDGPU::FEATURE_XNACK ? " xnack" : "");
}

/// Letter case, spaces and hyphens make no difference to a name.
static std::string squeeze(StringRef Words) {
  std::string Result = Words.lower();
  erase_if(Result, [](char C) { return C == ' ' || C == '-'; });
  return Result;
}

static StringRef getProducts(const Accelerator &Model) {
  return StringRef(Model.Name).split('[').second.split(']').first;
}

/// Whether \p Name, squeezed, is its architecture, code name or product.
static bool isCalled(const Accelerator &Model, StringRef Name) {
  // "GV100GL" is also GV100, "Arcturus GL-XL" Arcturus, "Colossus GC2" GC2.
  StringRef Code = Model.getCodeName(), Chip = Code.split(' ').second;
  if (Model.Id.Maker == Vendor::AMD)
    Chip = findFamily(Vendor::AMD, Model.Name)->Prefix;
  else if (Model.Id.Maker == Vendor::NVIDIA)
    Chip = Code.take_front(strlen("GV100"));
  return is_contained({squeeze(Model.Arch), squeeze(Code), squeeze(Chip),
                       squeeze(getProducts(Model))},
                      Name);
}

/// Whether \p Name, squeezed, is some words in a row of its products' names.
static bool isPartlyCalled(const Accelerator &Model, StringRef Name) {
  SmallVector<StringRef> Words;
  SplitString(getProducts(Model), Words, " -/");
  for (ArrayRef<StringRef> Rest = Words; !Rest.empty(); Rest = Rest.slice(1)) {
    StringRef Left = Name;
    for (StringRef Word : Rest) {
      if (!Left.consume_front_insensitive(Word))
        break;
      if (Left.empty())
        return true;
    }
  }
  return false;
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

/// Every model that we or the system's pci.ids know.
static std::vector<Accelerator> getKnownModels() {
  std::vector<Accelerator> Models;
  for (const ipu::Card &Card : ipu::Cards)
    Models.push_back({{Vendor::Graphcore, Card.DeviceId},
                      ipu::Architecture::get(Card.Arch).Name,
                      Card.Name.str()});
  addGPUs(NewerIds, Models);
  // The tarball has a copy, for systems that have none.
  std::string Self = sys::fs::getMainExecutable("offload-arch", nullptr);
  std::string Own = (sys::path::parent_path(Self) + "/../share/pci.ids").str();
  for (StringRef Path :
       {"/usr/share/misc/pci.ids", "/usr/share/hwdata/pci.ids", Own.c_str()})
    if (auto Ids = MemoryBuffer::getFile(Path))
      addGPUs((*Ids)->getBuffer(), Models);
  sort(Models, [](const Accelerator &A, const Accelerator &B) {
    return std::tie(A.Id.Maker, A.Id.Device) <
           std::tie(B.Id.Maker, B.Id.Device);
  });
  return Models;
}

static std::optional<Accelerator> identify(ArrayRef<Accelerator> Models,
                                           PCIId Id) {
  if (const Accelerator *Model = findModel(Models, Id))
    return *Model;
  if (Id.Maker == Vendor::Graphcore)
    return Accelerator{Id, ipu::Architecture::get(ipu::AssumedCardArch).Name,
                       "Colossus", /*IsAssumed=*/true};
  if (Id.Maker == Vendor::NVIDIA)
    for (const IdBlock &Block : NVIDIABlocks)
      if (Id.Device / 128 == Block.First / 128)
        return Accelerator{Id, findFamily(Id.Maker, Block.Chip)->Arch,
                           Block.Chip.str()};
  return std::nullopt;
}

std::vector<Accelerator> offload::lookUpAccelerators(StringRef Text) {
  std::vector<Accelerator> Models = getKnownModels(), Found;
  if (std::optional<PCIId> Id = PCIId::parse(Text)) {
    if (std::optional<Accelerator> Model = identify(Models, *Id))
      Found.push_back(*Model);
    return Found;
  }

  // The vendors' own tools put their name in front.
  std::string Squeezed = squeeze(Text);
  StringRef Name = Squeezed;
  for (StringRef Maker : {"amd", "graphcore", "nvidia"})
    Name.consume_front(Maker);
  if (Name.empty())
    return Found;
  copy_if(Models, std::back_inserter(Found),
          [&](const Accelerator &A) { return isCalled(A, Name); });
  // Without a number, a word such as "Tesla" names no product.
  if (Found.empty() && any_of(Name, isDigit))
    copy_if(Models, std::back_inserter(Found),
            [&](const Accelerator &A) { return isPartlyCalled(A, Name); });
  return Found;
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

  std::vector<Accelerator> Models = getKnownModels(), Found;
  for (StringRef Device : Devices)
    if (std::optional<PCIId> Id = readId(Device))
      if (std::optional<Accelerator> Model = identify(Models, *Id))
        Found.push_back(*Model);
  return Found;
}
