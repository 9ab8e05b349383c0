//===-- Device.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Driver.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/poplar/link/HostLink.h"
#include "llvm/ADT/Sequence.h"
#include <poplar/DeviceManager.hpp>
#include <poplar/IPUModel.hpp>

using namespace poplar;
using namespace poplar::core;

/// The manager offers as many single chips, and groups of them.
static constexpr unsigned OfferedIPUs = 16;

static std::optional<ipu::DeviceSpec> findChosenDevice() {
  llvm::StringRef Name = getenv(ipu::DeviceVariable);
  if (Name.trim().empty())
    return std::nullopt;
  llvm::Expected<ipu::DeviceSpec> Spec = ipu::DeviceSpec::parse(Name);
  if (!Spec)
    fail<invalid_option>("{0}: {1}", ipu::DeviceVariable,
                         llvm::toString(Spec.takeError()));
  if (Spec->Kind != ipu::DeviceKind::Simulator)
    fail<invalid_option>("{0}: a Poplar program needs a simulated device, and "
                         "{1} is none",
                         ipu::DeviceVariable, Name);
  return *Spec;
}

Device::Device() = default;

Device::Device(const Target &Shape, unsigned Id)
    : Shape(Shape), Id(Id), State(std::make_shared<DeviceState>()) {
  State->IsAttached = Shape.getTargetType() != TargetType::IPU;
}

Device Device::createCPUDevice(unsigned IPUs) {
  return {Target::createCPUTarget(false, IPUs), 0};
}

Device Device::createVirtualDevice(unsigned TilesPerIPU) const {
  if (TilesPerIPU > Shape.getTilesPerIPU())
    fail<invalid_machine_model>("a device of {0} tiles has no virtual one of "
                                "{1}",
                                Shape.getTilesPerIPU(), TilesPerIPU);
  Device Part = *this;
  Part.Shape = Shape.createVirtualTarget(Shape.getNumIPUs(), TilesPerIPU);
  return Part;
}

bool Device::attach() const {
  static std::once_flag HasSaid;
  if (State && Shape.getTargetType() == TargetType::IPU)
    std::call_once(HasSaid, [&] {
      std::cerr << "poplar: this device is a simulated "
                << Shape.getTargetArchString() << ", not hardware\n";
    });
  return State && (State->IsAttached = true);
}

void Device::detach() const {
  if (!State)
    return;
  State->IsAttached = false;
  if (std::shared_ptr<Session> Loaded = State->Loaded.lock())
    Loaded->displace();
}

bool Device::isAttached() const { return State && State->IsAttached; }

std::vector<unsigned> Device::getDriverIDs() const {
  auto All = llvm::seq(Shape.getNumIPUs());
  return Shape.getNumIPUs() == 1
             ? std::vector{Id}
             : std::vector<unsigned>(All.begin(), All.end());
}

DeviceManager::DeviceManager() {
  std::optional<ipu::DeviceSpec> Chosen = findChosenDevice();
  const ipu::Architecture &Arch =
      Chosen ? *Chosen->Arch : ipu::Architecture::all().back();
  for (unsigned IPUs = 1; IPUs <= ipu::MaxIPUs; IPUs *= 2)
    for (unsigned Used = 0; Used < OfferedIPUs; Used += IPUs)
      All.emplace_back(TargetType::IPU, Arch.Name.data(), IPUs,
                       Chosen ? Chosen->TilesPerIPU : Arch.TilesPerIPU);
}

/// Each call makes new chips, since a program that wants two devices takes the
/// first that attaches, twice.
std::vector<Device> DeviceManager::getDevices(const OptionFlags &) const {
  std::vector<Device> Found;
  for (const Target &Shape : All)
    Found.emplace_back(Shape, Found.size());
  return Found;
}

std::vector<Device> DeviceManager::getDevices(TargetType Kind, unsigned IPUs,
                                              const OptionFlags &) const {
  if (Kind == TargetType::CPU)
    return {Device::createCPUDevice(IPUs)};
  if (Kind == TargetType::IPU_MODEL) {
    IPUModel Model;
    Model.numIPUs = IPUs;
    return {Model.createDevice()};
  }
  std::vector<Device> Found = getDevices();
  llvm::erase_if(Found, [&](const Device &Dev) {
    return Dev.getTarget().getNumIPUs() != IPUs;
  });
  return Found;
}

Device DeviceManager::getDevice(unsigned Id, const OptionFlags &) const {
  if (Id >= All.size())
    fail<runtime_error>("there is no device {0}: the devices are 0 to {1}", Id,
                        All.size() - 1);
  return {All[Id], Id};
}

IPUModel::IPUModel(const char *Version) : IPUVersion(Version) {
  Target Chip = Target::createIPUTarget(1, Version);
  tilesPerIPU = Chip.getTilesPerIPU();
  if (std::optional<ipu::DeviceSpec> Chosen = findChosenDevice())
    tilesPerIPU = std::min(tilesPerIPU, Chosen->TilesPerIPU);
  numWorkerContexts = Chip.getNumWorkerContexts();
  memoryBytesPerTile = Chip.getBytesPerTile();
  tileClockFrequency = Chip.getTileClockFrequency();
}

Device IPUModel::createDevice(const OptionFlags &, bool, unsigned Id) const {
  Target Shape(TargetType::IPU_MODEL, IPUVersion, numIPUs, tilesPerIPU);
  if (numWorkerContexts != Shape.getNumWorkerContexts() ||
      memoryBytesPerTile != Shape.getBytesPerTile())
    fail<invalid_machine_model>("a simulated {0} has {1} workers and {2} bytes "
                                "on each tile, which cannot be changed",
                                IPUVersion, Shape.getNumWorkerContexts(),
                                Shape.getBytesPerTile());
  return {Shape, Id == ~0u ? 0 : Id};
}
