//===-- OriginRegisters.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OriginRegisters.h"
#include "Plugins/ExpressionParser/Colossus/RegisterVariable.h"
#include "Plugins/Process/Colossus/Session/Session.h"
#include "ipu/analysis/values/Scope.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Target/StackFrame.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::RegisterBits;

ValueObjectSP colossus::FindVariable(StackFrame &frame, llvm::StringRef path) {
  Status error;
  VariableSP variable;
  ValueObjectSP value = frame.GetValueForVariableExpressionPath(
      path, eNoDynamicValues,
      StackFrame::eExpressionPathOptionsAllowDirectIVarAccess, variable, error);
  return error.Success() ? value : nullptr;
}

static std::optional<RegisterBits> FindByName(llvm::StringRef name) {
  if (name.consume_front("$") && !name.empty())
    for (unsigned reg = 0; reg != ipu::NumFrameRegisters; ++reg)
      if (name.equals_insensitive(ipu::getFrameRegister(reg).Name) ||
          name.equals_insensitive(ipu::getFrameRegister(reg).Alias))
        return RegisterBits{reg};
  return std::nullopt;
}

/// Of several registers it takes the last, which has a double's exponent.
static RegisterBits GetLastWord(unsigned first, uint64_t offset,
                                uint64_t size) {
  uint64_t word = (offset + size - 1) / 4, begin = std::max(offset, 4 * word);
  return {unsigned(first + word),
          {uint8_t(begin % 4 * 8), uint8_t((offset + size - begin) * 8)}};
}

static std::optional<RegisterBits> FindInFrame(StackFrame &frame,
                                               llvm::StringRef path) {
  ValueObjectSP value = FindVariable(frame, path);
  if (!value || value->GetCompilerType().IsReferenceType())
    return std::nullopt;
  std::optional<RegisterBytes> bytes = FindRegisterBytes(*value);
  auto reg = bytes ? ipu::findFrameRegister(bytes->dwarf_number) : std::nullopt;
  if (!reg || !bytes->size)
    return std::nullopt;
  RegisterBits found = GetLastWord(*reg, bytes->offset, bytes->size);
  if (value->IsBitfield() && value->GetByteSize() == bytes->size &&
      bytes->size <= 4)
    found.Bits = {uint8_t(found.Bits.Shift + value->GetBitfieldBitOffset()),
                  uint8_t(value->GetBitfieldBitSize())};
  return found;
}

/// Looks for a plain variable as `ipu print` would, and sets its \p scope.
static std::optional<RegisterBits> FindOnTile(ipu::Device &device,
                                              const ipu::TileStatus &status,
                                              const ipu::Unwinder &program,
                                              llvm::StringRef name,
                                              ipu::Scope &scope) {
  ipu::VariableIndex variables(*device.program(scope.Tile));
  std::optional<ipu::Scope> found =
      llvm::expectedToOptional(ipu::ScopeSearch{{name.str()}, ""}.find(
          device, scope.Tile, status, ipu::AllContexts, program, variables));
  if (!found)
    return std::nullopt;
  std::optional<ipu::Variable> variable =
      variables.findLocal(name, found->Concrete.Site, found->InlineDepth);
  if (!variable || !variable->Type.getNumberType() ||
      variable->Where.Kind != ipu::FrameRule::Value ||
      variable->Where.Base == ipu::mreg::Zero)
    return std::nullopt;
  scope = *found;
  return GetLastWord(variable->Where.Base, 0,
                     variable->Type.getNumberType()->Size);
}

llvm::Expected<bool> colossus::AskAboutRegister(Session &session,
                                                StackFrame *frame,
                                                llvm::StringRef text,
                                                bool by_name,
                                                ipu::OriginQuestion &question) {
  ipu::Device &device = session.GetDevice();
  llvm::Expected<std::vector<ipu::TileStatus>> statuses =
      device.status(question.Tile);
  if (!statuses)
    return statuses.takeError();
  const ipu::TileStatus &status = statuses->front();
  std::shared_ptr<const ipu::Unwinder> program =
      session.GetUnwinders().get(device.program(question.Tile));

  ipu::Scope scope{question.Tile,
                   frame ? question.Context : status.focus(),
                   {},
                   frame ? frame->GetConcreteFrameIndex() : 0};
  std::optional<RegisterBits> found = FindByName(text);
  if (by_name && !found)
    return ipu::makeError("'{0}' is no $m or $a register", text);
  if (found && !by_name && found->Reg < ipu::FirstAuxFrameRegister)
    return false;
  if (!found)
    found = frame ? FindInFrame(*frame, text)
                  : FindOnTile(device, status, *program, text, scope);
  if (!found)
    return false;

  // A callee may have put the register of an outer frame on the stack.
  ipu::DeviceContextReader reader(device, scope.Tile, scope.Context);
  std::vector<ipu::Frame> frames =
      program->unwind(status.Contexts[scope.Context].PC, reader);
  ipu::RegisterLocation now;
  if (scope.Depth < frames.size() && found->Reg < ipu::NumFrameRegisters &&
      (!scope.Depth || ipu::isKeptAcrossCalls(found->Reg)))
    now = frames[scope.Depth].Registers[found->Reg];
  question.Context = scope.Context;
  if (now.Kind == ipu::RegisterLocation::InRegister)
    question.Register = {now.Where, found->Bits};
  else if (now.Kind == ipu::RegisterLocation::InMemory)
    question.Bytes = ipu::VariablePlace::ofField(
        8 * now.Where + found->Bits.Shift, found->Bits.Width);
  else
    return ipu::makeError("'{0}' has not been kept across the call", text);
  return true;
}
