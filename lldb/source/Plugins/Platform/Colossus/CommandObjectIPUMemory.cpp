//===-- CommandObjectIPUMemory.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/analysis/TileArrays.h"
#include "lldb/Host/FileSystem.h"
#include "lldb/Interpreter/CommandCompletions.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {

class MemoryTransfer : public CommandObjectIPUDevice {
public:
  MemoryTransfer(CommandInterpreter &interpreter, bool loads)
      : CommandObjectIPUDevice(
            interpreter,
            {loads ? "ipu memory load" : "ipu memory save",
             std::string(loads ? "Fill a global array on each tile from"
                               : "Save a global array of each tile to") +
                 " a .npy file with a row for each tile, or a file of raw "
                 "bytes.",
             "<symbol> <file>", eTiles}),
        m_loads(loads) {}

  void HandleArgumentCompletion(CompletionRequest &request,
                                OptionElementVector &) override {
    if (request.GetCursorIndex() != 0)
      CommandCompletions::DiskFiles(m_interpreter, request, nullptr);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    llvm::Expected<ipu::TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    FileSpec file(args[1].ref());
    FileSystem::Instance().Resolve(file);
    llvm::Expected<ipu::TileArray> array = ipu::TileArray::find(
        session.GetDevice(), *tiles, args[0].ref(), file.GetPath());
    if (!array)
      return array.takeError();
    if (llvm::Error error = m_loads ? array->load() : array->save())
      return error;

    if (m_loads)
      for (unsigned tile : *tiles)
        if (Session::ProcessPtr process = session.FindProcess(tile))
          process->DidChangeMemory();
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"tiles", tiles->str()},
                             {"count", tiles->size()},
                             {"bytes_per_tile", array->getBytesPerTile()}},
          result);
    result.AppendMessageWithFormatv(
        m_loads ? "Loaded {0} bytes on {1}." : "Saved {0} bytes from {1}.",
        array->getBytesPerTile(),
        (tiles->size() > 1 ? "each of " : "") + tiles->describe());
    return llvm::Error::success();
  }

private:
  const bool m_loads;
};

} // namespace

void colossus::AddMemoryCommands(CommandObject &memory) {
  AddSubcommand<MemoryTransfer>(memory, /*loads=*/true);
  AddSubcommand<MemoryTransfer>(memory, /*loads=*/false);
}
