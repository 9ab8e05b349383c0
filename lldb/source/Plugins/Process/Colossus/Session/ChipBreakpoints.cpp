//===-- ChipBreakpoints.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ChipBreakpoints.h"
#include "ipu/access/Loading.h"
#include "ipu/analysis/arrays/Tensors.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "lldb/Core/Debugger.h"

using namespace lldb_private::colossus;
using ipu::TileSet;

TileSet ChipBreakpoint::GetPlacedTiles() const {
  TileSet tiles;
  for (const auto &[address, at] : placed)
    tiles |= at;
  return tiles;
}

std::string ChipBreakpoint::GetName() const {
  return llvm::formatv("ipu {0} {1}", is_watch ? "watch" : "break", id);
}

ipu::Condition ChipBreakpoints::MakeCondition(const ChipBreakpoint &breakpoint,
                                              unsigned tile,
                                              lldb::addr_t address) {
  std::vector<ipu::Condition::Step> steps;
  if (breakpoint.condition)
    steps = m_inspector.CompileCondition(*breakpoint.condition, tile, address);
  // If it is too long for the device, every hit is judged here.
  return llvm::expectedToStdOptional(
             ipu::Condition::create(std::move(steps), breakpoint.contexts))
      .value_or(ipu::Condition());
}

static void AddTrap(std::vector<ChipTrap> &traps, ChipTrap added) {
  auto same = llvm::find_if(traps, [&](const ChipTrap &trap) {
    return trap.address == added.address && trap.condition == added.condition;
  });
  if (same == traps.end())
    traps.push_back(std::move(added));
  else
    same->tiles |= added.tiles;
}

llvm::Error ChipBreakpoints::PlaceTraps(ChipBreakpoint &breakpoint,
                                        const TileSet &tiles) {
  ipu::Device &device = m_connection.GetDevice();
  std::vector<ChipTrap> places;
  std::string cause;
  for (const ipu::ImageGroup &group : groupByImage(tiles, device)) {
    llvm::Expected<std::vector<lldb::addr_t>> addresses =
        m_inspector.FindCode(breakpoint.location, group.Tiles.front());
    if (!addresses)
      return addresses.takeError();
    if (addresses->empty() && places.empty() && cause.empty())
      cause = ipu::explainMissing(ipu::DebugDetail::Lines,
                                  *device.program(group.Tiles.front()));
    for (lldb::addr_t address : *addresses) {
      address = m_connection.PlaceBreakpoint(group.Tiles.front(), address);
      AddTrap(places,
              {address, MakeCondition(breakpoint, group.Tiles.front(), address),
               group.Tiles});
    }
  }
  if (places.empty())
    return ipu::makeError(
        "{0}",
        ipu::withCause(
            llvm::formatv("no function, source line or address '{0}' is in the "
                          "code of {1}",
                          breakpoint.location, tiles.describe()),
            cause));
  for (const ChipTrap &trap : places) {
    if (llvm::Error error = device.addBreak(trap.tiles, trap.address,
                                            ipu::Break(trap.condition)))
      return error;
    breakpoint.placed[trap.address] |= trap.tiles;
    AddTrap(breakpoint.traps, trap);
  }
  return llvm::Error::success();
}

/// The tiles on which to watch each address and size.
using WatchPlaces = std::map<std::pair<uint64_t, uint64_t>, TileSet>;

/// Fails with \p otherwise unless \p text is a part of a graph's tensor.
static llvm::Expected<WatchPlaces> LocateTensor(ipu::Device &device,
                                                llvm::StringRef text,
                                                const TileSet &tiles,
                                                llvm::StringRef otherwise) {
  auto tensors =
      llvm::expectedToOptional(ipu::GraphTensors::open(device, tiles.front()));
  if (!tensors || !tensors->isNamed(text))
    return llvm::createStringError(otherwise);
  llvm::Expected<ipu::TensorPart> part = tensors->find(text);
  if (!part)
    return part.takeError();
  auto pieces = tensors->locate(*part);
  if (!pieces)
    return pieces.takeError();

  std::map<unsigned, std::pair<uint64_t, uint64_t>> by_tile;
  const ipu::GraphMap &graph = tensors->getGraph();
  const unsigned stride = graph.getTilesPerReplica();
  for (unsigned replica = 0; replica != graph.getReplicas(); ++replica)
    for (const ipu::GraphTensors::Piece &piece : *pieces)
      if (unsigned tile = replica * stride + piece.Tile % stride;
          tiles.contains(tile)) {
        auto &[address, size] =
            by_tile.try_emplace(tile, piece.Address, 0).first->second;
        if (address + size != piece.Address)
          return ipu::makeError("'{0}' is not in one place on tile {1}; watch "
                                "a row or an element of it",
                                text, tile);
        size += piece.Size;
      }
  if (by_tile.empty())
    return ipu::makeError("no part of '{0}' is on {1}", text,
                          tiles.describeBriefly());
  WatchPlaces places;
  for (const auto &[tile, bytes] : by_tile)
    places[bytes].insert(tile);
  return places;
}

/// \p skipped has the tiles by the reason, which may be another on each.
static void WarnOfSkipped(DeviceConnection &connection,
                          const ChipBreakpoint &watch,
                          const std::map<std::string, TileSet> &skipped) {
  constexpr size_t most_reasons = 4;
  auto warn = [&](const TileSet &tiles, llvm::StringRef reason) {
    connection.Warn(watch.GetName() + " skips " + tiles.describeBriefly() +
                    ": " + ipu::printable(reason));
  };
  TileSet others;
  for (auto [index, entry] : llvm::enumerate(skipped))
    if (index < most_reasons)
      warn(entry.second, entry.first);
    else
      others |= entry.second;
  if (!others.empty())
    warn(others, "name one of them with -t to see why");
}

/// The device's id for a watch on the own bytes of a container. It is above
/// those of the watches that users see, so as to hide no hit of theirs.
static unsigned GetContainerWatchID(const ChipBreakpoint &watch, size_t index) {
  return ChipBreakpoints::g_first_watch_id + ((index + 1) << 20) + watch.id;
}

/// Makes a tile stop to be judged when a container may have moved its elements.
/// A card has no second watch for that.
static llvm::Error WatchContainers(ipu::Device &device,
                                   const ChipBreakpoint &watch,
                                   const TileSet &tiles) {
  if (!device.simulation())
    return llvm::Error::success();
  std::map<std::tuple<size_t, uint32_t, uint32_t>, TileSet> places;
  for (const auto &[tile, containers] : watch.containers)
    for (size_t i = 0; i != containers.size() && tiles.contains(tile); ++i)
      if (ipu::Image::Range bytes = containers[i].Object;
          !i || bytes.Begin != containers[i - 1].Object.Begin)
        places[{i, bytes.Begin, bytes.End - bytes.Begin}].insert(tile);
  for (const auto &[place, at] : places)
    if (auto [index, address, size] = place;
        llvm::Error error =
            device.addWatch(at, {GetContainerWatchID(watch, index), address,
                                 size, ipu::Watch::ChangingStores}))
      return error;
  return llvm::Error::success();
}

static llvm::Error UnwatchContainers(ipu::Device &device, ChipBreakpoint &watch,
                                     const TileSet &tiles) {
  size_t most = 0;
  for (unsigned tile : tiles)
    if (auto node = watch.containers.extract(tile))
      most = std::max(most, node.mapped().size());
  watch.moved -= tiles;
  for (size_t i = 0; i != most; ++i)
    if (llvm::Error error =
            device.removeWatch(tiles, GetContainerWatchID(watch, i)))
      return error;
  return llvm::Error::success();
}

llvm::Error ChipBreakpoints::PlaceWatches(ChipBreakpoint &breakpoint,
                                          const TileSet &tiles) {
  ipu::Device &device = m_connection.GetDevice();
  WatchPlaces places;
  if (uint64_t address;
      !llvm::StringRef(breakpoint.location).getAsInteger(0, address)) {
    places[{address, breakpoint.size}] = tiles;
  } else {
    llvm::Expected<std::vector<ipu::TileStatus>> statuses =
        device.status(tiles);
    if (!statuses)
      return statuses.takeError();
    TileExpression variable(breakpoint.location);
    std::string reason;
    std::map<std::string, TileSet> skipped;
    for (auto [tile, status] : llvm::zip(tiles, *statuses)) {
      // The workers that are to be watched may not have started.
      llvm::Expected<ipu::VariablePlace> bytes =
          m_inspector.Locate(variable, tile, status, ipu::AllContexts);
      if (!bytes) {
        reason = llvm::toString(bytes.takeError());
        skipped[reason].insert(tile);
        continue;
      }
      if (bytes->Field)
        return ipu::makeError("'{0}' is a bit-field, and a watch is for whole "
                              "bytes: watch what holds it",
                              breakpoint.location);
      places[{bytes->Begin, bytes->End - bytes->Begin}].insert(tile);
      breakpoint.containers[tile] = bytes->Owners;
      breakpoint.moved.erase(tile);
      breakpoint.owners.erase(tile);
      // Elements last no longer than their container.
      uint32_t root = bytes->Owners.empty()
                          ? bytes->Begin
                          : bytes->Owners.front().Object.Begin;
      if (auto owner = ipu::StackOwner::find(
              device, *m_connection.GetUnwinders().get(device.program(tile)),
              tile, status, root))
        breakpoint.owners[tile] = *owner;
    }
    if (!places.empty())
      WarnOfSkipped(m_connection, breakpoint, skipped);
    else if (llvm::Error error =
                 LocateTensor(device, breakpoint.location, tiles, reason)
                     .moveInto(places))
      return error;
  }
  for (const auto &[bytes, at] : places) {
    if (llvm::Error error =
            device.addWatch(at, {g_first_watch_id + breakpoint.id, bytes.first,
                                 bytes.second, ipu::Watch::ChangingStores}))
      return error;
    breakpoint.placed[bytes.first] |= at;
  }
  return WatchContainers(device, breakpoint, tiles);
}

llvm::Error ChipBreakpoints::Place(ChipBreakpoint &breakpoint,
                                   const TileSet &tiles) {
  if (tiles.empty())
    return llvm::Error::success();
  return breakpoint.is_watch ? PlaceWatches(breakpoint, tiles)
                             : PlaceTraps(breakpoint, tiles);
}

llvm::Error ChipBreakpoints::Lift(ChipBreakpoint &breakpoint,
                                  const TileSet &tiles) {
  ipu::Device &device = m_connection.GetDevice();
  TileSet lifted = breakpoint.GetPlacedTiles() & tiles;
  for (auto &[address, at] : llvm::make_early_inc_range(breakpoint.placed))
    if ((at -= tiles).empty())
      breakpoint.placed.erase(uint32_t(address));
  if (lifted.empty())
    return llvm::Error::success();
  if (breakpoint.is_watch) {
    if (llvm::Error error = UnwatchContainers(device, breakpoint, lifted))
      return error;
    return device.removeWatch(lifted, g_first_watch_id + breakpoint.id);
  }

  for (ChipTrap &trap : breakpoint.traps) {
    TileSet some = trap.tiles & tiles;
    trap.tiles -= some;
    if (llvm::Error error =
            device.removeBreak(some, trap.address, ipu::Break(trap.condition)))
      return error;
  }
  llvm::erase_if(breakpoint.traps,
                 [](const ChipTrap &trap) { return trap.tiles.empty(); });
  return llvm::Error::success();
}

llvm::Expected<ChipBreakpoint> ChipBreakpoints::Add(ChipBreakpoint breakpoint) {
  std::lock_guard<std::mutex> guard(m_mutex);
  unsigned &last = breakpoint.is_watch ? m_last_watch : m_last_break;
  breakpoint.id = last + 1;
  TileSet live = breakpoint.wanted & m_tiles.GetLive();
  // A tile that has exited can still go back to a hit.
  TileSet tiles = m_connection.GetDevice().history()
                      ? breakpoint.wanted & m_tiles.GetAll()
                      : live;
  if (llvm::Error error = Place(breakpoint, tiles)) {
    error = llvm::joinErrors(std::move(error), Lift(breakpoint, tiles));
    if (!live.empty())
      return error;
    // It may be meant for the next build of the program.
    m_connection.Warn(llvm::toString(std::move(error)));
  }
  ++last;
  return m_all.emplace_back(std::move(breakpoint));
}

llvm::Error ChipBreakpoints::Delete(bool is_watch, unsigned id) {
  std::lock_guard<std::mutex> guard(m_mutex);
  auto found = llvm::find_if(m_all, [&](const ChipBreakpoint &breakpoint) {
    return breakpoint.is_watch == is_watch && breakpoint.id == id;
  });
  if (found == m_all.end())
    return ipu::makeError("there is no ipu {0} {1}: see 'ipu {0} list'",
                          is_watch ? "watch" : "break", id);
  llvm::Error error = Lift(*found, found->wanted);
  m_all.erase(found);
  return error;
}

std::vector<ChipBreakpoint> ChipBreakpoints::List(bool is_watch) {
  std::lock_guard<std::mutex> guard(m_mutex);
  std::vector<ChipBreakpoint> listed;
  for (const ChipBreakpoint &breakpoint : m_all)
    if (breakpoint.is_watch == is_watch)
      listed.push_back(breakpoint);
  return listed;
}

void ChipBreakpoints::Place(const TileSet &tiles) {
  std::lock_guard<std::mutex> guard(m_mutex);
  for (ChipBreakpoint &breakpoint : m_all)
    if (llvm::Error error = Place(breakpoint, tiles & breakpoint.wanted))
      m_connection.Warn(breakpoint.GetName() + ": " +
                        llvm::toString(std::move(error)));
}

llvm::Error ChipBreakpoints::Lift(const TileSet &tiles) {
  std::lock_guard<std::mutex> guard(m_mutex);
  for (ChipBreakpoint &breakpoint : m_all)
    if (llvm::Error error = Lift(breakpoint, tiles))
      return error;
  return llvm::Error::success();
}

static bool IsHit(const ChipBreakpoint &breakpoint, unsigned tile,
                  const ipu::ContextStatus &status) {
  if (breakpoint.is_watch)
    return status.Reason == ipu::StopReason::Watchpoint &&
           status.WatchId == ChipBreakpoints::g_first_watch_id + breakpoint.id;
  auto found = breakpoint.placed.find(status.PC);
  return status.Reason == ipu::StopReason::Breakpoint &&
         found != breakpoint.placed.end() && found->second.contains(tile);
}

/// Other calls reuse the bytes of a local variable once its own has returned.
static bool IsOutOfScope(const ChipBreakpoint &breakpoint,
                         DeviceConnection &connection, unsigned tile,
                         const ipu::TileStatus &status) {
  auto owner = breakpoint.owners.find(tile);
  ipu::Device &device = connection.GetDevice();
  return owner != breakpoint.owners.end() &&
         !owner->second.isLive(
             device, *connection.GetUnwinders().get(device.program(tile)), tile,
             status);
}

/// Whether the watched bytes are no longer the elements that they were.
static bool HasMoved(const ChipBreakpoint &watch, ipu::Device &device,
                     unsigned tile) {
  auto found = watch.containers.find(tile);
  auto read = [&](uint32_t address, uint32_t size) {
    return device.readMemory(tile, address, size);
  };
  return found != watch.containers.end() &&
         llvm::any_of(found->second, [&](const ipu::Ownership &container) {
           return !container.holds(read);
         });
}

ipu::StopCause ChipBreakpoints::Judge(unsigned tile,
                                      const ipu::TileStatus &status,
                                      unsigned context, bool backwards) {
  std::lock_guard<std::mutex> guard(m_mutex);
  ipu::StopCause cause;
  for (ChipBreakpoint &breakpoint : m_all) {
    // Any watch may be the one to be reported for a container's own bytes.
    if (status.Contexts[context].Reason == ipu::StopReason::Watchpoint) {
      if (HasMoved(breakpoint, m_connection.GetDevice(), tile)) {
        if (breakpoint.moved.contains(tile) ||
            IsOutOfScope(breakpoint, m_connection, tile, status))
          continue;
        breakpoint.moved.insert(tile);
        cause.Kind = ipu::CauseKind::ChipBreakpoint;
        cause.Hits.push_back({breakpoint.is_watch, breakpoint.id});
        cause.Detail = "the container has moved or resized its elements, so "
                       "they are no longer watched";
        continue;
      }
      breakpoint.moved.erase(tile);
    }
    if (!(breakpoint.contexts >> context & 1) ||
        (backwards && breakpoint.message) ||
        !IsHit(breakpoint, tile, status.Contexts[context]) ||
        IsOutOfScope(breakpoint, m_connection, tile, status))
      continue;
    std::string trouble;
    if (breakpoint.condition) {
      llvm::Expected<Inspector::Value> value = m_inspector.Evaluate(
          *breakpoint.condition, tile, status, 1u << context,
          /*wants_text=*/false);
      if (!value)
        trouble = llvm::toString(value.takeError());
      else if (value->Numbers.empty() || !value->Shape.empty())
        trouble = "it is not a number";
      else if (value->Numbers.front().toDouble() == 0)
        continue;
    }
    if (++breakpoint.hits <= breakpoint.ignore_count && trouble.empty())
      continue;
    if (breakpoint.message && trouble.empty()) {
      *m_connection.GetDebugger().GetAsyncOutputStream()
          << breakpoint.message->Format(m_inspector, tile, status, context);
      continue;
    }
    cause.Kind = ipu::CauseKind::ChipBreakpoint;
    cause.Hits.push_back({breakpoint.is_watch, breakpoint.id, trouble});
  }
  return cause;
}
