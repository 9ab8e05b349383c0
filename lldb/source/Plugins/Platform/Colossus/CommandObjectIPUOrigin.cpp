//===-- CommandObjectIPUOrigin.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPUHistory.h"
#include "Plugins/Process/Colossus/Session/Inspector.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/stepping/Origin.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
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
using ipu::VariablePlace;

namespace {
class OriginCommand : public CommandObjectIPUHistory {
public:
  explicit OriginCommand(CommandInterpreter &interpreter)
      : CommandObjectIPUHistory(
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
               "How many bytes. The default is the size of the type, or 4.",
               4) {
    m_options.Append(&m_go);
    m_options.Append(&m_size);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override;

private:
  llvm::Expected<VariablePlace> Locate(Session &session, const Focus &focus,
                                       llvm::StringRef text);

  OptionGroupBoolean m_go;
  OptionGroupUInt64 m_size;
};
} // namespace

static llvm::Expected<VariablePlace>
MakePlace(Session &session, uint64_t address, uint64_t size) {
  if (llvm::Error error = session.GetDevice().spec().checkMemory(address, size))
    return error;
  return VariablePlace{{uint32_t(address), uint32_t(address + size)}};
}

/// For a tile that has exited, or is not the selected one.
static llvm::Expected<VariablePlace>
LocateOnTile(Session &session, unsigned tile, llvm::StringRef text) {
  llvm::Expected<std::vector<ipu::TileStatus>> status =
      session.GetDevice().status(tile);
  if (!status)
    return status.takeError();
  Inspector &inspector = session.GetInspector();
  TileExpression expression(text);
  llvm::Expected<VariablePlace> place =
      inspector.Locate(expression, tile, status->front(), ipu::AllContexts);
  bool is_path = expression.quick && !expression.quick->hasArithmetic() &&
                 expression.quick->Kind != ipu::QuickExpression::Constant;
  if (is_path || (place && !text.starts_with("$")))
    return place;
  llvm::consumeError(place.takeError());
  llvm::Expected<Inspector::Value> value =
      inspector.Evaluate(expression, tile, status->front(), ipu::AllContexts,
                         /*wants_text=*/false);
  if (!value)
    return value.takeError();
  if (value->Numbers.empty() || !value->Shape.empty())
    return makeError("'{0}' is no variable and no address", text);
  return MakePlace(session, value->Numbers.front().Bits, 4);
}

static llvm::Expected<VariablePlace>
LocateVariable(Session &session, ValueObject &value, llvm::StringRef text) {
  ValueObject &holder = value.IsBitfield() ? *value.GetParent() : value;
  AddressType kind = eAddressTypeInvalid;
  addr_t address = holder.GetAddressOf(/*scalar_is_load_address=*/false, &kind);
  // The value of a pointer is the address of what it points to.
  if (&holder != &value && holder.IsPointerOrReferenceType())
    address = holder.GetPointerValue(&kind);
  if (kind != eAddressTypeLoad && kind != eAddressTypeFile)
    return makeError("'{0}' is not in memory here, so no write to it can be "
                     "found: 'ipu reverse step' shows how it is computed",
                     text);
  if (!value.IsBitfield())
    return MakePlace(session, address, value.GetByteSize().value_or(0));
  return VariablePlace::ofField(8 * (address + value.GetByteOffset()) +
                                    value.GetBitfieldBitOffset(),
                                value.GetBitfieldBitSize());
}

static llvm::Expected<VariablePlace>
LocateInFrame(Session &session, StackFrame &frame, llvm::StringRef text) {
  // LLDB keeps the place of a result that is a variable, or a part of one.
  Status error;
  VariableSP variable;
  ValueObjectSP value = frame.GetValueForVariableExpressionPath(
      text, eNoDynamicValues,
      StackFrame::eExpressionPathOptionsAllowDirectIVarAccess, variable, error);
  if (value && value->GetCompilerType().IsReferenceType())
    value = value->Dereference(error);
  if (value && error.Success() && !text.starts_with("&"))
    return LocateVariable(session, *value, text);

  // What has no place of its own, such as `&x` or `$sp + 8`, is an address. So
  // is a register, whose place is in the debugger.
  EvaluateExpressionOptions options;
  options.SetSuppressPersistentResult(true);
  auto evaluate = [&](const std::string &pointer) {
    return frame.CalculateTarget()->EvaluateExpression(
               pointer, &frame, value, options) == eExpressionCompleted;
  };
  bool has_place =
      evaluate("&(" + text.str() + ")") &&
      (!text.starts_with("$") ||
       session.GetDevice().spec().Arch->contains(value->GetValueAsUnsigned(0)));
  if (!has_place && !evaluate(text.str()))
    return value ? value->GetError().ToError() : error.ToError();
  return MakePlace(
      session, value->GetValueAsUnsigned(0),
      value->GetCompilerType().GetPointeeType().GetByteSize(nullptr).value_or(
          4));
}

llvm::Expected<VariablePlace> OriginCommand::Locate(Session &session,
                                                    const Focus &focus,
                                                    llvm::StringRef text) {
  const OptionValueUInt64 &size = m_size.GetOptionValue();
  uint64_t address;
  llvm::Expected<VariablePlace> place =
      !text.getAsInteger(0, address)
          ? MakePlace(session, address, size.GetCurrentValue())
      : focus.frame ? LocateInFrame(session, *focus.frame, text)
                    : LocateOnTile(session, focus.tile, text);
  if (place && size.OptionWasSet())
    place = MakePlace(session, place->Begin, size.GetCurrentValue());
  if (place && place->Begin == place->End)
    return makeError("'{0}' has no bytes", text);
  return place;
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
  const ipu::HistoryEvent &event = write.Event;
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
  llvm::Expected<VariablePlace> bytes = Locate(session, *focus, text);
  if (!bytes)
    return bytes.takeError();
  llvm::Expected<std::vector<LastWrite>> writes =
      findOrigin(session.GetDevice(), session.GetUnwinders(), focus->tile,
                 *bytes, MakeMonitor());
  if (!writes)
    return writes.takeError();

  Stream &stream = result.GetOutputStream();
  llvm::json::Array described;
  for (const LastWrite &write : *writes) {
    std::string name =
        session.GetInspector().NameBytes(write.Bytes, write.Tile);
    if ((name.empty() || write.Bytes.Field) && described.empty() &&
        !llvm::isDigit(text[0]))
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
        session.GetRuns()
            .MakeRun(session.GetAttached())
            ->Reverse(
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
