//===-- CommandObjectIPUCore.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/CoreFiles.h"
#include "ipu/access/core/Core.h"
#include "lldb/Host/FileSystem.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {

class CoreSave : public CommandObjectIPUDevice {
public:
  explicit CoreSave(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter, {"ipu core save",
                          "Save the whole device in a core file, which 'lldb "
                          "PROGRAM -c FILE' opens. The session goes on as it "
                          "was.",
                          "<file>"}) {}

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    FileSpec file(args[0].ref());
    FileSystem::Instance().Resolve(file);
    ipu::Device &device = session.GetDevice();
    TileProgress progress(*this, device.tiles() -
                                     device.tilesIn(ipu::TileState::Idle));
    llvm::Expected<ipu::SavedCore> saved =
        SaveSession(session, file.GetPath(), std::ref(progress));
    if (!saved)
      return saved.takeError();
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"file", llvm::json::fixUTF8(file.GetPath())},
                             {"tiles", saved->Complete.str()},
                             {"count", saved->Complete.size()},
                             {"unread", saved->Unread.str()},
                             {"bytes", saved->Bytes}},
          result);
    result.AppendMessageWithFormatv("Saved {0} in {1}.",
                                    saved->Complete.describeBriefly(), file);
    if (!saved->Unread.empty())
      result.AppendMessageWithFormatv(
          "It has only the state of {0}: not attached, or not answering.",
          saved->Unread.describeBriefly());
    return llvm::Error::success();
  }
};

} // namespace

void colossus::AddCoreCommands(CommandObject &core) {
  AddSubcommand<CoreSave>(core);
}
