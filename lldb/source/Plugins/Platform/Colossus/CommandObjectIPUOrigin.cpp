//===-- CommandObjectIPUOrigin.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPUPast.h"
#include "Plugins/Process/Colossus/Inspector.h"
#include "Plugins/Process/Colossus/StopReport.h"
#include "ipu/access/Printable.h"
#include "ipu/analysis/Origin.h"
#include "ipu/arch/Errors.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Interpreter/CommandReturnObject.h"
#include "lldb/Interpreter/OptionGroupUInt64.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::LastWrite;
using ipu::makeError;
using ipu::TileSet;

namespace {
class OriginCommand : public CommandObjectIPUPast {
public:
  explicit OriginCommand(CommandInterpreter &interpreter)
      : CommandObjectIPUPast(
            interpreter,
            {"ipu origin",
             "Name the last write to a variable or an address on the "
             "selected tile, and follow it through exchanges to the "
             "tile that made the value.",
             "<address-or-expression>", eTiles | eExpression}),
        m_go(LLDB_OPT_SET_1, false, "go", 'g',
             "Go back to just before the earliest of those writes.", false,
             true),
        m_size(LLDB_OPT_SET_1, false, "size", 's', 0, eArgTypeByteSize,
               "The bytes at an address. The default is 4.", 4) {
    m_options.Append(&m_go);
    m_options.Append(&m_size);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override;

private:
  llvm::Expected<ipu::Image::Range> Locate(Session &session, const Focus &focus,
                                           llvm::StringRef text);

  OptionGroupBoolean m_go;
  OptionGroupUInt64 m_size;
};
} // namespace

llvm::Expected<ipu::Image::Range> OriginCommand::Locate(Session &session,
                                                        const Focus &focus,
                                                        llvm::StringRef text) {
  auto at = [&](uint64_t address,
                uint64_t size) -> llvm::Expected<ipu::Image::Range> {
    if (!size)
      return makeError("'{0}' has no bytes", text);
    if (llvm::Error error =
            session.GetDevice().spec().checkMemory(address, size))
      return error;
    return ipu::Image::Range{uint32_t(address), uint32_t(address + size)};
  };
  uint64_t size = m_size.GetOptionValue().GetCurrentValue();
  if (uint64_t address; !text.getAsInteger(0, address))
    return at(address, size);

  if (!focus.frame) {
    llvm::Expected<std::vector<ipu::TileStatus>> status =
        session.GetDevice().status(focus.tile);
    if (!status)
      return status.takeError();
    return session.GetInspector().Locate(TileExpression(text), focus.tile,
                                         status->front(), ipu::AllContexts);
  }

  // LLDB keeps the place of a result that is a variable, or a part of one.
  Status error;
  VariableSP variable;
  ValueObjectSP value = focus.frame->GetValueForVariableExpressionPath(
      text, eNoDynamicValues,
      StackFrame::eExpressionPathOptionsAllowDirectIVarAccess, variable, error);
  EvaluateExpressionOptions options;
  options.SetSuppressPersistentResult(true);
  Target &target = *focus.frame->CalculateTarget();
  if (value && error.Success() && !text.starts_with("&")) {
    AddressType kind;
    addr_t address = value->GetAddressOf(true, &kind);
    if (kind != eAddressTypeLoad && kind != eAddressTypeFile)
      return makeError("'{0}' is not in memory here, so no write to it can be "
                       "found: 'ipu reverse step' shows how it is computed",
                       text);
    return at(address, value->GetByteSize().value_or(0));
  }
  // What has no place of its own, such as `&x` or `$sp + 8`, is an address.
  for (const std::string &pointer : {"&(" + text.str() + ")", text.str()})
    if (target.EvaluateExpression(pointer, focus.frame.get(), value, options) ==
        eExpressionCompleted)
      return at(value->GetValueAsUnsigned(0),
                m_size.GetOptionValue().OptionWasSet()
                    ? size
                    : value->GetCompilerType()
                          .GetPointeeType()
                          .GetByteSize(nullptr)
                          .value_or(size));
  return value ? value->GetError().ToError() : error.ToError();
}

static llvm::json::Value ToJSON(const LastWrite &write,
                                const std::string &name) {
  static constexpr const char *kinds[] = {"store", "exchange", "debugger",
                                          "never", "forgotten"};
  llvm::json::Object object{{"kind", kinds[write.Kind]},
                            {"tile", write.Tile},
                            {"address", write.Bytes.Begin},
                            {"size", write.Bytes.End - write.Bytes.Begin},
                            {"cycle", write.Event.At.When.Cycle}};
  if (!name.empty())
    object["name"] = name;
  if (write.Kind == LastWrite::Exchange)
    object["sender"] = write.Event.Sender;
  if (write.Frames.empty())
    return object;
  object["thread"] = ipu::getContextName(write.Event.Context);
  CodeLocation::Of(write.getUsersFrame()).AddTo(object);
  if (write.Event.Loop)
    object["iteration"] = write.Event.Loop.Iteration;
  object["frames"] = FramesToJSON(write.Frames);
  return object;
}

static std::string Describe(const LastWrite &write) {
  const ipu::PastEvent &event = write.Event;
  uint64_t cycle = event.At.When.Cycle;
  switch (write.Kind) {
  case LastWrite::Never:
    return "never written: it is as the program was loaded";
  case LastWrite::Forgotten:
    return llvm::formatv("not written since cycle {0}, where history starts",
                         cycle);
  case LastWrite::Host:
    return llvm::formatv(
        "written by the debugger or a system call in cycle {0}", cycle);
  case LastWrite::Exchange:
    return llvm::formatv("received from tile {0} in cycle {1}", event.Sender,
                         cycle);
  case LastWrite::Store:
    return llvm::formatv("written by {0} in cycle {1}{2}",
                         ipu::getContextName(event.Context), cycle,
                         event.Loop ? ", in " + event.Loop.describe() : "");
  }
  llvm_unreachable("every kind is described");
}

static void Print(const LastWrite &write, llvm::StringRef name,
                  Stream &stream) {
  stream.Format("tile {0}, {1}{2}{3:x}: {4}\n", write.Tile, name,
                name.empty() ? "" : " at ", write.Bytes.Begin, Describe(write));
  // The runtime's frames, at either end, are no part of the story.
  auto is_users = [](auto &frame) { return isUsersCode(*frame.Location); };
  llvm::ArrayRef<ipu::SourceFrame> frames = write.Frames;
  if (llvm::any_of(frames, is_users))
    for (frames = frames.drop_until(is_users); !is_users(frames.back());)
      frames = frames.drop_back();
  printBacktrace(frames, /*Indent=*/4, stream.AsRawOstream());
}

llvm::Error OriginCommand::Run(Session &session, const Args &args,
                               CommandReturnObject &result) {
  llvm::Expected<Focus> focus = GetFocus(session);
  if (!focus)
    return focus.takeError();
  if (HasTilesOption()) {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    if (tiles->size() != 1)
      return makeError("name one tile, not {0}", tiles->describeBriefly());
    if (tiles->front() != focus->tile)
      *focus = {tiles->front(), ipu::SupervisorContext, nullptr};
  }
  if (session.GetDevice()
          .tilesIn(ipu::TileState::Running)
          .contains(focus->tile))
    return MakeRunningError(focus->tile);

  llvm::StringRef text = args[0].ref();
  llvm::Expected<ipu::Image::Range> bytes = Locate(session, *focus, text);
  if (!bytes)
    return bytes.takeError();
  llvm::Expected<std::vector<LastWrite>> writes =
      findOrigin(session.GetDevice(), session.GetUnwinders(), focus->tile,
                 *bytes, [&] { return CheckInterrupt(); });
  if (!writes)
    return writes.takeError();

  Stream &stream = result.GetOutputStream();
  llvm::json::Array described;
  for (const LastWrite &write : *writes) {
    std::string name =
        session.GetInspector().NameBytes(write.Bytes, write.Tile);
    if (name.empty() && described.empty() && !llvm::isDigit(text[0]))
      name = text;
    name = ipu::printable(name);
    described.push_back(ToJSON(write, name));
    if (!WantsJSON())
      Print(write, name, stream);
  }
  llvm::json::Object report{{"writes", std::move(described)}};

  if (m_go.GetOptionValue().GetCurrentValue()) {
    auto last = llvm::find_if(llvm::reverse(*writes), [](const LastWrite &w) {
      return w.Kind < LastWrite::Never;
    });
    if (last == writes->rend())
      return makeError("history holds no write to go back to");
    llvm::Expected<GroupStop> stop =
        GroupRun(session, session.GetAttached())
            .Reverse(
                {}, last->Tile, [&] { return std::optional(last->Event); },
                "origin of " + ipu::printable(text));
    if (!stop)
      return stop.takeError();
    result.SetDidChangeProcessState(true);
    StreamString unused;
    PrintSelectedProcess(GetDebugger(), WantsJSON() ? unused : stream);
    report["selected"] = stop->selected;
  }
  return WantsJSON() ? PrintJSON(std::move(report), result)
                     : llvm::Error::success();
}

void colossus::AddOriginCommand(CommandObject &ipu) {
  AddSubcommand<OriginCommand>(ipu);
}
