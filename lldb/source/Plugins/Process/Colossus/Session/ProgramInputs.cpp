//===-- ProgramInputs.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgramInputs.h"
#include "Plugins/Process/Colossus/ProgressLine.h"
#include "ipu/access/Loading.h"
#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/analysis/stepping/CodePlaces.h"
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

bool ProgramInputs::Remember(llvm::StringRef symbol, llvm::StringRef path,
                             const TileSet &tiles) {
  lldb::ModuleSP module = m_tiles.GetModule(tiles.front());
  if (!module || !AreAtStart(m_connection.GetDevice(), tiles))
    return false;
  const FileSpec &program = module->GetFileSpec();
  std::lock_guard<std::mutex> guard(m_mutex);
  llvm::erase_if(m_inputs, [&](const Input &old) {
    return old.program == program && old.symbol == symbol &&
           (old.tiles - tiles).empty();
  });
  m_inputs.push_back({program, symbol.str(), path.str(), tiles});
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

llvm::Error ProgramInputs::Load(const FileSpec &program, const TileSet &tiles) {
  Debugger &debugger = m_connection.GetDebugger();
  std::lock_guard<std::mutex> guard(m_mutex);
  for (const Input &input : m_inputs) {
    if (input.program != program || (input.tiles & tiles).empty())
      continue;
    llvm::Expected<ipu::TileArray> array =
        ipu::TileArray::find(m_connection.GetDevice(), input.tiles & tiles,
                             input.symbol, input.path);
    std::optional<ProgressLine> progress(std::in_place, debugger,
                                         "Loading " + input.symbol);
    auto monitor = [&](unsigned tile) -> llvm::Error {
      if (debugger.InterruptRequested())
        return ipu::makeError("interrupted at tile {0}", tile);
      progress->Update([&] { return llvm::formatv("tile {0}", tile); });
      return llvm::Error::success();
    };
    if (llvm::Error error =
            array ? array->load(input.tiles, monitor) : array.takeError())
      return ipu::makeError("cannot load '{0}' again: {1}; to run without it, "
                            "use 'ipu memory forget {0}'",
                            input.symbol, llvm::toString(std::move(error)));
    progress.reset();
    debugger.GetAsyncOutputStream()->Format("Loaded '{0}' again from {1}.\n",
                                            input.symbol, input.path);
  }
  return llvm::Error::success();
}
