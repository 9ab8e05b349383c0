//===-- CoreWriter.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Dump.h"
#include "ipu/access/Findings.h"
#include "ipu/access/Loading.h"
#include "ipu/access/SelfTest.h"
#include "ipu/access/core/Core.h"
#include "ipu/access/core/Core.pb.h"
#include "ipu/access/core/CoreFormat.h"
#include "ipu/access/remote/Wire.h"
#include "ipu/arch/SocRegisters.h"
#include "ipu/support/Errors.h"
#include "ipu/support/FileNames.h"
#include "ipu/support/Files.h"

using namespace ipu;
using namespace ipu::core;
using namespace llvm;

namespace {
class CoreWriter {
public:
  CoreWriter(Device &Dev, const CoreRequest &Request, raw_ostream &OS)
      : Dev(Dev), Request(Request), Records(OS) {}

  Expected<SavedCore> write();

private:
  void addNotes();
  Error addConfiguration(unsigned Ipu);
  Error addPrograms();
  Error addTiles(const TileSet &Tiles);
  uint32_t addPage(StringRef Page);
  Error flushIfLarge(const google::protobuf::MessageLite &Added);
  Error flush();

  Device &Dev;
  const CoreRequest &Request;
  RecordWriter Records;
  PageNumbers Numbers;
  /// What has yet to be written.
  wire::Facts Facts;
  std::string Pages;
  uint64_t PendingBytes = 0, FactBytes = 0;
  SavedCore Summary;
};
} // namespace

Error CoreWriter::flush() {
  std::string Bytes = std::exchange(Facts, {}).SerializeAsString();
  PendingBytes = 0;
  FactBytes += Bytes.size();
  if (Bytes.size() > LargestRecord ||
      FactBytes > getMostFactBytes(Dev.spec().tileCount()))
    return makeError("the tiles' profiles are too large for a core file");
  Records.write(RecordKind::Facts, Bytes);
  return Error::success();
}

Error CoreWriter::flushIfLarge(const google::protobuf::MessageLite &Added) {
  PendingBytes += Added.ByteSizeLong();
  // The rest has room for a tile that has run all over its memory.
  return PendingBytes > LargestRecord / 32 ? flush() : Error::success();
}

void CoreWriter::addNotes() {
  const CoreNotes &Notes = Request.Notes;
  wire::Facts::Notes &M = *Facts.mutable_notes();
  M.set_executable(Notes.Executable);
  M.set_attached(Notes.Attached.str());
  M.set_selected_tile(Notes.SelectedTile);
  if (Notes.SelectedContext)
    M.set_selected_context(*Notes.SelectedContext);
  M.set_out_of_time(Notes.OutOfTime);
  for (const auto &[Kind, Tiles] : Notes.Pauses) {
    wire::Facts::Notes::Pause &Pause = *M.add_pauses();
    Pause.set_tiles(Tiles.str());
    Pause.set_cause(toWire(Kind));
    Pause.set_description(StopCause(Kind).describe(Exception::NONE));
  }
}

Error CoreWriter::addConfiguration(unsigned Ipu) {
  const Architecture &Arch = *Dev.spec().Arch;
  std::vector<uint32_t> Offsets;
  for (SocBlock Block : SocBlocks)
    for (const SocRegister &Reg : getSocRegisters(Arch, Block))
      if (Reg.Offset)
        Offsets.push_back(*Reg.Offset);
  append_range(Offsets, getSelfTestOffsets(Dev.spec()));
  Expected<std::vector<uint32_t>> Values = Dev.readConfigurations(Ipu, Offsets);
  if (!Values)
    return Values.takeError();
  wire::Facts::Configuration &M = *Facts.add_configurations();
  M.set_ipu(Ipu);
  M.mutable_offsets()->Add(Offsets.begin(), Offsets.end());
  M.mutable_values()->Add(Values->begin(), Values->end());
  return flushIfLarge(M);
}

Error CoreWriter::addPrograms() {
  for (const auto &[Code, Tiles] : groupByImage(Dev.tiles(), Dev)) {
    wire::Facts::Program &M = *Facts.add_programs();
    M.set_tiles(Tiles.str());
    M.set_name(Code->getFile().getBufferIdentifier().str());
    M.set_digest(Code->getDigest());
    if (Error E = flushIfLarge(M))
      return E;
  }
  return Error::success();
}

uint32_t CoreWriter::addPage(StringRef Page) {
  auto [Number, IsNew] = Numbers.insert(Page);
  if (IsNew)
    Pages += Page;
  if (Pages.size() == PagesPerRecord * DumpPageSize)
    Records.write(RecordKind::Pages, std::exchange(Pages, {}));
  return Number;
}

/// With these the first release reads the file too, so it keeps its version.
static void addWords(wire::Status &M, const TileStatus &Status) {
  for (auto [Stored, Context] : zip(*M.mutable_contexts(), Status.Contexts))
    if (Stored.has_cause())
      Stored.set_description(Context.Cause.describe(Context.Type));
}

/// Counts that have no room are left out, since they matter least.
static wire::Result::Profile toWireWithin(const TileProfile &Profile,
                                          const DeviceSpec &Spec) {
  wire::Result::Profile M = toWire(Profile);
  uint64_t Share = getMostFactBytes(Spec.tileCount()) / Spec.tileCount();
  if (M.ByteSizeLong() > std::min<uint64_t>(Share, LargestRecord) / 2) {
    M.clear_stacks();
    M.clear_runs();
    M.clear_senders();
  }
  return M;
}

Error CoreWriter::addTiles(const TileSet &Tiles) {
  Expected<Dump> Read = Dev.dump(Tiles);
  if (!Read)
    return Read.takeError();
  std::vector<TileProfile> Profiles;
  std::vector<std::vector<BranchOutcome>> Branches;
  std::vector<TileChecks> Checks;
  if (Simulation *Sim = Dev.simulation()) {
    if (Error E = Sim->profiles(Tiles, {}).moveInto(Profiles))
      return E;
    if (Error E = Sim->divergences(Tiles, {}).moveInto(Branches))
      return E;
    if (Error E = Sim->checks(Tiles).moveInto(Checks))
      return E;
  }
  std::vector<uint32_t> Renumbered;
  for (size_t Number = 0; Number != Read->pageCount(); ++Number)
    Renumbered.push_back(addPage(Read->page(Number)));

  for (auto [Index, Tile, One] : enumerate(Tiles, Read->Tiles)) {
    if (Request.Monitor)
      if (Error E = Request.Monitor(Tile))
        return E;
    (One.Status.Held ? Summary.Complete : Summary.Unread).insert(Tile);
    if (Request.Amend && One.Status.Held)
      Request.Amend(Tile, One.Status);
    for (uint32_t &Page : One.Pages)
      Page = Renumbered[Page];
    wire::Facts::Tile &M = *Facts.add_tiles();
    M.set_number(Tile);
    *M.mutable_dump() = toWire(One);
    addWords(*M.mutable_dump()->mutable_status(), One.Status);
    if (Dev.simulation()) {
      *M.mutable_profile() = toWireWithin(Profiles[Index], Dev.spec());
      *M.mutable_branches() = toWire(Branches[Index]);
      if (Checks[Index].Enabled)
        *M.mutable_checks() = toWire(Checks[Index]);
    }
    if (Error E = flushIfLarge(M))
      return E;
  }
  return Error::success();
}

Expected<SavedCore> CoreWriter::write() {
  std::unique_lock<FairMutex> Moment = Dev.stopTime();
  *Facts.mutable_device() = toWire(Dev.spec());
  addNotes();
  if (Error E = flush())
    return E;
  if (Error E = addPrograms())
    return E;

  // A card takes seconds for a tile, and the user may want to cancel.
  unsigned Batch = Dev.simulation() ? MostTilesInDump : 1;
  TileSet Left = Dev.tiles() - Dev.tilesIn(TileState::Idle);
  while (!Left.empty()) {
    TileSet Some;
    unsigned Programs = 0;
    for (unsigned Tile : Left) {
      Some.insert(Tile);
      if (Dev.program(Tile) && ++Programs == Batch)
        break;
    }
    Left -= Some;
    if (Error E = addTiles(Some))
      return E;
  }
  // These show the last instruction that was injected, which until now has
  // depended on what was read before.
  for (unsigned Ipu = 0; Ipu != Dev.spec().IPUs; ++Ipu)
    if (Error E = addConfiguration(Ipu))
      return E;
  if (Simulation *Sim = Dev.simulation())
    for (const Simulation::Barrier &Barrier : Sim->barriers(Dev.tiles()))
      *Facts.add_barriers() = toWire(Barrier);
  // Asking for barriers cannot fail, even once a server has gone.
  if (Error E = Dev.status({}).takeError())
    return E;

  if (Error E = flush())
    return E;
  if (!Pages.empty())
    Records.write(RecordKind::Pages, Pages);
  Records.write(RecordKind::End, "");
  return Summary;
}

Expected<SavedCore> ipu::writeCore(Device &Dev, const CoreRequest &Request,
                                   raw_ostream &OS) {
  uint64_t Start = OS.tell();
  Expected<SavedCore> Saved = CoreWriter(Dev, Request, OS).write();
  if (Saved)
    Saved->Bytes = OS.tell() - Start;
  return Saved;
}

Error ipu::checkCoreName(StringRef Path) {
  return checkExtension(Path, {}, "name a core file .core, for example");
}

Expected<SavedCore> ipu::saveCore(Device &Dev, const CoreRequest &Request,
                                  StringRef Path) {
  if (Error E = checkCoreName(Path))
    return E;
  SavedCore Saved;
  if (Error E = replaceFile(Path, [&](raw_ostream &OS) {
        return writeCore(Dev, Request, OS).moveInto(Saved);
      }))
    return E;
  return Saved;
}
