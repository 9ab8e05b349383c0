//===-- Inspector.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inspector.h"
#include "ProcessColossus.h"
#include "Session.h"
#include "ipu/arch/Errors.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Core/Module.h"
#include "lldb/DataFormatters/DumpValueObjectOptions.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

void Inspector::Clear() {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_process.reset();
  m_resolver.reset();
  m_variables.clear();
}

ipu::VariableIndex &Inspector::GetVariables(unsigned tile) {
  std::shared_ptr<const ipu::Image> image = m_session.GetDevice().program(tile);
  return m_variables.try_emplace(image, *image).first->second;
}

llvm::Expected<ipu::Scope>
Inspector::FindScope(const TileExpression &expression, unsigned tile,
                     const ipu::TileStatus &status, unsigned contexts) {
  if (!status.Held)
    return ipu::makeError("the tile is {0}", tileStateName(status.State));
  ipu::Device &device = m_session.GetDevice();
  return expression.search.find(
      device, tile, status, contexts,
      *m_session.GetUnwinders().get(device.program(tile)), GetVariables(tile));
}

static std::optional<ipu::Number> ToNumber(ValueObject &object) {
  uint32_t info = object.GetTypeInfo();
  DataExtractor data;
  Status error;
  unsigned size = object.GetData(data, error);
  if (!(info & (eTypeIsScalar | eTypeIsPointer | eTypeIsEnumeration)) ||
      (info & (eTypeIsVector | eTypeIsComplex)) || !size || size > 8)
    return std::nullopt;
  char kind = info & eTypeIsFloat ? 'f' : info & eTypeIsSigned ? 'i' : 'u';
  return ipu::Number::read({kind, size}, data.GetData());
}

llvm::Expected<Inspector::Value>
Inspector::Evaluate(const TileExpression &expression, unsigned tile,
                    const ipu::TileStatus &status, unsigned contexts,
                    bool wants_text) {
  std::lock_guard<std::mutex> guard(m_mutex);
  llvm::Expected<ipu::Scope> scope =
      FindScope(expression, tile, status, contexts);
  if (!scope)
    return scope.takeError();
  if (expression.quick) {
    llvm::Expected<std::optional<ipu::QuickValue>> quick = evaluate(
        *expression.quick, m_session.GetDevice(), *scope, GetVariables(tile));
    if (!quick)
      return quick.takeError();
    if (*quick && !(wants_text && (*quick)->HasOwnFormat))
      return Value{std::move(**quick), ""};
  }

  if (!m_process || m_process->GetModule() != m_session.GetModule(tile))
    if (llvm::Error error =
            HiddenProcess::Create(m_session, tile).moveInto(m_process))
      return error;
  llvm::Expected<ValueObjectSP> object =
      m_process->Evaluate(expression.text, *scope);
  // It may have been an assignment.
  if (Session::ProcessPtr process = m_session.FindProcess(tile))
    process->DidChangeMemory();
  if (!object)
    return object.takeError();

  Value value;
  if (std::optional<ipu::Number> number = ToNumber(**object))
    value.Numbers = {*number};
  if (wants_text) {
    StreamString stream;
    if (llvm::Error error = (*object)->Dump(
            stream,
            DumpValueObjectOptions().SetHideRootType(true).SetHideRootName(
                true)))
      return error;
    value.text = stream.GetString().trim();
  }
  return value;
}

llvm::Expected<ipu::Image::Range>
Inspector::Locate(const TileExpression &variable, unsigned tile,
                  const ipu::TileStatus &status, unsigned contexts) {
  std::lock_guard<std::mutex> guard(m_mutex);
  llvm::Expected<ipu::Scope> scope =
      FindScope(variable, tile, status, contexts);
  if (!scope)
    return scope.takeError();
  if (!variable.quick)
    return ipu::makeError("'{0}' is neither a variable nor an address",
                          variable.text);
  return locate(*variable.quick, m_session.GetDevice(), *scope,
                GetVariables(tile));
}

static BreakpointSP CreateBreakpoint(Target &target, llvm::StringRef location) {
  auto [file, digits] = location.rsplit(':');
  if (uint32_t line; !digits.getAsInteger(10, line))
    return target.CreateBreakpoint(
        nullptr, FileSpec(file), line, /*column=*/0,
        /*offset=*/0, eLazyBoolYes, eLazyBoolCalculate,
        /*internal=*/false, /*request_hardware=*/false, eLazyBoolCalculate);
  return target.CreateBreakpoint(nullptr, nullptr, location.str().c_str(),
                                 eFunctionNameTypeAuto, eLanguageTypeUnknown,
                                 /*offset=*/0, eLazyBoolCalculate,
                                 /*internal=*/false,
                                 /*request_hardware=*/false);
}

llvm::Expected<std::vector<addr_t>>
Inspector::FindCode(llvm::StringRef location, unsigned tile) {
  if (addr_t address; !location.getAsInteger(0, address))
    return std::vector<addr_t>{address};

  std::lock_guard<std::mutex> guard(m_mutex);
  ModuleSP module = m_session.GetModule(tile);
  if (!m_resolver)
    if (llvm::Error error =
            TileTargets::MakeHidden(m_session.GetDebugger(), module)
                .moveInto(m_resolver))
      return error;
  TileTargets::SetModule(*m_resolver, module);
  BreakpointSP breakpoint = CreateBreakpoint(*m_resolver, location);
  std::vector<addr_t> addresses;
  for (size_t i = 0; breakpoint && i != breakpoint->GetNumLocations(); ++i)
    addresses.push_back(
        breakpoint->GetLocationAtIndex(i)->GetAddress().GetFileAddress());
  m_resolver->RemoveAllBreakpoints();
  return addresses;
}
