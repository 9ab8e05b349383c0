//===-- CommandObjectIPUOrigin.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPUHistory.h"
#include "OriginRegisters.h"
#include "Plugins/Language/Colossus/ContainerValues.h"
#include "Plugins/Process/Colossus/Session/Inspector.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/arrays/Tensors.h"
#include "ipu/analysis/origin/OriginReport.h"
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
             "Follow the value of a variable or an address on the selected "
             "tile back through copies and exchanges, to what made it.",
             "<address-or-expression>", eTiles | eExpression | eAll}),
        m_go(LLDB_OPT_SET_1, false, "go", 'g',
             "Go back to just before the earliest of those writes.", false,
             true),
        m_size(LLDB_OPT_SET_1, false, "size", 's', 0, eArgTypeByteSize,
               "How many bytes. The default is the size of the type, or 4.", 4),
        m_operands(LLDB_OPT_SET_1, false, "operand", 'o', 0, eArgTypeValue,
                   "Go on by this operand of the computation, counted from 1. "
                   "A list such as 2,1 has one for each computation.",
                   ""),
        m_register(LLDB_OPT_SET_1, false, "register", 'r',
                   "Ask about a register such as $m3 itself, and not about "
                   "the address that it holds.",
                   false, true) {
    m_options.Append(&m_operands);
    m_options.Append(&m_register);
    m_options.Append(&m_go);
    m_options.Append(&m_size);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override;

private:
  llvm::Expected<VariablePlace> Locate(Session &session, const Focus &focus,
                                       llvm::StringRef text);
  llvm::Expected<ipu::OriginQuestion>
  MakeQuestion(Session &session, const Focus &focus, llvm::StringRef text);

  OptionGroupBoolean m_go;
  OptionGroupUInt64 m_size;
  OptionGroupString m_operands;
  OptionGroupBoolean m_register;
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
    return makeError("'{0}' has no register or memory of its own here: "
                     "'ipu reverse step' shows how it is computed",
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
  if (value && error.Success())
    if (llvm::Error failure = GetPlainValue(value).moveInto(value))
      return failure;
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

/// The type of a variable that is one floating-point number.
static std::optional<ipu::NumberType> FindFloatType(Session &session,
                                                    unsigned tile,
                                                    StackFrame *frame,
                                                    llvm::StringRef text) {
  if (ValueObjectSP value = frame ? FindVariable(*frame, text) : nullptr;
      value && (value->GetTypeInfo() & eTypeIsFloat) &&
      !(value->GetTypeInfo() & (eTypeIsVector | eTypeIsComplex)))
    return ipu::NumberType{'f', unsigned(value->GetByteSize().value_or(0))};
  // Any other expression might have an effect.
  TileExpression expression(text);
  auto status = llvm::expectedToOptional(session.GetDevice().status(tile));
  if (frame || !expression.quick || !status)
    return std::nullopt;
  auto value = llvm::expectedToOptional(session.GetInspector().Evaluate(
      expression, tile, status->front(), ipu::AllContexts,
      /*wants_text=*/false));
  if (!value || value->Numbers.size() != 1 ||
      value->Numbers[0].Type.Kind != 'f')
    return std::nullopt;
  return value->Numbers[0].Type;
}

/// Fails with \p otherwise unless \p text is a part of a graph's tensor.
static llvm::Expected<ipu::OriginQuestion>
AskAboutTensor(Session &session, llvm::StringRef text,
               ipu::OriginQuestion question, llvm::Error otherwise) {
  auto tensors = llvm::expectedToOptional(OpenTensors(session));
  if (!tensors || !tensors->isNamed(text))
    return otherwise;
  llvm::consumeError(std::move(otherwise));
  llvm::Expected<ipu::TensorPart> part = tensors->find(text);
  if (!part)
    return part.takeError();
  auto pieces = tensors->locate(*part);
  if (!pieces)
    return pieces.takeError();
  if (pieces->size() != 1)
    return makeError("'{0}' is not in one place; name an element of it", text);
  const ipu::GraphTensors::Piece &piece = pieces->front();
  question.Tile = piece.Tile;
  question.Bytes = VariablePlace{{piece.Address, piece.Address + piece.Size}};
  ipu::ElementType type =
      tensors->getGraph().variables()[part->Variable].Element;
  if (part->size() == 1 &&
      (type == ipu::ElementType::Float || type == ipu::ElementType::Half))
    question.Type = ipu::NumberType{'f', piece.Size};
  return question;
}

llvm::Expected<ipu::OriginQuestion>
OriginCommand::MakeQuestion(Session &session, const Focus &focus,
                            llvm::StringRef text) {
  ipu::OriginQuestion question{focus.tile};
  question.Context = focus.context;
  for (llvm::StringRef word :
       llvm::split(m_operands.GetOptionValue().GetCurrentValueAsRef(), ',')) {
    if (!m_operands.GetOptionValue().OptionWasSet())
      break;
    unsigned number;
    if (word.trim().getAsInteger(10, number) || !number)
      return makeError("'{0}' is not the number of an operand; they count "
                       "from 1",
                       word);
    question.Operands.push_back(number - 1);
  }

  llvm::Expected<bool> is_in_register =
      AskAboutRegister(session, focus.frame.get(), text,
                       m_register.GetOptionValue().GetCurrentValue(), question);
  llvm::Error error = is_in_register.takeError();
  if (!error && !*is_in_register)
    error = Locate(session, focus, text).moveInto(question.Bytes);
  if (error)
    return AskAboutTensor(session, text, std::move(question), std::move(error));
  if (question.Bytes.End - question.Bytes.Begin <= sizeof(double))
    question.Type = FindFloatType(session, focus.tile, focus.frame.get(), text);
  return question;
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
  llvm::Expected<ipu::OriginQuestion> question =
      MakeQuestion(session, *focus, text);
  if (!question)
    return question.takeError();
  llvm::Expected<std::vector<ipu::Hop>> hops = findOrigin(
      session.GetDevice(), session.GetUnwinders(), *question, MakeMonitor());
  if (!hops)
    return hops.takeError();

  ipu::OriginReport chain(session.GetDevice(), std::move(*hops),
                          llvm::isDigit(text[0]) ? "" : text);
  Stream &stream = result.GetOutputStream();
  llvm::json::Object report;
  if (WantsJSON())
    report["writes"] = chain.toJSON();
  else
    chain.print(stream.AsRawOstream(), WantsAll());

  if (m_go.GetOptionValue().GetCurrentValue()) {
    const ipu::Hop *last = chain.findEarliest();
    if (!last)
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
