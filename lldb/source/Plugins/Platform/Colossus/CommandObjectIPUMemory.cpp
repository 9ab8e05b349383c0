//===-- CommandObjectIPUMemory.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/Inspector.h"
#include "Plugins/Process/Colossus/Session/ProgramInputs.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/support/Errors.h"
#include "lldb/Host/FileSystem.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

namespace {

class MemoryTransfer : public CommandObjectIPUDevice {
protected:
  MemoryTransfer(CommandInterpreter &interpreter, const char *name,
                 const char *help)
      : CommandObjectIPUDevice(interpreter,
                               {name, help, "<variable> <file>", eTiles}) {}

  virtual llvm::Error Transfer(Session &session, const TileSet &tiles,
                               ipu::TileArray &array,
                               CommandReturnObject &result) = 0;

  /// \p format takes the bytes on a tile, and the tiles.
  llvm::Error Report(const char *format, const TileSet &tiles,
                     const ipu::TileArray &array, CommandReturnObject &result) {
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"tiles", tiles.str()},
                             {"count", tiles.size()},
                             {"bytes_per_tile", array.getBytesPerTile()}},
          result);
    result.AppendMessageWithFormatv(format, array.getBytesPerTile(),
                                    (tiles.size() > 1 ? "each of " : "") +
                                        tiles.describe());
    return llvm::Error::success();
  }

private:
  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    FileSpec file(args[1].ref());
    FileSystem::Instance().Resolve(file);
    TileExpression expression(args[0].ref());
    auto evaluate = [&](unsigned tile) -> llvm::Expected<ipu::TileValue> {
      if (GetDebugger().InterruptRequested())
        return ipu::makeError("interrupted");
      llvm::Expected<std::vector<ipu::TileStatus>> status =
          session.GetDevice().status(tile);
      if (!status)
        return status.takeError();
      session.GetReasons().Amend(tile, status->front());
      return session.GetInspector().FindData(expression, tile, status->front());
    };
    llvm::Expected<ipu::TileArray> array = ipu::TileArray::find(
        session.GetDevice(), *tiles, args[0].ref(), file.GetPath(), evaluate);
    return array ? Transfer(session, *tiles, *array, result)
                 : array.takeError();
  }
};

class MemoryLoad : public MemoryTransfer {
public:
  explicit MemoryLoad(CommandInterpreter &interpreter)
      : MemoryTransfer(
            interpreter, "ipu memory load",
            "Fill an array or a container on each tile from a .npy or .npz "
            "file with a "
            "row for each tile, or a file of raw bytes. What is loaded at the "
            "program's start is loaded again on each run.") {}

  llvm::Error Transfer(Session &session, const TileSet &tiles,
                       ipu::TileArray &array,
                       CommandReturnObject &result) override {
    size_t passes = ipu::hasChecksum(array.getPath()) ? 2 : 1;
    llvm::Error error =
        array.load(tiles, TileProgress(*this, passes * tiles.size()));
    // One that is interrupted has changed some tiles.
    for (unsigned tile : tiles)
      if (ProcessPtr process = session.GetTiles().FindProcess(tile))
        process->DidChangeMemory();
    if (error)
      return error;
    // What is no part of a global cannot be found at the next start.
    if (llvm::errorToBool(array.isPlainGlobal(tiles.front()).takeError()))
      return Report("Loaded {0} bytes on {1}, for this run only.", tiles, array,
                    result);
    llvm::Expected<bool> is_kept = session.GetInputs().Remember(array, tiles);
    if (!is_kept)
      return is_kept.takeError();
    return Report(*is_kept ? "Loaded {0} bytes on {1}. Each run will load them "
                             "again."
                           : "Loaded {0} bytes on {1}. The program is past its "
                             "start, so the next run will not load them.",
                  tiles, array, result);
  }
};

class MemorySave : public MemoryTransfer {
public:
  explicit MemorySave(CommandInterpreter &interpreter)
      : MemoryTransfer(interpreter, "ipu memory save",
                       "Save an array, a container or the value of an "
                       "expression on each tile to a .npy or .npz file with a "
                       "row for each tile, or a file of raw bytes.") {}

  llvm::Error Transfer(Session &, const TileSet &tiles, ipu::TileArray &array,
                       CommandReturnObject &result) override {
    if (llvm::Error error = array.save(TileProgress(*this, tiles)))
      return error;
    return Report("Saved {0} bytes from {1}.", tiles, array, result);
  }
};

class MemoryForget : public CommandObjectIPUDevice {
public:
  explicit MemoryForget(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter, {"ipu memory forget",
                          "Stop loading an array on each run, or by default "
                          "every array.",
                          "[<symbol>]"}) {}

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    llvm::StringRef symbol = args.empty() ? "" : args[0].ref();
    size_t count = session.GetInputs().Forget(symbol);
    if (!count && !symbol.empty())
      return ipu::makeError("'{0}' is not loaded on each run", symbol);
    if (WantsJSON())
      return PrintJSON(llvm::json::Object{{"count", count}}, result);
    result.AppendMessageWithFormatv("Forgot {0} input{1}.", count,
                                    count == 1 ? "" : "s");
    return llvm::Error::success();
  }
};

} // namespace

void colossus::AddMemoryCommands(CommandObject &memory) {
  AddSubcommand<MemoryForget>(memory);
  AddSubcommand<MemoryLoad>(memory);
  AddSubcommand<MemorySave>(memory);
}
