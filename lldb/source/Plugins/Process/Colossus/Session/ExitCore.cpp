//===-- ExitCore.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ExitCore.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "ipu/access/core/Core.h"

using namespace lldb_private;

llvm::Error colossus::SaveExitCore(ipu::Device &device) {
  std::string path = PluginSettings::Get().GetExitCore().str();
  if (path.empty())
    return llvm::Error::success();
  ipu::TileSet exited = device.tilesIn(ipu::TileState::Exited);
  if (exited.empty() ||
      !((exited | device.tilesIn(ipu::TileState::Idle)) == device.tiles()))
    return llvm::Error::success();
  llvm::Expected<std::vector<ipu::TileStatus>> statuses = device.status(exited);
  if (!statuses)
    return statuses.takeError();
  if (llvm::any_of(*statuses, std::mem_fn(&ipu::TileStatus::Killed)))
    return llvm::Error::success();
  ipu::CoreRequest request;
  request.Notes.Attached = exited;
  request.Notes.SelectedTile = exited.front();
  return saveCore(device, request, path).takeError();
}
