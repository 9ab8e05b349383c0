//===-- CoreDevice.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CORE_COREDEVICE_H
#define IPU_ACCESS_CORE_COREDEVICE_H

#include "ipu/access/Dump.h"
#include "ipu/access/Findings.h"
#include "ipu/access/core/CoreFormat.h"
#include <map>

namespace ipu::core {

/// What a core file holds. It has been checked: a tile that is held has all its
/// pages, and those exist.
struct Contents {
  struct Program {
    std::string Name, Digest;
  };
  struct Tile : TileDump {
    std::shared_ptr<const Program> Ran;
    TileProfile Profile;
    std::vector<BranchOutcome> Branches;
    TileChecks Checks;
  };

  /// Without the idle ones.
  std::map<unsigned, Tile> Tiles;
  /// They stay packed until they are read.
  std::vector<Record> Pages;
  /// By IPU and offset.
  std::map<std::pair<unsigned, uint32_t>, uint32_t> Configuration;
  std::vector<Simulation::Barrier> Barriers;
};

/// A saved device. It answers every question as that did, and changes nothing.
class CoreDevice final : public Device, private Simulation {
public:
  CoreDevice(DeviceSpec Spec, Contents Saved);

  Simulation *simulation() override;
  void setLog(Log) override {}

  llvm::Error adopt(const TileSet &Tiles,
                    std::shared_ptr<const Image> Program) override;
  std::shared_ptr<const Image> program(unsigned Tile) override;

  llvm::Error interrupt(const TileSet &Tiles) override {
    return spec().checkHas(Tiles);
  }
  llvm::Expected<bool> advance() override { return false; }
  DeviceEvents takeEvents() override { return {}; }
  TileSet tilesIn(TileState State) override;
  llvm::Expected<std::vector<TileStatus>> status(const TileSet &Tiles) override;

  llvm::Expected<std::vector<uint32_t>>
  readRegister(const TileSet &Tiles, unsigned Context, RegisterId Reg) override;
  llvm::Expected<std::vector<uint8_t>>
  readMemory(const TileSet &Tiles, uint64_t Address, uint64_t Size) override;
  llvm::Expected<uint32_t> readConfiguration(unsigned Ipu,
                                             uint32_t Offset) override;
  llvm::Expected<Dump> dump(const TileSet &Tiles) override;

  llvm::Error load(const TileSet &Tiles, std::shared_ptr<const Image>,
                   std::vector<std::string>) override {
    return refuse(Tiles);
  }
  llvm::Error kill(const TileSet &Tiles) override { return refuse(Tiles); }
  llvm::Error unload(const TileSet &Tiles) override { return refuse(Tiles); }
  llvm::Error resume(const TileSet &Tiles, RunPlan) override {
    return refuse(Tiles);
  }
  llvm::Error writeRegister(const TileSet &Tiles, unsigned, RegisterId,
                            uint32_t) override {
    return refuse(Tiles);
  }
  llvm::Error writeMemory(const TileSet &Tiles, uint64_t,
                          llvm::ArrayRef<uint8_t>) override {
    return refuse(Tiles);
  }
  llvm::Error beginCall(unsigned Tile, unsigned) override {
    return refuse(Tile);
  }
  llvm::Error endCall(unsigned Tile, unsigned, bool) override {
    return refuse(Tile);
  }
  llvm::Error addBreak(const TileSet &Tiles, uint64_t, const Break &) override {
    return refuse(Tiles);
  }
  llvm::Error removeBreak(const TileSet &Tiles, uint64_t,
                          const Break &) override {
    return refuse(Tiles);
  }
  llvm::Error addWatch(const TileSet &Tiles, const Watch &) override {
    return refuse(Tiles);
  }
  llvm::Error removeWatch(const TileSet &Tiles, unsigned) override {
    return refuse(Tiles);
  }

private:
  Counts counts(const TileSet &Tiles) override;
  std::vector<Barrier> barriers(const TileSet &Tiles) override;
  llvm::Expected<std::vector<TileProfile>>
  profiles(const TileSet &Tiles, ProfileRequest Request) override;
  llvm::Error resetProfiles(const TileSet &Tiles) override {
    return refuse(Tiles);
  }
  llvm::Expected<std::vector<std::vector<BranchOutcome>>>
  divergences(const TileSet &Tiles, const TileSet &Others) override;
  llvm::Error changeChecks(const TileSet &Tiles, CheckChange) override {
    return refuse(Tiles);
  }
  llvm::Expected<std::vector<TileChecks>> checks(const TileSet &Tiles) override;

  llvm::Error refuse(const TileSet &Tiles) const {
    return Tiles.empty() ? llvm::Error::success() : spec().checkChanges();
  }
  const Contents::Tile &get(unsigned Tile) const;
  llvm::Error checkReadable(const TileSet &Tiles) const;
  /// Needs the lock, and is valid until the next call.
  llvm::Expected<llvm::StringRef> getPage(uint32_t Number);

  const Contents Saved;
  std::map<TileState, TileSet> ByState;

  /// Guards the rest.
  std::mutex Mutex;
  std::vector<std::shared_ptr<const Image>> Programs;
  /// Some of the records of pages, by their index.
  std::map<size_t, std::string> Unpacked;
};

} // namespace ipu::core

#endif // IPU_ACCESS_CORE_COREDEVICE_H
