//===-- CommandObjectIPUBacktrace.cpp -------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/report/StackTree.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {

class Backtrace : public CommandObjectIPUDevice {
public:
  explicit Backtrace(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu backtrace",
             "Show the stacks of all tiles and contexts as one tree, outermost "
             "call first, which branches where they differ.",
             nullptr, eTiles | eContexts | eAll}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<ipu::TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    llvm::Expected<unsigned> contexts = GetContexts();
    if (!contexts)
      return contexts.takeError();
    llvm::Expected<ipu::StackGroups> stacks =
        groupStacks(session.GetDevice(), session.GetUnwinders(), *tiles,
                    *contexts, TileProgress(*this, *tiles));
    if (!stacks)
      return stacks.takeError();
    llvm::Expected<std::vector<ipu::TileGroup>> others =
        session.GetReasons().GroupTiles(stacks->WithoutStacks);
    if (!others)
      return others.takeError();

    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{
              {"groups", llvm::json::Array(llvm::map_range(stacks->Groups,
                                                           ipu::stackToJSON))},
              {"without_stacks", GroupsToJSON(session, *others)}},
          result);
    Stream &stream = result.GetOutputStream();
    bool left_out =
        printStackTree(stacks->Groups, WantsAll(), stream.AsRawOstream());
    left_out |= PrintGroups(session, *others, WantsAll(), stream);
    if (stacks->Groups.empty() && others->empty())
      stream << "None of those contexts has a thread.\n";
    if (left_out)
      stream << "To see the rest, use --all, or choose with -t and -w.\n";
    return llvm::Error::success();
  }
};

} // namespace

void colossus::AddBacktraceCommand(CommandObject &ipu) {
  AddSubcommand<Backtrace>(ipu);
}
