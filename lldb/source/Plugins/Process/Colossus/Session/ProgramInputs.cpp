//===-- ProgramInputs.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgramInputs.h"
#include "Plugins/Process/Colossus/ProgressLine.h"
#include "ipu/access/Loading.h"
#include "ipu/analysis/stepping/CodePlaces.h"
#include "ipu/analysis/unwind/Symbolizer.h"
#include "ipu/analysis/values/VariableIndex.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

/// Whether each tile is at its entry, or where a breakpoint on `main` stops.
static bool AreAtStart(ipu::Device &device, const TileSet &tiles) {
  for (const ipu::ImageGroup &group : groupByImage(tiles, device)) {
    const ipu::Image &image = *group.Code;
    std::set<uint32_t> starts = {image.getEntry()};
    for (uint32_t place :
         ipu::findPlaces(image, ipu::VariableIndex(image).getDWARF(), "main"))
      starts.insert(ipu::findBreakPlace(image, place));
    auto statuses = llvm::expectedToStdOptional(device.status(group.Tiles));
    if (!statuses)
      return false;
    for (const ipu::TileStatus &status : *statuses)
      if (llvm::none_of(status.Contexts, [&](const ipu::ContextStatus &now) {
            return now.Live && starts.count(now.PC);
          }))
        return false;
  }
  return true;
}

static bool IsAtEntry(ipu::Device &device, unsigned tile) {
  auto status = llvm::expectedToStdOptional(device.status(tile));
  return status && status->front().Contexts[ipu::SupervisorContext].PC ==
                       device.program(tile)->getEntry();
}

llvm::Expected<bool> ProgramInputs::Remember(ipu::TileArray &array,
                                             const TileSet &tiles) {
  ipu::Device &device = m_connection.GetDevice();
  lldb::ModuleSP module = m_tiles.GetModule(tiles.front());
  if (!module || !AreAtStart(device, tiles))
    return false;
  Input input{module->GetFileSpec(), array.getName().str(),
              array.getPath().str(), tiles};
  std::lock_guard<std::mutex> guard(m_mutex);
  if (array.isConstructed() && IsAtEntry(device, tiles.front()))
    if (llvm::Error error = LoadAtMain(input, tiles))
      return error;
  llvm::erase_if(m_inputs, [&](const Input &old) {
    return old.program == input.program && old.symbol == input.symbol &&
           (old.tiles - tiles).empty();
  });
  m_inputs.push_back(std::move(input));
  return true;
}

size_t ProgramInputs::Forget(llvm::StringRef symbol) {
  std::lock_guard<std::mutex> guard(m_mutex);
  size_t before = m_inputs.size();
  llvm::erase_if(m_inputs, [&](const Input &input) {
    return symbol.empty() || input.symbol == symbol;
  });
  return before - m_inputs.size();
}

llvm::Error ProgramInputs::LoadAtMain(const Input &input,
                                      const TileSet &tiles) {
  ipu::Device &device = m_connection.GetDevice();
  for (const ipu::ImageGroup &group : groupByImage(tiles, device)) {
    std::optional<uint32_t> main =
        ipu::Symbolizer(*group.Code).findFunction("main");
    if (!main)
      return ipu::makeError("the program has no 'main'");
    TileSet fresh;
    for (unsigned tile : group.Tiles)
      if (m_mains.emplace(tile, *main).second)
        fresh.insert(tile);
    if (llvm::Error error = device.addBreak(fresh, *main, ipu::BreakKind::Trap))
      return error;
  }
  m_late.push_back({{device, input.symbol, input.path}, input.tiles, tiles});
  return llvm::Error::success();
}

llvm::Error ProgramInputs::LoadAgain(const Input &input, const TileSet &tiles) {
  Debugger &debugger = m_connection.GetDebugger();
  ipu::TileArray array(m_connection.GetDevice(), input.symbol, input.path);
  llvm::Expected<bool> is_plain = array.isPlainGlobal(tiles.front());
  if (!is_plain)
    return is_plain.takeError();
  if (!*is_plain)
    return LoadAtMain(input, tiles);

  for (unsigned tile : tiles)
    if (llvm::Error error = array.add(tile))
      return error;
  ProgressLine progress(debugger, "Loading " + input.symbol);
  auto monitor = [&](unsigned tile) -> llvm::Error {
    if (debugger.InterruptRequested())
      return ipu::makeError("interrupted at tile {0}", tile);
    progress.Update([&] { return llvm::formatv("tile {0}", tile); });
    return llvm::Error::success();
  };
  if (llvm::Error error = array.load(input.tiles, monitor))
    return error;
  return array.isConstructed() ? LoadAtMain(input, tiles)
                               : llvm::Error::success();
}

llvm::Error ProgramInputs::Load(const FileSpec &program, const TileSet &tiles) {
  std::lock_guard<std::mutex> guard(m_mutex);
  // Their breaks have gone with the last program.
  for (unsigned tile : tiles)
    m_mains.erase(tile);
  if (llvm::Error error = StopWaiting(tiles))
    return error;
  for (const Input &input : m_inputs) {
    if (input.program != program || (input.tiles & tiles).empty())
      continue;
    const size_t late = m_late.size();
    if (llvm::Error error = LoadAgain(input, input.tiles & tiles))
      return ipu::makeError("cannot load '{0}' again: {1}; to run without it, "
                            "use 'ipu memory forget {0}'",
                            input.symbol, llvm::toString(std::move(error)));
    m_connection.GetDebugger().GetAsyncOutputStream()->Format(
        late == m_late.size() ? "Loaded '{0}' again from {1}.\n"
                              : "At 'main', '{0}' will be loaded from {1}.\n",
        input.symbol, input.path);
  }
  return llvm::Error::success();
}

void ProgramInputs::ServeStop(unsigned tile, const ipu::TileStatus &status) {
  std::lock_guard<std::mutex> guard(m_mutex);
  auto main = m_mains.find(tile);
  if (main == m_mains.end() ||
      llvm::none_of(status.Contexts, [&](const ipu::ContextStatus &context) {
        return context.Live && context.PC == main->second;
      }))
    return;
  for (LateLoad &late : m_late)
    if (late.waiting.contains(tile))
      if (llvm::Error error = late.array.loadNow(tile, late.rows)) {
        Debugger::ReportError(llvm::formatv("'{0}' is not loaded on {1}: {2}",
                                            late.array.getName(),
                                            late.waiting.describe(),
                                            llvm::toString(std::move(error))),
                              m_connection.GetDebugger().GetID());
        late.waiting = {};
      }
  if (llvm::Error error = StopWaiting(tile))
    m_connection.Warn(llvm::toString(std::move(error)));
}

llvm::Error ProgramInputs::StopWaiting(const TileSet &tiles) {
  m_late.remove_if(
      [&](LateLoad &late) { return (late.waiting -= tiles).empty(); });
  for (unsigned tile : tiles)
    if (auto main = m_mains.extract(tile))
      if (llvm::Error error = m_connection.GetDevice().removeBreak(
              tile, main.mapped(), ipu::BreakKind::Trap))
        return error;
  return llvm::Error::success();
}

llvm::Error ProgramInputs::Lift(const TileSet &tiles) {
  std::lock_guard<std::mutex> guard(m_mutex);
  return StopWaiting(tiles);
}
