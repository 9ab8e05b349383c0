//===-- VertexScope.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VertexScope.h"
#include "Plugins/Language/Colossus/InnerNames.h"
#include "Plugins/Language/Colossus/ModuleIndex.h"
#include "ipu/vertex/PlacedVertex.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/ValueObjectVariable.h"
#include "lldb/Symbol/VariableList.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/Thread.h"
#include "clang/lib/AST/ColossusFields.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static ValueObjectSP FindRunningVertex(StackFrame &frame) {
  VariableList found;
  frame.CalculateTarget()->GetImages().FindGlobalVariables(
      ConstString(ipu::RunningVertexName), 1, found);
  return found.Empty()
             ? nullptr
             : ValueObjectVariable::Create(&frame, found.GetVariableAtIndex(0));
}

/// Whether \p frame runs under the entry of \p type, or of its template.
static bool IsUnderEntry(StackFrame &frame, CompilerType type) {
  std::string entry = ipu::getEntrySymbol(type.GetFullyUnqualifiedType()
                                              .GetTypeName()
                                              .GetStringRef()
                                              .split('<')
                                              .first);
  Thread &thread = *frame.GetThread();
  for (uint32_t index = frame.GetFrameIndex();
       StackFrameSP caller = thread.GetStackFrameAtIndex(index); ++index) {
    Symbol *symbol = caller->GetSymbolContext(eSymbolContextSymbol).symbol;
    llvm::StringRef name = symbol ? symbol->GetName().GetStringRef() : "";
    if (name.starts_with(ipu::VertexEntryPrefix))
      return name == entry || name.starts_with(entry + "___");
  }
  return false;
}

ValueObjectSP colossus::RecoverVertex(ValueObject &variable,
                                      StackFrame &frame) {
  if (variable.GetName() != "this" || variable.GetError().Success())
    return nullptr;
  CompilerType type = variable.GetCompilerType();
  CompilerType pointee = type.GetPointeeType();
  if (!pointee.GetCompleteType())
    return nullptr;
  std::optional<ipu::VertexKind> kind = clang::colossus::getVertexKind(
      clang::QualType::getFromOpaquePtr(pointee.GetOpaqueQualType()));
  if (!kind || !IsUnderEntry(frame, pointee))
    return nullptr;

  uint32_t state = 0;
  RegisterContext &registers = *frame.GetThread()->GetRegisterContext();
  if (kind != ipu::VertexKind::Supervisor)
    state = registers.ReadRegisterAsUnsigned(
        registers.GetRegisterInfoByName("m13"), 0);
  else if (ValueObjectSP running = FindRunningVertex(frame))
    state = running->GetValueAsUnsigned(0);
  if (!state)
    return nullptr;
  return ValueObject::CreateValueObjectFromData(
      "this",
      DataExtractor(std::make_shared<DataBufferHeap>(&state, 4),
                    endian::InlHostByteOrder(), 4),
      ExecutionContext(&frame), type);
}

ValueObjectSP VertexScope::FindLocal(llvm::StringRef name) const {
  VariableSP variable =
      m_variables ? m_variables->FindVariable(ConstString(name)) : nullptr;
  return variable ? m_frame.GetValueObjectForFrameVariable(variable,
                                                           eNoDynamicValues)
                  : nullptr;
}

static bool IsGlobal(llvm::StringRef name, StackFrame &frame) {
  Address pc = frame.GetFrameCodeAddressForSymbolication();
  std::shared_ptr<ModuleIndex> index = ModuleIndex::Get(pc.GetModule());
  return index && index->GetVariables()
                          .find(name, pc.GetFileAddress(), /*InlineDepth=*/0)
                          .Kind == ipu::Meaning::Global;
}

/// Clang is given no `this` where the compiler has lost it.
static VertexScope::Meaning DescribeThis(const ValueObjectSP &own,
                                         StackFrame &frame) {
  if (own->GetVariable())
    return {own, false, "this"};
  ValueObjectSP running = FindRunningVertex(frame);
  addr_t state = own->GetValueAsUnsigned(0);
  if (running && running->GetValueAsUnsigned(0) == state)
    return {own, true, ipu::RunningVertexName.str()};
  return {own, true,
          llvm::formatv("(({0}){1:x})", own->GetTypeName(), state).str()};
}

VertexScope::Meaning VertexScope::Find(llvm::StringRef name) const {
  ValueObjectSP own = FindLocal("this");
  if (name == "this")
    return own ? DescribeThis(own, m_frame)
               : Meaning{FindRunningVertex(m_frame), true,
                         ipu::RunningVertexName.str()};
  if (IsInnerName(name, m_frame))
    return {llvm::expectedToStdOptional(FindNamedValue(name, m_frame))
                .value_or(NamedValue())
                .value,
            false, name.str()};
  if (ValueObjectSP member =
          own ? own->GetChildMemberWithName(name) : nullptr) {
    Meaning self = DescribeThis(own, m_frame);
    return {member, self.is_supplied,
            self.is_supplied ? self.spelling + "->" + name.str() : name.str()};
  }

  ValueObjectSP running = FindRunningVertex(m_frame);
  ValueObjectSP field =
      running ? running->GetChildMemberWithName(name) : nullptr;
  if (!field || IsGlobal(name, m_frame))
    return {};
  return {field, true, (ipu::RunningVertexName + "->" + name).str()};
}
